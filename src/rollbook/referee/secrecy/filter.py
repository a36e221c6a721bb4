"""The filter, which gives the part of each thing that a seat may see."""

from collections.abc import Iterable

from msgspec import to_builtins
from msgspec.structs import replace

from rollbook.core.boards import Board, Place
from rollbook.core.context import CommandContext
from rollbook.core.dice import Die
from rollbook.core.moves import Move
from rollbook.core.records import Character, Record
from rollbook.core.refusal import Refusal
from rollbook.core.renaming import texts_in
from rollbook.core.report import Answer, Ask, Line, Report
from rollbook.core.tasks import Task
from rollbook.referee.character_lookup import stored_sheets
from rollbook.referee.seat import Seat
from rollbook.referee.seat_rows import SeatRows
from rollbook.referee.secrecy.audiences import is_among
from rollbook.referee.secrecy.knowledge import Knowledge
from rollbook.referee.secrecy.redaction import Redaction, merely_awaited
from rollbook.referee.secrecy.whispers import Addressing
from rollbook.store.entry import REQUEST_KIND, Entry
from rollbook.store.model import LastPost, Part, Scene


class SecrecyFilter(Knowledge):
    """One seat's view of a campaign. Use it inside one transaction of the database."""

    def own_in_play(self) -> list[str]:
        """The seat's own characters who have not retired."""
        return [name for name in self.seat.plays if not self.characters.is_retired(name)]

    def open_sheets(self, sheets: Iterable[Character]) -> list[Character]:
        """Those of these sheets that the seat may read."""
        return [sheet for sheet in sheets if not self.hides_sheet(sheet)]

    def other_seat(self, seat: Seat) -> Seat:
        """Another seat, without the characters of whom this one does not know."""
        return replace(seat, plays=tuple(filter(self.knows, seat.plays)))

    def displaced_names(self) -> list[tuple[int, str, str]]:
        """The entry, old name and new name of each hidden character who lost theirs to a player."""
        return list(self._log.renames.displaced()) if self.seat.is_gm else []

    def last_posts(self) -> dict[str, LastPost]:
        """Each character's last post in a scene that the seat may read, by the character's id."""
        return self._store.posts.last_of_each(self.scenes_kept_back())

    def addressing(self) -> Addressing:
        """What settles whom this seat's whispers are for."""
        seats = self._store.rows(SeatRows).taken()
        return Addressing(self.seat, list(map(self.other_seat, seats)), self.characters)

    def readers_of(self, scene: Scene) -> list[str]:
        """The people, apart from the GMs, whom the seat knows to be able to read a scene."""
        seats = map(self.other_seat, self._store.rows(SeatRows).taken())
        return [seat.person for seat in seats if not seat.is_gm and is_among(seat, scene.audience)]

    def require_heard(self, parts: Iterable[Part], scene: Scene) -> None:
        """Refuse a whisper to someone who cannot read its scene, and so would never get it."""
        if not scene.private:
            return
        readers = self.readers_of(scene)
        absent = [person for part in parts for person in part.to if person not in readers]
        if absent:
            raise Refusal("illegal", f"{absent[0]} cannot read this scene, or its whispers.")

    def seen_acting_in(self, scene: int) -> list[str]:
        """The ids of those whom the seat could have seen act or post in a scene."""
        acted = self._store.scenes.cast(scene) if self.reads_scene(scene) else {}
        return [id for id, openly in acted.items() if openly or self.seat.is_gm]

    def cast_of(self, scene: Scene) -> list[Character]:
        """Those whom the seat knows to be in a scene. Some of their sheets may be hidden."""
        names = [*scene.named, *self.seen_acting_in(scene.number)]
        in_play = [sheet for sheet in stored_sheets(self._store, names) if not sheet.retired]
        return [sheet for sheet in in_play if not sheet.hidden or self.knows(sheet.name)]

    def board(self, board: Board) -> Board:
        """An encounter's board. Who faces whom is left out if a secret round settled it."""
        _, latest_entry = board.rounds[-1]
        saw_round = self.is_in_on(self._log.entry(latest_entry))
        sides = [[self._place(each, saw_round=saw_round) for each in side] for side in board.sides]
        return replace(board, sides=sides)

    def _place(self, place: Place, *, saw_round: bool) -> Place:
        if not saw_round:
            place = replace(place, note="")
        if not (saw_round and self.seat.acts_for(place.name)):
            place = replace(place, order="", cancel=None)
        if self.hides(place.name):
            place = replace(place, gauges=())
        return place

    def move(self, move: Move) -> Move | None:
        """An awaited move as the seat may see it, or None if it may not know of it."""
        if not self.may_know(move.ask):
            return None
        if not (move.blocks or self.reads_scene_of(move.since)):
            return None  # nothing waits for it, and it would name a task of that scene
        if not self.hides(move.who):
            return move
        what = merely_awaited(move.who)
        return replace(move, what=what, detail="", answer=None, buttons=(), shared=(), advice=None)

    def dice_of(self, entry: Entry) -> list[Die]:
        """Those of an entry's dice that the seat may see."""
        if not entry.dice or entry.sealed or not self.is_in_on(entry):
            return []
        hidden = self.hidden_in(entry)
        return [die for die in entry.dice if die.who not in hidden]

    def sealed_line(self, entry: Entry) -> str:
        """A sealed line is shown to its sender alone. For any other line, this is empty."""
        return entry.line if entry.sealed and self.is_sender_of(entry) else ""

    def answer(self, entry: Entry, reversed_by: Entry | None = None) -> Answer:
        """An entry's report and result, as the seat may see them."""
        entry = self.as_known(entry)
        if self.seat.is_gm:
            report = _with_displaced_names(entry)
            result = entry.result
        else:
            report, result = Redaction(self._store, self, entry).report_and_result()
        marks = _marks(entry, reversed_by)
        report = replace(report, entry=entry.number, marks=marks, void=reversed_by is not None)
        return Answer(report, result, entry.number)

    def require_open(self, ctx: CommandContext) -> None:
        """Refuse a query that was worked out from a hidden sheet or a secret roll."""
        if self.seat.is_gm:
            return
        sheets_read = [] if ctx.spares_hidden else ctx.in_hand(ctx.book.sheet)
        if ctx.secret_from_sender or any(self.hides(sheet.name) for sheet in sheets_read):
            cause = "That would tell of a hidden sheet or a secret roll."
            raise Refusal("forbidden", cause) from None
        self.require_outside_private_play(ctx)

    def require_outside_private_play(self, ctx: CommandContext) -> None:
        """Refuse whatever looked into an encounter of a private scene that the seat is not in."""
        if self.seat.is_gm:
            return
        for record in ctx.in_hand(Record):
            began = _began(record)
            if not began or self.reads_scene_of(began):
                continue
            texts = set(texts_in(to_builtins(record, enc_hook=int), keys=True))
            if texts.isdisjoint(self.seat.plays):
                raise Refusal("forbidden", "That has to do with a secret roll.") from None

    def worked_out(self, report: Report) -> Report:
        """The report of a query that passed `require_open`, without any secret question."""
        blocks = (b for b in report.blocks if not isinstance(b, Ask) or self.may_know(b))
        return replace(report, blocks=tuple(blocks))


def _began(record: Record) -> int:
    """The entry that began an encounter, with which its id starts, or 0 for any other record."""
    is_own = record.kind == REQUEST_KIND or "name" in record.__struct_fields__
    number, _, _ = record.id.partition(".")
    if is_own or isinstance(record, Task) or not number.isdecimal():
        return 0
    return int(number)


def public_sheets(sheets: Iterable[Character]) -> list[Character]:
    """Those of these sheets that every seat may read."""
    return [sheet for sheet in sheets if not sheet.hidden]


def _with_displaced_names(entry: Entry) -> Report:
    """The GM's report also says which hidden characters had to give up their names."""
    if entry.renaming is None:
        return entry.report
    names = entry.renaming.names
    told = [
        Line(f"The hidden {old} is now {names[old]}.", "bad") for old in entry.renaming.displaced
    ]
    return replace(entry.report, blocks=(*entry.report.blocks, *told))


def _marks(entry: Entry, reversed_by: Entry | None) -> tuple[str, ...]:
    marks = []
    if entry.secret:
        marks.append("secret")
    if entry.amends:
        marks.append(f"amends #{entry.amends}")
    if reversed_by:
        marks.append(reversed_by.reversal)
    return tuple(marks)
