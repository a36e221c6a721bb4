"""A post with its results, as one seat reads it."""

from rollbook.features.reading.gists import gist_of
from rollbook.features.reading.model import Passage, Told
from rollbook.features.reading.story_entries import is_story
from rollbook.referee.results import result_of
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.entry import Entry
from rollbook.store.model import Post


def passage_of(viewer: Viewpoint, post: Post, *, whole: bool = False) -> Passage:
    """A filtered post with the results that are story, or if `whole`, all but the sealed ones."""
    log = viewer.store.log
    told = []
    movers = set()
    for entry in log.between(post.first, post.last):
        in_story = is_story(entry, log, viewer.catalogue)
        if in_story:
            movers.add(_mover(viewer, entry))
        if in_story or (whole and not viewer.secrecy.sees_as_sealed(entry)):
            result = result_of(viewer, entry)
            gist = gist_of(result.report, entry, viewer.store.book_after(entry.number))
            told.append(Told(result, gist, in_story))
    has_no_voice = not (post.speaker or post.written or post.ooc)
    mover = movers.pop() if has_no_voice and len(movers) == 1 else ""
    return Passage(post, told, mover=mover)


def _mover(viewer: Viewpoint, entry: Entry) -> str:
    """The one open character whose own move the entry is. A GM's ruling is nobody's."""
    kind = viewer.catalogue.verbs.get(entry.verb)
    given = entry.command or {}
    if kind is None or kind.gm_only or kind.bookkeeping or given.get("also"):
        return ""
    name = given.get("name", "")
    if name not in entry.cast or name in entry.hidden:
        return ""
    log = viewer.store.log
    today = log.renames.today(entry.number)
    return "" if log.is_hidden(today(name)) else today(name)
