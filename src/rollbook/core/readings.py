"""What was made of a sheet file, as plain data that a form can show, correct and send back."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed

LARGEST_FILE = 5_000_000  # bytes
MOST_CHARACTERS = 5_000
LONGEST_NOTES = 50_000  # characters on one sheet
MOST_VALUES = 500  # on one sheet
MOST_CELLS = 200_000  # filled in, in one roster
MOST_COLUMNS = 16_384  # as in a spreadsheet program
UNSAVED = "(a formula with no saved result)"  # in place of such a cell
UNREAD = "Not read"  # the note that keeps what has no label of its own

Kind = Literal["name", "trait", "key", "supply", "condition", "cost", "note", "nothing"]


class Meaning(Struct, frozen=True, omit_defaults=True):
    """The value is text, as a form has it. It is checked when it is saved.

    A supply's value is its amount, as "900" or, with a maximum, "3/10". A condition's is what a
    sheet shows in brackets after it, if anything. A cost has the power for its label, and a whole
    number for its value.
    """

    kind: Kind = "nothing"
    label: str = ""  # for a key, as `add` spells it
    value: str = ""

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()

    @property
    def subject(self) -> tuple[str, str]:
        """What it gives a value to. A sheet has one value for each."""
        return self.kind, fold(self.label)


class Field(Struct, frozen=True, omit_defaults=True):
    """A line, one of several things on a line, or a cell.

    Only `meaning` is saved. A field is sure, or has an `offer` that one tick takes, or has a
    `doubt` that needs a correction. Until then, the last two mean a note.
    """

    place: str  # "Line 4", "Row 2"
    text: str
    meaning: Meaning = Meaning()
    others: tuple[Meaning, ...] = ()  # likely readings; a note or nothing is always possible
    doubt: str = ""  # why the reader was not sure
    column: str = ""  # in a roster, its heading
    offer: Meaning | None = None  # what it would mean if someone took it
    block: str = ""  # the heading, table or list that it stands under
    starts: bool = False  # as a name, it begins another character, who has the fields after it
    id: int = 0  # counts from 1 through the file, and stays the same whatever is taken or named

    @property
    def is_title(self) -> bool:
        """Whether it is offered as the name of the sheet that it is on."""
        return self.offer is not None and self.offer.kind == "name" and not self.starts

    def meant(self, meaning: Meaning) -> "Field":
        """As someone has corrected it, which settles any doubt or offer."""
        return replace(self, meaning=meaning, doubt="", offer=None)

    def doubted(self, why: str, label: str = "") -> "Field":
        """Kept as a note, with what it was taken for among its likely readings."""
        was = self.meaning
        note = Meaning("note", label or was.label, was.value)
        return replace(self, meaning=note, others=(was, *self.others), doubt=why)


class Candidate(Struct, frozen=True):
    """A character who is yet to be saved: their fields, in the order of the file."""

    fields: tuple[Field, ...]

    @property
    def name(self) -> str:
        return next((f.meaning.value for f in self.fields if f.meaning.kind == "name"), "")

    @property
    def place(self) -> str:
        named = (field for field in self.fields if field.meaning.kind == "name")
        return next((field.place for field in (*named, *self.fields)), "The sheet")

    def named(self, name: str) -> "Candidate":
        """With this name in place of the sheet's own, and no title on offer."""
        meaning = Meaning("name", "", name)
        fields = [Field("The name given", name, meaning)]
        for field in self.fields:
            if field.meaning.kind == "name" or (field.is_title and field.text == name):
                fields.append(field.meant(Meaning()))
            elif field.is_title:
                fields.append(field.meant(field.meaning))
            else:
                fields.append(field)
        return Candidate(tuple(fields))

    def split_at(self, ids: Collection[int]) -> Iterator["Candidate"]:
        """As several characters, if any of these fields offers to start another."""
        fields: list[Field] = []
        for field in self.fields:
            if field.starts and field.offer and field.id in ids:
                if fields:
                    yield Candidate(tuple(fields))
                fields = [field.meant(field.offer)]
            else:
                fields.append(field)
        yield Candidate(tuple(fields))

    def taking(self, ids: Collection[int], is_wanted: Callable[[Field], bool]) -> "Candidate":
        """With the offers of `ids` taken, and the wanted ones that contradict nothing."""
        fields = [f.meant(f.offer) if f.offer and f.id in ids else f for f in self.fields]
        settled = {field.meaning.subject for field in fields}
        rivals: dict[tuple[str, str], list[Meaning]] = {}
        for field in fields:
            if field.offer and not field.starts and is_wanted(field):
                rivals.setdefault(field.offer.subject, []).append(field.offer)
        agreed = set()
        for subject, offers in rivals.items():
            if offers[0].kind == "name":
                offers = offers[:1]  # the first title is the likeliest
            if subject not in settled and len({offer.value for offer in offers}) == 1:
                agreed.update(offers)
        for at, field in enumerate(fields):
            if field.offer in agreed and field.offer and not field.starts and is_wanted(field):
                fields[at] = field.meant(field.offer)
                if field.offer.kind == "name":
                    agreed.remove(field.offer)
        return Candidate(tuple(fields))


