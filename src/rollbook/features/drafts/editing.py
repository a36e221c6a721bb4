"""Changing or erasing the prose of a post that was sent."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.syncing import forget_pages
from rollbook.referee.session import Session
from rollbook.store import campaigns
from rollbook.store.model import Post
from rollbook.store.posts import checked_prose


def rewrite_post(session: Session, number: int, prose: str) -> Post:
    """Change a post's prose. Its author may; a GM may only erase it."""
    with session.database.transaction(write=True):
        post, prose = session.store.posts.post(number), checked_prose(prose)
        own = post.seat == session.seat.number and session.seat.role != "spectator"
        if not (own or (session.seat.is_gm and not prose)):
            raise Refusal("forbidden", "Only its author can change a post.")
        if prose and post.edited and not post.prose:
            raise Refusal("stale", "That post's prose was erased. Write a new post instead.")
        if len(prose) > len(post.prose):
            campaigns.require_room(session.database, session.campaign)
        if prose != post.prose:
            # The digest goes too: it could confirm a guess at what was erased.
            session.store.posts.change(replace(post, prose=prose, edited=True, digest=""))
            forget_pages(session.store, post)
        return session.post(number)
