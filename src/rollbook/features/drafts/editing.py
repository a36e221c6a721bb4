"""Changing or erasing the prose of a post that was sent."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.save_history import forget_prose_of
from rollbook.referee.mentions import mentions_in
from rollbook.referee.secrecy.whispers import open_prose
from rollbook.referee.session import Session
from rollbook.store import campaigns
from rollbook.store.model import Post
from rollbook.store.posts import checked_prose


def rewrite_post(session: Session, number: int, prose: str) -> Post:
    """Change a post's prose, and drop the copies of the old prose that drafts remember."""
    with session.database.transaction(write=True):
        before = session.post(number)
        after = correct_post(session, number, prose)
        if checked_prose(prose) != before.written:
            forget_prose_of(session.store, before)
        return after


def correct_post(session: Session, number: int, prose: str) -> Post:
    """Change a post's prose, inside a transaction. Its author may; a GM may only erase it."""
    seat = session.seat
    post = session.post(number)
    written = checked_prose(prose)
    is_author = post.seat == seat.number and seat.role != "spectator"
    gm_erases = seat.is_gm and not written
    if not (is_author or gm_erases):
        raise Refusal("forbidden", "Only its author can change a post.")
    was_erased = post.edited and not post.written
    if written and was_erased:
        raise Refusal("stale", "That post's prose was erased. Write a new post instead.")
    if len(written) > len(post.written):
        campaigns.require_room(session.database, session.campaign)
    if written != post.written:
        session.store.posts.change(_rewritten(session, session.store.posts.post(number), written))
    return session.post(number)


def _rewritten(session: Session, stored: Post, written: str) -> Post:
    """Those who read none of its whispers are not told that one of them changed."""
    parts = session.secrecy.addressing().parts_of(written, before=stored.parts)
    new = [part for part in parts if part.tags not in (each.tags for each in stored.parts)]
    session.secrecy.require_heard(new, session.scene(stored.scene))
    prose = open_prose(written, parts)
    post = replace(
        stored,
        prose=prose,
        parts=parts,
        edited=stored.edited or prose != stored.prose,
        whispers_edited=stored.whispers_edited or bool(parts or stored.parts),
        digest="",  # it could confirm a guess at what was erased
    )
    return replace(post, mentions=mentions_in(session, post))
