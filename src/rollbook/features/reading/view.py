"""Reading scenes for a page."""

from msgspec.structs import replace

from rollbook.features.reading import threads
from rollbook.features.reading.model import SceneSummary, Thread
from rollbook.features.reading.storage import Bookmarks
from rollbook.referee.session import Session


class ReadingView:
    """Scenes as one seat reads them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store
        self._secrecy = session.secrecy

    def summaries(self) -> list[SceneSummary]:
        found = []
        for summary in threads.summaries(self._session.context()):
            scene = self._secrecy.known_part(summary.scene)
            latest = self._secrecy.own_part(summary.latest) if summary.latest else None
            found.append(replace(summary, scene=scene, latest=latest))
        return found

    def thread(self, scene: int, start: int | None, size: int) -> Thread:
        found = threads.thread(self._session.context(), scene, start, size)
        return replace(found, posts=list(map(self._secrecy.own_part, found.posts)))

    def last_page(self, scene: int, size: int) -> int:
        """The post with which a page must start, to end with the scene's latest."""
        return min(self._store.posts.numbers(scene, most=size), default=1)

    def version(self, scene: int | None, name: str = "") -> object:
        """A value that changes when a page of this scene or sheet would look different."""
        seat = self._session.seat
        shown: list[object] = [seat]
        characters = [name]
        if scene is not None:
            stored = self._store.scenes.numbered(scene)
            characters = [*stored.named, *self._secrecy.seen_acting_in(scene), *seat.plays]
            shown.append(replace(stored, copied=()))
            shown.append(self.last_page(scene, 1))
        for each in characters:
            shown.append(self._store.log.last_noticed(each, self._secrecy.notices_as(each)))
        return shown

    def mark_read(self, post: int) -> None:
        """Note that the seat has read this post, and those before it in its scene."""
        seat = self._session.seat.number
        scene = self._session.post(post).scene
        bookmarks = self._store.rows(Bookmarks)
        read, voice = bookmarks.get(seat, scene)
        bookmarks.save(seat, scene, max(read, post), voice)
