"""Reading scenes for a page."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollbook.features.reading import threads
from rollbook.features.reading.model import Passage, SceneSummary, Thread
from rollbook.features.reading.passages import passage_of
from rollbook.features.reading.scene_story import SceneStory
from rollbook.features.reading.storage import Bookmarks
from rollbook.referee.seat_rows import SeatRows
from rollbook.referee.session import Session


class ReadingView:
    """Scenes as one seat reads them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store
        self._secrecy = session.secrecy

    def summaries(self) -> list[SceneSummary]:
        return threads.summaries(self._session.context())

    def thread(self, scene: int, start: int | None, size: int) -> Thread:
        return threads.thread(self._session.context(), scene, start, size)

    def last_page(self, scene: int, size: int) -> int:
        """The post with which a page must start, to end with the scene's latest."""
        return min(SceneStory(self._session, scene).latest(most=size), default=1)

    def passages(self, scene: int, thread: Thread, asked_for: int | None) -> list[Passage]:
        """The thread's posts with their results.

        A post that was asked for by its number is among them whole, even if it is no part of the
        story. That is how someone sees the secret roll or the edit that they have just sent.
        """
        posts = {post.number: post for post in thread.posts}
        if asked_for:
            found = self._secrecy.posts(self._store.posts.page(scene, asked_for, most=1))
            posts |= {post.number: post for post in found if post.number == asked_for}
        return [
            passage_of(self._session, posts[number], whole=number == asked_for)
            for number in sorted(posts)
        ]

    def last_post(self, scene: int) -> int:
        """The number of a scene's latest post, whether or not it is story."""
        stored = self._store.posts.latest_first(self._secrecy.scene(scene).number)
        return next((post.number for post in self._secrecy.posts(stored)), 1)

    def version(self, scene: int | None, name: str = "") -> object:
        """A value that changes when a page of this scene or sheet would look different."""
        seat = self._session.seat
        shown: list[object] = [seat]
        characters = [name]
        if scene is not None and self._secrecy.reads_scene(scene):
            stored = self._secrecy.scene(scene)
            characters = [*stored.named, *self._secrecy.seen_acting_in(scene), *seat.plays]
            shown.append(replace(stored, copied=()))
            shown.append(self.last_post(scene))
        for each in characters:
            shown.append(self._secrecy.last_noticed(each))
        return shown

    def version_of_all(self) -> object:
        """A value that changes with any scene, post, entry or seat of which the seat may know."""
        secrecy = self._secrecy
        stored = self._store.posts.latest_first_outside(secrecy.scenes_kept_back())
        return (
            self._session.campaign.name,
            self._session.last_entry(),
            next(secrecy.posts(stored), None),
            [replace(scene, copied=(), edits=0) for scene in secrecy.scenes()],
            [secrecy.other_seat(seat) for seat in self._store.rows(SeatRows).taken()],
        )

    def mark_read(self, post: int) -> None:
        """Note that the seat has read this post, and those before it in its scene."""
        seat = self._session.seat.number
        scene = self._session.post(post).scene
        self._store.rows(Bookmarks).note_read_through(seat, scene, post)

    def mark_seen(self, scene: int, numbers: Iterable[int]) -> None:
        """Note that the seat has read these posts of a scene, and no others."""
        posts = [self._session.post(number) for number in numbers]
        in_scene = [post.number for post in posts if post.scene == scene]
        SceneStory(self._session, scene).note_seen(in_scene)
