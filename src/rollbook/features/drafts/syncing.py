"""Drafts. Two pages may hold the same one, and neither may lose what was written on the other."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.limits import LONGEST_DRAFT, require_short
from rollbook.features.drafts.merging import LINES, WORDS
from rollbook.features.drafts.model import Draft, Writing
from rollbook.features.drafts.storage import Drafts
from rollbook.referee.seat import Seat
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Post

_MOST_PAGES = 8  # whose latest writing a draft remembers
_MOST_REMEMBERED = 3 * LONGEST_DRAFT  # characters, over those pages


def request_of(store: CampaignStore, writing: Writing) -> str:
    return f"draft {store.campaign.slug} {writing.scene} {writing.id} {writing.voice}"


def post_of(store: CampaignStore, seat: Seat, writing: Writing) -> Post | None:
    """What this draft has already become."""
    corrected = store.rows(Drafts).get(seat.number, writing.scene, writing.voice).corrected
    if corrected and corrected.id == writing.id:
        return store.posts.post(corrected.post)
    return store.posts.requested(f"{seat.number}:{request_of(store, writing)}")


def with_writing(store: CampaignStore, seat: Seat, writing: Writing) -> Draft:
    """The stored draft, with what a page has changed in it."""
    if seat.role == "spectator":
        raise Refusal("forbidden", "Posting is for players and the GM.")
    require_short(writing.prose, writing.lines, writing.prose_was, writing.lines_was)
    draft = store.rows(Drafts).get(
        seat.number, store.scenes.numbered(writing.scene).number, writing.voice
    )
    if writing.id > draft.id:
        return _caught_up(draft, writing)
    if writing.writer:
        last = draft.heard.get(writing.writer)
        if writing.edits <= max(writing.edits_was, last.edits if last else 0):
            return draft  # nothing is new, or it is a repeat, or it was overtaken on the way
        draft = having_heard(draft, writing)
    else:
        last = draft.heard.get("")
    prose_was, lines_was = _starting_point(writing, last)
    if writing.id == draft.id:
        lines = LINES.merge(lines_was, writing.lines, draft.lines)
        draft = _merged(draft, prose_was, writing.prose)
    else:
        # The page has not heard that its draft was posted.
        lines = LINES.merge("", LINES.added(lines_was, writing.lines), draft.lines)
        draft = _with_late_prose(draft, post_of(store, seat, writing), prose_was, writing.prose)
    require_short(draft.prose, lines)
    if draft.corrects and not WORDS.carries_on(store.posts.post(draft.corrects).prose, draft.prose):
        draft = replace(draft, corrects=0)
    return replace(draft, lines=lines)


def _merged(draft: Draft, was: str, now: str) -> Draft:
    """A clash is told of until the draft is posted or emptied, since the writer may be typing."""
    prose = WORDS.merge(was, now, draft.prose)
    clashed = draft.clashed or WORDS.keeps_both(was, now, draft.prose)
    return replace(draft, prose=prose, clashed=clashed and bool(prose.strip()))


def _caught_up(draft: Draft, writing: Writing) -> Draft:
    """The file has gone back to a backup, so all that the page holds is new to it."""
    draft = _merged(draft, "", writing.prose)
    lines = LINES.merge("", writing.lines, draft.lines)
    require_short(draft.prose, lines)
    draft = replace(draft, id=writing.id, lines=lines, heard={}, corrects=0)
    return having_heard(draft, writing)


def _with_late_prose(draft: Draft, post: Post | None, was: str, now: str) -> Draft:
    """More writing starts the next post. Changes to what was posted are a correction of it."""
    if post and draft.corrects == post.number:
        return _merged(draft, was, now)
    if not WORDS.corrects(was, now):
        return _merged(draft, "", WORDS.added(was, now))
    if post is None or not post.prose or draft.corrects:
        return _merged(draft, "", now)
    corrected = _merged(replace(draft, prose=WORDS.joined(post.prose, draft.prose)), was, now)
    if corrected.prose.strip() == post.prose:
        return draft
    return replace(corrected, corrects=post.number)


def left_after(draft: Draft, sent: str, post: Post) -> Draft:
    """The next draft, with the prose that the page which posted had not seen."""
    if WORDS.corrects(sent, draft.prose):
        return replace(draft, id=draft.id + 1, corrects=post.number)
    unseen = WORDS.added(sent, draft.prose)
    clashed = draft.clashed and bool(unseen)
    return replace(draft, id=draft.id + 1, prose=unseen, corrects=0, clashed=clashed)


def having_heard(draft: Draft, writing: Writing) -> Draft:
    others = [each for each in draft.heard.values() if each.writer != writing.writer]
    latest = [*others, replace(writing, prose_was="", lines_was="")][-_MOST_PAGES:]
    while sum(len(each.prose) + len(each.lines) for each in latest) > _MOST_REMEMBERED:
        del latest[0]
    return replace(draft, heard={each.writer: each for each in latest})


def forget_pages(store: CampaignStore, post: Post) -> None:
    """What was heard from them would outlast an erasure, and a correction would undo an edit."""
    for draft in store.rows(Drafts).of(post.seat):
        if draft.scene == post.scene:
            corrects = 0 if draft.corrects == post.number else draft.corrects
            store.rows(Drafts).save(post.seat, replace(draft, heard={}, corrects=corrects))


def _starting_point(writing: Writing, last: Writing | None) -> tuple[str, str]:
    """What the page has changed: the server's text, or its own if the reply to that was lost."""
    if last and writing.writer:
        resent = last.edits > writing.edits_was
    else:
        # Pages without scripts cannot be told apart, but one that holds a whole post has sent it.
        resent = last is not None and last.id == writing.id and last.prose in writing.prose
    return (last.prose, last.lines) if last and resent else (writing.prose_was, writing.lines_was)
