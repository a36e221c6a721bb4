"""A page of a scene, and a scene in a list."""

from msgspec import Struct

from rollbook.features.reading.gists import Gist
from rollbook.features.waits.model import Wait
from rollbook.referee.results import Result
from rollbook.store.model import Post, Scene

MOST_UNREAD = 100


class Told(Struct, frozen=True):
    """A result, with the line that stands for it."""

    result: Result
    gist: Gist
    in_story: bool


class Passage(Struct, frozen=True):
    """A post, with those of its results that are shown."""

    post: Post
    results: list[Told]
    mover: str = ""  # the character whose move it is, if it has no prose to have a speaker

    @property
    def is_empty(self) -> bool:
        return not (self.post.written or self.post.edited or self.post.refused or self.results)


class Thread(Struct, frozen=True):
    """Some of a scene's story posts, with where the pages on either side start."""

    posts: list[Post]
    earlier: int | None
    later: int | None
    unread: int | None  # the first post that this seat has not read


class SceneSummary(Struct, frozen=True):
    scene: Scene
    unread: int  # counted up to MOST_UNREAD
    waits: list[Wait]
    latest: Post | None
