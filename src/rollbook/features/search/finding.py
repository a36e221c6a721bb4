"""Finding the posts that have some words."""

from itertools import islice

from rollbook.core.names import fold
from rollbook.referee.context import SeatContext
from rollbook.referee.session import Session
from rollbook.store.model import Post


def search(ctx: SeatContext, text: str, before: int | None, most: int) -> list[Post]:
    """The latest posts that have every word."""
    words = fold(text).split()
    prose = ((post, fold(post.prose)) for post in ctx.store.posts.with_prose(before))
    return list(islice((post for post, has in prose if all(w in has for w in words)), most))


def search_posts(session: Session, text: str, before: int | None, most: int) -> list[Post]:
    return session.slowly(_search, text, before, most)


# These go through `_slowly`, and import what they need only when they run.
def _search(session: Session, text: str, before: int | None, most: int) -> list[Post]:
    return list(map(session.secrecy.own_part, search(session.context(), text, before, most)))
