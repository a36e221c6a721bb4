"""All that a book can see and touch while it judges one command.

A book changes the records that it takes from the context in place. Nothing is stored until the
referee collects `changes()`, so a refusal at any point leaves the campaign as it was.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar, cast

from msgspec import ValidationError, convert, to_builtins

from rollbook.core.command import Command
from rollbook.core.dice import Dice, Die
from rollbook.core.hints import Hint
from rollbook.core.moves import Move
from rollbook.core.names import exactly, fold
from rollbook.core.records import (
    Change,
    Character,
    Data,
    HouseRules,
    PrivateNotes,
    Record,
    RecordSource,
    key_of,
)
from rollbook.core.refusal import Refusal
from rollbook.core.report import EVERYONE, Block, Fact, Line, Roll, Term, Tone, itemised, total_of

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Character)
H = TypeVar("H", bound=HouseRules)
C = TypeVar("C", bound=Command)


OPENER = ""  # in place of a name, for amendments to whoever opened an opposed roll

Progress = Callable[[float], None]
"""Told, now and then, what share of some long work is done."""


def unwatched(share: float) -> None:
    """Ignore the progress of work that nobody is watching."""


class BookOfSheets(Protocol):
    """The part of a `Book` that the shared handlers for sheets and tasks use."""

    @property
    def sheet(self) -> type[Character]: ...

    @property
    def task(self) -> type[Any] | None: ...

    @property
    def condition(self) -> Callable[[Any], str]: ...

    @property
    def can_roll(self) -> Callable[[Any], bool]: ...

    def rows(self, ctx: "CommandContext", sheet: Character) -> list[Fact]: ...

    def data(self, sheet: Character) -> Data: ...


class CommandContext:
    """A handler's records and dice, and the report that it writes."""

    def __init__(
        self,
        book: BookOfSheets,
        records: RecordSource,
        dice: Dice,
        entry: int,
        progress: Progress = unwatched,
    ) -> None:
        self.book = book
        self.progress = progress
        self.dice = dice
        self.entry = entry  # the number that this command will have in the log

        # The report, which the handler fills in.
        self.title = ""
        self.plain_title = ""  # for those who may not see a sheet, if the title tells of one
        self.reason = ""
        self.blocks: list[Block] = []
        self.brief: list[Line] = []  # stands in for the blocks in the report's brief form
        self.only_news = False  # the report leaves out whoever stands as they did
        self.result: Data = {}
        self.actor: str | None = None
        self.cast: list[str] = []  # whom the entry is about; by default, every sheet taken

        # Who may see it, and which earlier entries it belongs with.
        self.secret = False
        self.secret_from_sender = False  # someone other than the sender asked for secrecy
        self.private_to = ""  # the character whose player shares the secret, and not its sender
        self.sealed = False  # the line itself must not be shown
        self.spares_hidden = False  # the result tells nothing of the sheets that `hides` names
        self.follows: set[int] = set()  # entries whose questions this one answers
        self.answered = 0  # the first of those, or of any routine ones

        # What the referee says of the sender and of the occasion.
        self.by_gm = True
        self.played_at = 0  # in seconds since 1970; an amended entry keeps its first time
        self.may_enter_dice: Callable[[], bool] = lambda: True  # even those of someone else
        self.forum_dice: Callable[[], bool] = lambda: False  # the group rolls on its forum
        self.preview = False  # nothing that the command would set off is played
        self.sealed_by_sender: Callable[[str], bool] = lambda name: False
        self.plays: Callable[[str], bool] = lambda name: True
        self.keeps_secret: Callable[[Move], bool] = lambda move: False  # from the sender
        self.saw: Callable[[int], bool] = lambda entry: True  # it is no secret from the sender
        self.reads_scene_of: Callable[[int], bool] = lambda entry: True
        self.reads_notes: Callable[[PrivateNotes], bool] = lambda notes: False
        self.hides: Callable[[str], bool] = lambda name: False
        # The title of an earlier entry's scene, if that scene is closed.
        self.closed_scene: Callable[[int], str | None] = lambda entry: None
        self.amendments: dict[str, list[Callable[[Command], Command]]] = {}

        self._source = records
        self._stored: dict[str, Data | None] = {}
        self._records: dict[str, Record | None] = {}

    def afresh(self) -> "CommandContext":
        """Return another context over the stored records, on which to try something out."""
        trial = CommandContext(self.book, self._source, self.dice, self.entry, self.progress)
        trial.by_gm = self.by_gm
        trial.played_at = self.played_at
        trial.forum_dice = self.forum_dice
        trial.keeps_secret = self.keeps_secret
        trial.saw = self.saw
        trial.reads_scene_of = self.reads_scene_of
        trial.hides = self.hides
        return trial

    @property
    def source(self) -> RecordSource:
        return self._source

    def read_from(self, records: RecordSource) -> None:
        self._source = records

    def answers(self, move: Move) -> None:
        """Note that this command answers a move, so that it is as secret as the roll that asked."""
        self.answered = self.answered or move.since
        if not move.routine and move.since != self.entry:
            self.follows.add(move.since)

    def require_open_scene(self, began: int) -> None:
        """Refuse if that entry's scene is closed. Call this before any die is rolled."""
        if title := self.closed_scene(began):
            raise Refusal("illegal", f"That is in {title}, which is closed. The GM can reopen it.")

    def as_stored(self, sheet: S) -> S | None:
        """Return a character as they were before this command, or None if they are new."""
        stored = self._stored[key_of(Character, sheet.id)]
        return _opened(stored, type(sheet)) if stored else None

    def find(self, kind: type[R], id: str) -> R | None:
        """Take a record to read or change, or return None if there is none."""
        key = key_of(kind, id)
        if key not in self._records:
            stored = self._source.get(key)
            self._stored[key] = stored
            self._records[key] = None if stored is None else _opened(stored, kind)
        return cast(R | None, self._records[key])

    def get(self, kind: type[R], id: str) -> R:
        """Take a record to read or change, or refuse if there is none."""
        record = self.find(kind, id)
        if record is None:
            raise Refusal("unknown", f'There is no {kind.kind} "{id}".')
        return record

    def character(self, kind: type[S], name: str) -> S:
        """Take a character's sheet to read or change."""
        return self.get(kind, fold(name))

    def namesake(self, kind: type[S], name: str) -> S | None:
        """Take the character of that name, or of one that looks the same, if there is one."""
        if sheet := self.find(kind, fold(name)):
            return sheet
        near = self._source.starting(key_of(kind, fold(name)))
        twin = exactly(name, (stored["name"] for stored in near))
        return self.find(kind, fold(twin)) if twin else None

    def rules(self, kind: type[H]) -> H:
        """Return the campaign's house rules."""
        return self.find(kind, "") or kind()

    def every(self, kind: type[R]) -> list[R]:
        """Return copies of all records of a kind. Undo does not count this as reading them."""
        return [_opened(data, kind) for data in self._source.starting(key_of(kind, ""))]

    def in_hand(self, kind: type[R]) -> list[R]:
        """Return the records of a kind that this command has taken so far."""
        return [record for record in self._records.values() if isinstance(record, kind)]

    def put(self, record: Record) -> None:
        """Add a record, or replace the one that has its id."""
        self.find(type(record), record.id)  # The log needs to know what was there before.
        self._records[key_of(type(record), record.id)] = record

    def drop(self, record: Record) -> None:
        """Delete a record that this command has taken."""
        self._records[key_of(type(record), record.id)] = None

    def changed(self, record: Record) -> bool:
        stored = self._stored[key_of(type(record), record.id)]
        return stored is None or convert(stored, type(record)) != record

    def reads(self) -> set[str]:
        """Return the key of every record that this command has asked for."""
        return set(self._stored)

    def changes(self) -> list[Change]:
        """Return each record that this command made, changed or deleted, before and after."""
        changes = []
        for key, record in self._records.items():
            before = self._stored[key]
            if record is None:
                if before is not None:
                    changes.append(Change(key, before, None))
            elif self.changed(record):
                changes.append(Change(key, before, to_builtins(record)))
        return changes

    def amended(self, side: C, *, opener: bool = False) -> C:
        """Return one side's part in an opposed roll, with what `amend` changes in it."""
        names = [side.actor or ""]
        if opener:
            names.append(OPENER)
        for name in names:
            for amend in self.amendments.pop(name, []):
                side = cast(C, amend(side))
        return side

    def tell(self, *blocks: Block) -> None:
        """Add blocks to the report."""
        self.blocks.extend(blocks)

    def say(
        self, text: str, tone: Tone = "plain", about: str | None = None, *, hint: Hint | None = None
    ) -> None:
        """Add a sentence. It is kept from those who may not see the sheet that it is `about`."""
        self.tell(Line(text, tone, about, (hint,) if hint else ()))

    def announce(self, text: str, tone: Tone = "plain") -> None:
        """Say what anyone present would see, even of a character whose sheet is hidden."""
        self.say(text, tone, EVERYONE)

    def show_roll(
        self, who: str, action: str, die: Die | None, terms: Iterable[Term], against: str = ""
    ) -> int:
        """Report a die and its modifiers, and return the total."""
        parts = (die_term(die), *terms) if die else tuple(terms)
        total = total_of(parts)
        self.tell(Roll(who, action, total, parts, against))
        return total

    def show_roll_under(
        self, who: str, action: str, dice: Sequence[Die], target: Sequence[Term]
    ) -> int:
        """Report dice that must come to no more than a target, and return the margin.

        The margin is the target less the dice, so 0 or more is a success.
        """
        needed = total_of(target)
        against = f"{needed} or under"
        if any(term.label for term in target):
            against += f" ({itemised(target)})"
        rolled = self.show_roll(who, action, None, map(die_term, dice), against)
        return needed - rolled

    def show_sum(self, who: str, action: str, terms: list[Term]) -> None:
        """Report a total of what is on sheets. Unlike a roll's, it is hidden if they are."""
        self.tell(Roll(who, action, total_of(terms), tuple(terms), tells_of_sheet=True))

    def show_modifiers(
        self, who: str, terms: list[Term], against: str = "", action: str = "adds"
    ) -> None:
        """Report what would be added to a roll, as its odds do."""
        self.tell(Roll(who, action, total_of(terms), tuple(terms), against, signed=True))


def die_term(die: Die, prefix: str = "") -> Term:
    """Return a rolled die as a part of a total."""
    return Term(f"{prefix}d{die.sides}", die.face, (die.face,), by_hand=die.by_hand)


def _opened(stored: Data, kind: type[R]) -> R:
    try:
        return convert(stored, kind)
    except ValidationError as error:
        raise Refusal("damaged", f"A stored {kind.kind} is damaged: {error}.") from error
