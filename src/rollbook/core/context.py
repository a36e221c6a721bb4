"""All that a book can see and touch while it judges one command.

A book changes the records that it takes from the context in place. Nothing is stored until the
referee collects `changes()`, so a refusal at any point leaves the campaign as it was.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar, cast

from msgspec import ValidationError, convert, to_builtins

from rollbook.core.command import Command
from rollbook.core.dice import Dice, Die
from rollbook.core.hints import Hint
from rollbook.core.moves import Move
from rollbook.core.names import exactly, fold
from rollbook.core.records import Change, Character, Data, HouseRules, Record, RecordSource, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import EVERYONE, Block, Line, Roll, Term, Tone, total_of

if TYPE_CHECKING:
    from rollbook.core.book import Book

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Character)
H = TypeVar("H", bound=HouseRules)
C = TypeVar("C", bound=Command)


OPENER = ""  # in place of a name, for amendments to whoever opened an opposed roll

Progress = Callable[[float], None]
"""Told, now and then, what share of some long work is done."""


def unwatched(share: float) -> None:
    """For work that nobody is watching."""


class CommandContext:
    def __init__(
        self,
        book: "Book",
        records: RecordSource,
        dice: Dice,
        entry: int,
        progress: Progress = unwatched,
    ) -> None:
        self.book, self.progress = book, progress
        self.dice = dice
        self.entry = entry  # the number that this command will have in the log
        self.title = ""
        self.actor: str | None = None
        self.by_gm = True
        self.plain_title = ""
        self.reason = ""
        self.blocks: list[Block] = []
        self.brief: list[Line] = []  # stands in for the blocks in the report's brief form
        self.only_news = False  # the report leaves out whoever stands as they did
        self.cast: list[str] = []
        self.result: Data = {}
        self.secret = False
        self.secret_from_sender = False  # someone other than the sender asked for secrecy
        self.sealed = False  # the line itself must not be shown
        self.follows: set[int] = set()  # entries whose questions this one answers
        self.answered = 0  # the first of those, or of any routine ones
        self.preview = False  # nothing that the command would set off is played
        self.sealed_by_sender: Callable[[str], bool] = lambda name: False
        self.plays: Callable[[str], bool] = lambda name: True
        self.keeps_secret: Callable[[Move], bool] = lambda move: False  # from the sender
        self.hides: Callable[[str], bool] = lambda name: False
        # The title of an earlier entry's scene, if that scene is closed.
        self.closed_scene: Callable[[int], str | None] = lambda entry: None
        self.spares_hidden = False  # the result tells nothing of the sheets that `hides` names
        self.amendments: dict[str, list[Callable[[Command], Command]]] = {}
        self._source = records
        self._stored: dict[str, Data | None] = {}
        self._records: dict[str, Record | None] = {}

    def afresh(self) -> "CommandContext":
        """Another context over the stored records, on which to try something out."""
        trial = CommandContext(self.book, self._source, self.dice, self.entry, self.progress)
        trial.by_gm = self.by_gm
        trial.keeps_secret = self.keeps_secret
        trial.hides = self.hides
        return trial

    @property
    def source(self) -> RecordSource:
        return self._source

    def read_from(self, records: RecordSource) -> None:
        self._source = records

    def answers(self, move: Move) -> None:
        """The answer to a secret roll's question is as secret as that roll."""
        self.answered = self.answered or move.since
        if not move.routine and move.since != self.entry:
            self.follows.add(move.since)

    def require_open_scene(self, began: int) -> None:
        """An encounter or a task rests while its scene is closed. Ask before any die is rolled."""
        if title := self.closed_scene(began):
            raise Refusal("illegal", f"That is in {title}, which is closed. The GM can reopen it.")

    def as_stored(self, sheet: S) -> S | None:
        """A character as they were before this command."""
        stored = self._stored[key_of(Character, sheet.id)]
        return _opened(stored, type(sheet)) if stored else None

    def find(self, kind: type[R], id: str) -> R | None:
        key = key_of(kind, id)
        if key not in self._records:
            stored = self._stored[key] = self._source.get(key)
            self._records[key] = None if stored is None else _opened(stored, kind)
        return cast(R | None, self._records[key])

    def get(self, kind: type[R], id: str) -> R:
        record = self.find(kind, id)
        if record is None:
            raise Refusal("unknown", f'There is no {kind.kind} "{id}".')
        return record

    def character(self, kind: type[S], name: str) -> S:
        return self.get(kind, fold(name))

    def namesake(self, kind: type[S], name: str) -> S | None:
        """The character of that name, or of one that looks the same."""
        if sheet := self.find(kind, fold(name)):
            return sheet
        near = self._source.starting(key_of(kind, fold(name)))
        twin = exactly(name, (stored["name"] for stored in near))
        return self.find(kind, fold(twin)) if twin else None

    def rules(self, kind: type[H]) -> H:
        return self.find(kind, "") or kind()

    def every(self, kind: type[R]) -> list[R]:
        """All records of a kind, to look at. This is no read that undo could follow."""
        return [_opened(data, kind) for data in self._source.starting(key_of(kind, ""))]

    def in_hand(self, kind: type[R]) -> list[R]:
        """The records of a kind that this command has taken so far."""
        return [record for record in self._records.values() if isinstance(record, kind)]

    def put(self, record: Record) -> None:
        self.find(type(record), record.id)
        self._records[key_of(type(record), record.id)] = record

    def drop(self, record: Record) -> None:
        self._records[key_of(type(record), record.id)] = None

    def changed(self, record: Record) -> bool:
        stored = self._stored[key_of(type(record), record.id)]
        return stored is None or convert(stored, type(record)) != record

    def reads(self) -> set[str]:
        return set(self._stored)

    def changes(self) -> list[Change]:
        return [
            Change(key, self._stored[key], to_builtins(record))
            for key, record in self._records.items()
            if (self.changed(record) if record else self._stored[key] is not None)
        ]

    def amended(self, side: C, *, opener: bool = False) -> C:
        """One side's part in an opposed roll, with what `amend` changes in it."""
        for who in (side.actor, OPENER) if opener else (side.actor,):
            for amend in self.amendments.pop(who or "", []):
                side = cast(C, amend(side))
        return side

    def tell(self, *blocks: Block) -> None:
        self.blocks.extend(blocks)

    def say(
        self, text: str, tone: Tone = "plain", about: str | None = None, *, hint: Hint | None = None
    ) -> None:
        self.tell(Line(text, tone, about, (hint,) if hint else ()))

    def announce(self, text: str, tone: Tone = "plain") -> None:
        """Say what anyone present would see, even of a character whose sheet is hidden."""
        self.say(text, tone, EVERYONE)

    def show_roll(
        self, who: str, action: str, die: Die | None, terms: Iterable[Term], against: str = ""
    ) -> int:
        """Report a die and its modifiers, and return the total."""
        parts = (die_term(die), *terms) if die else tuple(terms)
        self.tell(Roll(who, action, total_of(parts), parts, against))
        return total_of(parts)

    def show_sum(self, who: str, action: str, terms: list[Term]) -> None:
        """A total of what is on sheets, which unlike a roll's is hidden if they are."""
        self.tell(Roll(who, action, total_of(terms), tuple(terms), tells_of_sheet=True))

    def show_modifiers(
        self, who: str, terms: list[Term], against: str = "", action: str = "adds"
    ) -> None:
        self.tell(Roll(who, action, total_of(terms), tuple(terms), against, signed=True))


def die_term(die: Die, prefix: str = "") -> Term:
    return Term(f"{prefix}d{die.sides}", die.face, (die.face,), by_hand=die.by_hand)


def _opened(stored: Data, kind: type[R]) -> R:
    try:
        return convert(stored, kind)
    except ValidationError as error:
        raise Refusal("damaged", f"A stored {kind.kind} is damaged: {error}.") from error