class Reading(Struct, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    skipped: tuple[Field, ...] = ()  # what belongs to no character

    def named(self, name: str) -> "Reading":
        """With a name for the only sheet, or for the only one that lacks it."""
        wanting = [
            candidate for candidate in self.candidates if not candidate.name
        ] or self.candidates
        if len(wanting) != 1:
            raise Refusal("ambiguous", "name= names one sheet, and the file has several.")
        candidates = (
            candidate.named(name) if candidate is wanting[0] else candidate
            for candidate in self.candidates
        )
        return replace(self, candidates=tuple(candidates))

    def offered(self) -> list[tuple[Candidate, Field]]:
        """Each field that has an offer, with whose it is, in the order of the file."""
        return [
            (candidate, field)
            for candidate in self.candidates
            for field in candidate.fields
            if field.offer
        ]

    def taking(
        self, *, everything: bool = False, labels: Collection[str] = (), ids: Collection[int] = ()
    ) -> "Reading":
        """With offers taken: all of them, those with these labels, and those of these fields.

        A name's label is the name itself. Only an id takes an offer that contradicts another
        value, so the others leave it on offer.
        """
        wanted = {fold(label) for label in labels}
        on_offer = {fold(_called(field)): _called(field) for _, field in self.offered()}
        for label in labels:
            if fold(label) not in on_offer:
                choice = listed(on_offer.values(), most=30) or "nothing"
                raise Refusal("unknown", f'"{label}" is not offered. The file offers {choice}.')

        def is_wanted(field: Field) -> bool:
            return everything or fold(_called(field)) in wanted

        chosen = set(ids)
        starting = chosen | {field.id for _, field in self.offered() if is_wanted(field)}
        candidates = (
            part.taking(chosen, is_wanted)
            for candidate in self.candidates
            for part in candidate.split_at(starting)
        )
        return replace(self, candidates=tuple(candidates))

    def columns(self) -> dict[str, list[Field]]:
        """A roster's cells by their heading. Written sheets have none."""
        columns: dict[str, list[Field]] = {}
        for field in (
            field for candidate in self.candidates for field in candidate.fields if field.column
        ):
            columns.setdefault(field.column, []).append(field)
        return columns

    def with_column(self, column: str, kind: Kind, label: str) -> "Reading":
        """With every cell of a column taken as that kind. Blank cells stay as they are."""

        def corrected(field: Field) -> Field:
            was = field.meaning
            if field.column != column or (was.kind == "nothing" and not was.value):
                return field
            as_written = kind in ("note", "name")
            if field.doubt and kind == "trait":  # the column cannot say which number is meant
                others = tuple(Meaning(kind, label, other.value) for other in field.others)
                return replace(field, meaning=replace(was, label=label), others=others)
            return field.meant(Meaning(kind, label, field.text if as_written else was.value))

        candidates = (
            Candidate(tuple(map(corrected, candidate.fields))) for candidate in self.candidates
        )
        return replace(self, candidates=tuple(candidates))


def _called(field: Field) -> str:
    """What `take=` calls a field's offer."""
    offer = field.offer or Meaning()
    return offer.label or offer.value
