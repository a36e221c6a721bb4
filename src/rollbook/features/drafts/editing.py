"""Changing or erasing the prose of a post that was sent."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.save_history import forget_prose_of
from rollbook.referee.session import Session
from rollbook.store import campaigns
from rollbook.store.model import Post
from rollbook.store.posts import checked_prose


def rewrite_post(session: Session, number: int, prose: str) -> Post:
    """Change a post's prose, and drop the copies of the old prose that drafts remember."""
    with session.database.transaction(write=True):
        before = session.store.posts.post(number)
        after = correct_post(session, number, prose)
        if checked_prose(prose) != before.prose:
            forget_prose_of(session.store, before)
        return after


def correct_post(session: Session, number: int, prose: str) -> Post:
    """Change a post's prose, inside a transaction. Its author may; a GM may only erase it."""
    seat = session.seat
    post = session.store.posts.post(number)
    prose = checked_prose(prose)
    is_author = post.seat == seat.number and seat.role != "spectator"
    gm_erases = seat.is_gm and not prose
    if not (is_author or gm_erases):
        raise Refusal("forbidden", "Only its author can change a post.")
    was_erased = post.edited and not post.prose
    if prose and was_erased:
        raise Refusal("stale", "That post's prose was erased. Write a new post instead.")
    if len(prose) > len(post.prose):
        campaigns.require_room(session.database, session.campaign)
    if prose != post.prose:
        # The digest goes too: it could confirm a guess at what was erased.
        session.store.posts.change(replace(post, prose=prose, edited=True, digest=""))
    return session.post(number)
