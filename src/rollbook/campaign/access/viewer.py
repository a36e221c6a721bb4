"""The viewer filter: the one place that decides what a seat may see.

Where a hidden sheet is involved, only what is known to be harmless gets through.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.campaign.access.roster import Roster
from rollbook.campaign.storage.entry import Entry
from rollbook.campaign.storage.seats import Seat
from rollbook.campaign.storage.store import Store
from rollbook.core.dice import Die
from rollbook.core.moves import Move
from rollbook.core.names import fold
from rollbook.core.records import Character, Data, key_of
from rollbook.core.report import BY_HAND, Answer, Ask, Block, Line, Report, Roll, State

_OPEN_KEYS = {
    "total", "success", "outcome", "vp", "round", "strikes", "victors", "winners", "net_vp", "tie",
    "sides", "amount", "damage", "target", "undone", "waiting_on",
}  # fmt: skip


class Viewer:
    """To be used inside one transaction of the database."""

    def __init__(self, store: Store, seat: Seat) -> None:
        self.seat = seat
        self.roster = Roster(store, self.knows)
        self._store = store

    def hides(self, name: str) -> bool:
        """Whether this character's sheet is kept from the viewer."""
        return not self.seat.acts_for(name) and is_hidden(self._store, name)

    def knows(self, name: str) -> bool:
        """A hidden character's very name is unknown until they act in the open."""
        return not self.hides(name) or self._store.has_been_met(name)

    def is_in_on(self, entry: Entry) -> bool:
        sender = entry.seat == self.seat.number and not entry.in_confidence
        return self.seat.is_gm or not entry.secret or sender

    def sees_all_of(self, entry: Entry) -> bool:
        return not entry.sealed and self.is_in_on(entry) and not self._concealed(entry)

    def sees_part_of(self, entry: Entry, name: str) -> bool:
        """Whom a secret roll was for shows only in what it did to their sheet."""
        return self.is_in_on(entry) or name in entry.marked

    def dice_of(self, entry: Entry) -> list[Die]:
        if not entry.dice or entry.sealed or not self.is_in_on(entry):
            return []
        concealed = self._concealed(entry)
        return [die for die in entry.dice if die.who not in concealed]

    def answer(self, entry: Entry, reversed_by: Entry | None = None) -> Answer:
        report, result = (entry.report, entry.result) if self.seat.is_gm else self._filtered(entry)
        marks = [
            entry.secret and "secret",
            entry.amends and f"amends #{entry.amends}",
            reversed_by and reversed_by.reversal,
        ]
        shown = tuple(mark for mark in marks if mark)
        report = replace(report, entry=entry.number, marks=shown, void=reversed_by is not None)
        return Answer(report, result, entry.number)

    def move(self, move: Move) -> Move | None:
        if self.seat.is_gm:
            return move
        if self.seat.acts_for(move.who) and not move.for_gm:
            return move
        if self.hides(move.who) or not self.is_in_on(self._store.entry(move.since)):
            if move.optional or not self.knows(move.who):
                return None
            return replace(move, what=f"{move.who} is awaited", detail="", hint="", buttons=())
        return move

    def _concealed(self, entry: Entry) -> set[str]:
        """Hidden then, or hidden now."""
        involved = {*entry.veiled, *filter(self.hides, entry.cast)}
        return {name for name in involved if not self.seat.acts_for(name)}

    def _filtered(self, entry: Entry) -> tuple[Report, Data]:
        report, concealed = entry.report, self._concealed(entry)
        awaited = {"waiting_on": list(filter(self.knows, entry.result.get("waiting_on", ())))}
        if not self.is_in_on(entry):
            shown = {name for name in entry.cast if self.sees_part_of(entry, name)} - concealed
            states = (b for b in report.blocks if isinstance(b, State) and b.who in shown)
            return Report("A secret roll", tuple(states)), awaited | {"secret": True}
        if entry.is_backstage(concealed) and not (entry.secret and entry.seat == self.seat.number):
            return Report("Behind the screen"), {"waiting_on": []}
        blocks = tuple(part for block in report.blocks for part in self._seen(block, concealed))
        if not concealed:
            return replace(report, blocks=blocks), entry.result | awaited
        title = report.plain_title or report.title
        return Report(title, blocks, report.reason), _open_part(entry.result) | awaited

    def _is_private(self, ask: Ask) -> bool:
        """An open entry lists all that its cast awaits, even what a secret one asked."""
        own = self.seat.acts_for(ask.who) and not ask.optional
        return not (own or self.is_in_on(self._store.entry(ask.since)))

    def _seen(self, block: Block, concealed: set[str]) -> Iterator[Block]:
        match block:
            case Ask(who=who) if who in concealed or self.hides(who) or self._is_private(block):
                if self.knows(who) and not block.optional:
                    yield replace(block, what=f"{who} is awaited", hint="")
            case _ if not concealed:
                yield block
            case Roll(private=True):
                return
            case Roll(who=who) if who in concealed:
                yield Roll(who, block.action, block.total, (), note=BY_HAND * block.by_hand)
            case Line(about=about) if about is not None and about not in concealed:
                yield block
            case Roll() | Ask() | State() if block.who not in concealed:
                yield block


def is_hidden(store: Store, name: str) -> bool:
    return bool((store.get(key_of(Character, fold(name))) or {}).get("hidden"))


def _open_part(result: Data) -> Data:
    part = {key: value for key, value in result.items() if key in _OPEN_KEYS}
    if "sides" in part:
        part["sides"] = {name: _open_part(side) for name, side in part["sides"].items()}
    return part
