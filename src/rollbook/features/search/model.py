"""What a search finds, as plain values that a page can draw."""

from msgspec import Struct

from rollbook.store.model import Post


class Excerpt(Struct, frozen=True):
    before: str
    match: str  # empty if only the speaker's name was found
    after: str


class Found(Struct, frozen=True):
    post: Post
    excerpt: Excerpt
