"""A waiting request, set beside the sheets as they now stand."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import sha256

from msgspec import Struct, convert
from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.features.approval.changes import AskedChange, asked_changes
from rollbook.features.approval.model import Request
from rollbook.features.approval.parts import in_words, part_numbers, with_only
from rollbook.features.importing.verbs import ImportSheets
from rollbook.features.seats.storage import Seats
from rollbook.referee import permissions
from rollbook.referee.context import SeatContext
from rollbook.referee.corrections import command_of
from rollbook.referee.seat import Seat

_MOST_IN_A_SUMMARY = 20  # changes


class Effect(Struct, frozen=True):
    """What approving some parts of a request would do, or why they cannot be approved."""

    asks: str
    rows: list[AskedChange]
    obstacle: str = ""

    @property
    def changes(self) -> list[AskedChange]:
        return [row.narrowed() for row in self.rows]

    @property
    def is_idle(self) -> bool:
        return not (self.rows or self.obstacle)

    @property
    def summary(self) -> str:
        return summary(self.changes) or self.asks


def summary(changes: list[AskedChange]) -> str:
    told = [f"{change.label}: {change}" for change in changes[:_MOST_IN_A_SUMMARY]]
    if len(changes) > _MOST_IN_A_SUMMARY:
        told.append("and more")
    return "; ".join(told)


class Standing:
    """A request in today's names, with the parts of it that still wait."""

    def __init__(self, ctx: SeatContext, request: Request) -> None:
        self.request = request
        asked_in = ctx.store.log.entry(request.number).apart
        self.time = ctx.store.scenes.numbered(asked_in).time if asked_in else 0
        self._has_lost_its_copy = asked_in != self.time
        self._ctx = ctx.in_time(self.time)
        self._seat = ctx.store.rows(Seats).in_force(request.seat, None)
        self._command = self._stored_command()
        self.waiting = [n for n in part_numbers(self._command) if n not in request.answered]

    def chosen(self, only: Sequence[int]) -> list[int]:
        """The parts that an answer is for. With none named, they are all that wait."""
        number = self.request.number
        for part in only:
            if part in self.request.answered:
                raise Refusal("stale", f"Change {part} of request {number} is already answered.")
            if part not in self.waiting:
                raise Refusal("unknown", f"Request {number} has no change {part}.")
        return sorted(set(only)) or self.waiting

    def as_asked(self, parts: Sequence[int]) -> tuple[Seat, Command]:
        """The seat, and its command with just these parts. It refuses if they could not send it."""
        seat = self._seat
        person = self.request.person
        if seat is None or seat.role == "spectator":
            raise Refusal("illegal", f"{person} is no longer a player.")
        theirs = self._ctx.viewpoint.of(seat)
        command = theirs.secrecy.characters.spelt_out(with_only(self._command, parts))
        if self._has_lost_its_copy and not command.claims:
            raise Refusal("illegal", "It was for the copy in a scene apart, which has closed.")
        try:
            permissions.require_reach(SeatContext(theirs), command)
        except Refusal as refusal:
            raise Refusal("illegal", f"{person} would now be told: {refusal.cause}") from None
        return seat, command

    def effect(self, parts: Sequence[int]) -> Effect:
        asks = in_words(with_only(self._command, parts))
        try:
            seat, command = self.as_asked(parts)
            return Effect(asks, asked_changes(self._ctx, seat, command))
        except Refusal as refusal:
            return Effect(asks, [], refusal.cause)

    @cached_property
    def whole(self) -> Effect:
        return self.effect(self.waiting)

    def one_by_one(self, parts: Sequence[int]) -> Iterator[tuple[int, Effect]]:
        """Each of these parts with its own effect, except those that would change nothing."""
        for part in parts:
            effect = self.whole if self.waiting == [part] else self.effect([part])
            if not effect.is_idle:
                yield part, effect

    @property
    def mark(self) -> str:
        """A short text that is different whenever the request would be shown differently."""
        shown = [self.whole]
        if self.whole.obstacle:
            shown += [effect for _, effect in self.one_by_one(self.waiting)]
        text = repr((self.waiting, [effect.changes for effect in shown]))
        return sha256(text.encode(errors="replace")).hexdigest()[:8]

    def _stored_command(self) -> Command:
        log = self._ctx.store.log
        entry = log.entry(self.request.number)
        if entry.verb != ImportSheets.verb():
            return command_of(self._ctx, entry)
        # In an import, only the seat's own characters follow a rename.
        command = convert(entry.command, ImportSheets)
        today = log.renames.today(entry.number)
        own = self._seat.plays if self._seat else ()
        candidates = []
        for candidate in command.reading.candidates:
            name = today(candidate.name)
            was_renamed = name != candidate.name and name in own
            candidates.append(candidate.named(name) if was_renamed else candidate)
        return replace(command, reading=replace(command.reading, candidates=tuple(candidates)))
