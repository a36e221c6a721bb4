"""The context that a handler is given: the book's own, with the seat and the store added."""

from collections.abc import Iterable

from rollbook.core.book import Book
from rollbook.core.context import CommandContext
from rollbook.core.dice import Dice, no_dice
from rollbook.core.moves import Move
from rollbook.core.records import Character
from rollbook.core.report import Report
from rollbook.referee.character_lookup import stored_sheets
from rollbook.referee.settings import settings_at
from rollbook.referee.viewpoint import Viewpoint


class SeatContext(CommandContext):
    """A book may ask it what the seat may know, so that its refusals tell nothing else."""

    book: Book

    def __init__(self, viewpoint: Viewpoint) -> None:
        store = viewpoint.store
        secrecy = viewpoint.secrecy
        number = store.log.length() + 1
        super().__init__(store.book, store.records, Dice(no_dice), number, store.progress)
        self.viewpoint = viewpoint
        self.store = store
        self.secrecy = secrecy
        self.catalogue = viewpoint.catalogue
        self.seat = viewpoint.seat
        self.now = viewpoint.now
        self.played_at = int(viewpoint.now.timestamp())
        self.by_gm = self.seat.is_gm
        self.forum_dice = self._has_forum_dice
        self.may_enter_dice = self._may_enter_dice
        self.hides = secrecy.hides
        self.reads_scene_of = secrecy.reads_scene_of
        self.reads_notes = secrecy.reads_notes
        self.keeps_secret = self._is_kept_from_seat
        self.saw = self._is_seen_by_seat
        self.sealed_by_sender = self._sealed_by_seat
        self.closed_scene = self._closed_scene
        self._scenes: dict[int, int] = {}
        self._seen: dict[int, bool] = {}

    def in_time(self, apart: int) -> "SeatContext":
        """A context with the records of that scene apart, or for 0 the real ones."""
        return self if apart == self.store.apart else SeatContext(self.viewpoint.in_time(apart))

    def in_every_time(self) -> list["SeatContext"]:
        """A context for the real records, and one for each scene apart that is in play."""
        return [self.in_time(apart) for apart in (0, *self.store.scenes_apart())]

    def scene_of(self, entry: int) -> int:
        """The number of the scene that an entry is in."""
        if entry not in self._scenes:
            self._scenes[entry] = self.store.posts.holding(entry).scene
        return self._scenes[entry]

    def is_being_played(self, entry: int) -> bool:
        """Whether an entry belongs to the post that is being sent, and so has no scene yet."""
        latest_post, _ = self.store.posts.latest()
        return not latest_post or entry > self.store.posts.post(latest_post).last

    def _has_forum_dice(self) -> bool:
        """No entry comes to rest on the setting, so a change to it can always be undone."""
        return settings_at(self.afresh()).forum_dice

    def _may_enter_dice(self) -> bool:
        return self.seat.is_gm or settings_at(self.afresh()).player_dice

    def _closed_scene(self, entry: int) -> str | None:
        """The title of an entry's scene, if that scene is closed."""
        if self.is_being_played(entry):
            return None
        scene = self.store.scenes.numbered(self.scene_of(entry))
        if not scene.closed:
            return None
        return self.secrecy.scene(scene.number).title if self.reads_scene_of(entry) else "a scene"

    def sheets(self, names: Iterable[str]) -> list[Character]:
        """The sheets of those who exist. As with `every`, no entry comes to rest on them."""
        return stored_sheets(self.store, names)

    def _is_kept_from_seat(self, move: Move) -> bool:
        was_asked_earlier = move.since < self.entry
        return was_asked_earlier and not self.secrecy.may_know(move.ask)

    def _is_seen_by_seat(self, entry: int) -> bool:
        if entry >= self.entry:  # it is being played
            return True
        if entry not in self._seen:
            self._seen[entry] = self.secrecy.is_in_on(self.store.log.entry(entry))
        return self._seen[entry]

    def _sealed_by_seat(self, name: str) -> bool:
        """Whether this seat sent the character's latest sealed line that still stands."""
        log = self.store.log
        for entry in log.earlier(self.entry, name):
            is_sealed_here = entry.sealed and entry.apart == self.store.apart
            if is_sealed_here and not log.reversed_by(entry.number):
                return self.secrecy.is_sender_of(entry)
        return False

    @property
    def report(self) -> Report:
        """All that the handler has told so far, unfiltered."""
        brief = tuple(self.brief)
        return Report(self.title, tuple(self.blocks), self.reason, self.plain_title, brief=brief)
