"""The story posts of one scene, as far as one seat may know of them."""

from collections.abc import Iterable

from rollbook.features.reading.storage import Bookmarks, StoryPosts
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.model import Post
from rollbook.store.posts import END


class SceneStory:
    """It is refused for a scene that the seat may not read."""

    def __init__(self, viewer: Viewpoint, scene: int) -> None:
        self._viewer = viewer
        self.scene = viewer.secrecy.scene(scene)
        self._posts = viewer.store.rows(StoryPosts)
        self._bookmarks = viewer.store.rows(Bookmarks)
        whispered = [] if viewer.seat.is_gm else self._posts.whispered(scene)
        self._unheard = [number for number in whispered if not self._hears(number)]

    def _hears(self, number: int) -> bool:
        post = self._viewer.secrecy.readable(self._viewer.store.posts.post(number))
        return post is not None and bool(post.parts or post.edited)

    def has(self, post: Post) -> bool:
        return self._posts.has(post, self._unheard)

    def latest(self, *, most: int, before: int = END) -> list[int]:
        """The numbers of its last few posts, the latest first."""
        return self._posts.latest(self.scene.number, self._unheard, most=most, before=before)

    def following(self, start: int, *, most: int = END) -> list[int]:
        """The numbers of its posts from `start` on."""
        return self._posts.following(self.scene.number, start, self._unheard, most=most)

    def unread(self, most: int) -> list[int]:
        """The numbers of the first few posts by others that the seat has not read."""
        seat = self._viewer.seat.number
        return self._bookmarks.unread(seat, self.scene.number, self._unheard, most)

    def note_seen(self, posts: Iterable[int]) -> None:
        seat = self._viewer.seat.number
        self._bookmarks.note_seen(seat, self.scene.number, posts, self._unheard)
