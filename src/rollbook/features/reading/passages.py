"""A post with its results, as one seat reads it."""

from rollbook.features.reading.gists import gist_of
from rollbook.features.reading.model import Passage, Told
from rollbook.features.reading.story_entries import is_story
from rollbook.referee.results import result_of
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.model import Post


def passage_of(viewer: Viewpoint, post: Post, *, whole: bool = False) -> Passage:
    """The post with the results that are story. If `whole`, it has all but the sealed ones."""
    log = viewer.store.log
    told = []
    for entry in log.between(post.first, post.last):
        in_story = is_story(entry, log, viewer.catalogue)
        if in_story or (whole and not viewer.secrecy.sees_as_sealed(entry)):
            result = result_of(viewer, entry)
            gist = gist_of(result.report, entry, viewer.store.book)
            told.append(Told(result, gist, in_story))
    return Passage(viewer.secrecy.own_part(post), told)
