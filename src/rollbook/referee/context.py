"""A command's context, as the verbs that every book shares need it."""

from collections.abc import Iterable

from msgspec import convert

from rollbook.core.context import CommandContext
from rollbook.core.dice import Dice, no_dice
from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Report
from rollbook.referee.viewpoint import Viewpoint


class SeatContext(CommandContext):
    """A book may ask it what the seat may know, so that its refusals tell nothing else."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        store = viewpoint.store
        secrecy = viewpoint.secrecy
        number = store.log.length() + 1
        super().__init__(store.book, store.log, Dice(no_dice), number, store.progress)
        self.viewpoint = viewpoint
        self.store = store
        self.secrecy = secrecy
        self.catalogue = viewpoint.catalogue
        self.seat = viewpoint.seat
        self.now = viewpoint.now
        self.by_gm = self.seat.is_gm
        self.hides = secrecy.hides
        self.sealed_by_sender = self._sealed_by_seat
        self.closed_scene = self._closed_scene
        self._scenes: dict[int, int] = {}
        self.keeps_secret = lambda move: move.since < number and not secrecy.may_know(move.ask)

    def scene_of(self, entry: int) -> int:
        if entry not in self._scenes:
            self._scenes[entry] = self.store.posts.holding(entry).scene
        return self._scenes[entry]

    def _closed_scene(self, entry: int) -> str | None:
        latest = self.store.posts.latest()[0]
        if not latest or entry > self.store.posts.post(latest).last:
            return None  # it is in the post that is being played
        scene = self.store.scenes.numbered(self.scene_of(entry))
        return scene.title if scene.closed else None

    def sheets(self, names: Iterable[str]) -> list[Character]:
        """Of those that exist. Like `every`, this is no read that undo could follow."""
        stored = (
            self.store.log.get(key_of(Character, id)) for id in dict.fromkeys(map(fold, names))
        )
        return [convert(data, self.book.sheet) for data in stored if data]

    def _sealed_by_seat(self, name: str) -> bool:
        log = self.store.log
        sealed = (
            e for e in log.earlier(self.entry, name) if e.sealed and not log.reversed_by(e.number)
        )
        return next((entry.seat == self.seat.number for entry in sealed), False)

    @property
    def report(self) -> Report:
        blocks, brief = tuple(self.blocks), tuple(self.brief)
        return Report(self.title, blocks, self.reason, self.plain_title, brief=brief)


def require_open(ctx: SeatContext) -> None:
    sheets = () if ctx.spares_hidden else ctx.in_hand(ctx.book.sheet)
    if not ctx.by_gm and (ctx.secret_from_sender or any(ctx.hides(s.name) for s in sheets)):
        raise Refusal("forbidden", "That would tell of a hidden sheet or a secret roll.") from None
