"""A page of a scene, and a scene in a list."""

from msgspec import Struct

from rollbook.features.waits.model import Wait
from rollbook.store.model import Post, Scene

MOST_UNREAD = 100


class Thread(Struct, frozen=True):
    """Some of a scene's posts, with where the pages on either side start."""

    posts: list[Post]
    earlier: int | None
    later: int | None
    unread: int | None  # the first post that this seat has not read


class SceneSummary(Struct, frozen=True):
    scene: Scene
    unread: int  # counted up to MOST_UNREAD
    waits: list[Wait]
    latest: Post | None
