"""Bringing what a page has written into the stored draft, which other pages may have changed."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.limits import require_short
from rollbook.features.drafts.merging import LINES, WORDS
from rollbook.features.drafts.model import Draft, Writing
from rollbook.features.drafts.save_history import has_news, having_heard, starting_point
from rollbook.features.drafts.storage import Drafts
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Post


def request_of(store: CampaignStore, writing: Writing) -> str:
    """The key under which a draft is posted, so that it is posted only once."""
    return f"draft {store.campaign.slug} {writing.scene} {writing.id} {writing.voice}"


def post_of(store: CampaignStore, seat: Seat, writing: Writing) -> Post | None:
    """The post that this draft has already become, if any."""
    corrected = store.rows(Drafts).get(seat.number, writing.scene, writing.voice).corrected
    if corrected and corrected.id == writing.id:
        return store.posts.post(corrected.post)
    return store.posts.requested(f"{seat.number}:{request_of(store, writing)}")


def with_writing(store: CampaignStore, seat: Seat, writing: Writing) -> Draft:
    """The stored draft, with what a page has changed in it."""
    if seat.role == "spectator":
        raise Refusal("forbidden", "Posting is for players and the GM.")
    require_short(writing.prose, writing.lines, writing.prose_was, writing.lines_was)
    scene = SecrecyFilter(store, seat).scene(writing.scene)
    draft = store.rows(Drafts).get(seat.number, scene.number, writing.voice)
    if writing.id > draft.id:
        return _caught_up(draft, writing)
    if not has_news(draft, writing):
        return draft
    prose_was, lines_was = starting_point(draft, writing)
    if writing.writer:
        draft = having_heard(draft, writing)
    if writing.id == draft.id:
        lines = LINES.merge(lines_was, writing.lines, draft.lines)
        draft = _merged(draft, prose_was, writing.prose)
    else:
        # The page has not heard that its draft was posted.
        lines = LINES.merge("", LINES.added(lines_was, writing.lines), draft.lines)
        draft = _with_late_prose(draft, post_of(store, seat, writing), prose_was, writing.prose)
    require_short(draft.prose, lines)
    if not is_a_correction(store, draft, draft.prose):
        draft = replace(draft, corrects=0)
    return replace(draft, lines=lines)


def is_a_correction(store: CampaignStore, draft: Draft, prose: str) -> bool:
    """Whether the draft corrects a post, and this prose is still a version of that post's."""
    if not draft.corrects:
        return False
    return WORDS.carries_on(store.posts.post(draft.corrects).written, prose)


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
    draft = replace(draft, id=writing.id, lines=lines, corrects=0)
    return having_heard(draft, writing)


def _with_late_prose(draft: Draft, post: Post | None, was: str, now: str) -> Draft:
    """More writing starts the next post. Changes to what was posted are a correction of it."""
    if post and draft.corrects == post.number:
        return _merged(draft, was, now)
    if not WORDS.corrects(was, now):
        return _merged(draft, "", WORDS.added(was, now))
    if post is None or not post.written or draft.corrects:
        return _merged(draft, "", now)
    corrected = _merged(replace(draft, prose=WORDS.joined(post.written, draft.prose)), was, now)
    if corrected.prose.strip() == post.written:
        return draft
    return replace(corrected, corrects=post.number)


def left_after(draft: Draft, sent: str, post: Post) -> Draft:
    """The next draft, with the prose that the page which posted had not seen."""
    if WORDS.corrects(sent, draft.prose):
        return replace(draft, id=draft.id + 1, corrects=post.number)
    unseen = WORDS.added(sent, draft.prose)
    clashed = draft.clashed and bool(unseen)
    return replace(draft, id=draft.id + 1, prose=unseen, corrects=0, clashed=clashed)
