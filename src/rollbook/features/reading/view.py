"""Reading scenes for a page."""

from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.features.reading import threads
from rollbook.features.reading.model import SceneSummary, Thread
from rollbook.features.reading.storage import Bookmarks
from rollbook.referee.session import Session
from rollbook.store.entry import Noticed


class ReadingView:
    """Scenes as one seat reads them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store

    def summaries(self) -> list[SceneSummary]:
        return [
            replace(
                each,
                scene=self._session.secrecy.known_part(each.scene),
                latest=each.latest and self._session.secrecy.own_part(each.latest),
            )
            for each in threads.summaries(self._session.context())
        ]

    def thread(self, scene: int, start: int | None, size: int) -> Thread:
        found = threads.thread(self._session.context(), scene, start, size)
        return replace(found, posts=list(map(self._session.secrecy.own_part, found.posts)))

    def last_page(self, scene: int, size: int) -> int:
        """The post with which a page must start, to end with the scene's latest."""
        return min(self._store.posts.numbers(scene, most=size), default=1)

    def version(self, scene: int | None, name: str = "") -> object:
        """It changes when a page of this scene, or of this sheet, would look different."""
        store, ids = self._store, [name]
        shown: list[object] = [self._session.seat]
        if scene is not None:
            whole = store.scenes.numbered(scene)
            there = (
                id
                for id, seen in store.scenes.cast(scene).items()
                if seen or self._session.seat.is_gm
            )
            ids = [*whole.named, *there, *self._session.seat.plays]
            shown += [replace(whole, copied=()), self.last_page(scene, 1)]
        own = set(map(fold, self._session.seat.plays))
        for id in ids:
            least = Noticed.PLAYER if fold(id) in own else Noticed.ANYONE
            shown.append(
                store.log.last_noticed(id, Noticed.GM if self._session.seat.is_gm else least)
            )
        return shown

    def mark_read(self, post: int) -> None:
        """The seat has read this post, and those before it in its scene."""
        seat = self._session.seat.number
        scene = self._session.post(post).scene
        bookmarks = self._store.rows(Bookmarks)
        read, voice = bookmarks.get(seat, scene)
        bookmarks.save(seat, scene, max(read, post), voice)
