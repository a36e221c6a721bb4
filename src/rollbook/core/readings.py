"""What was made of a sheet file, as plain data that a form can show, correct and send back."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.refusal import Refusal

LARGEST_FILE = 5_000_000  # bytes
MOST_CHARACTERS = 5_000
LONGEST_NOTES = 50_000  # characters on one sheet
MOST_VALUES = 500  # on one sheet
MOST_CELLS = 200_000  # filled in, in one roster
MOST_COLUMNS = 16_384  # as in a spreadsheet program
UNSAVED = "(a formula with no saved result)"  # in place of such a cell
UNREAD = "Not read"  # the note that keeps what has no label of its own

Kind = Literal["name", "trait", "key", "note", "nothing"]


class Meaning(Struct, frozen=True, omit_defaults=True):
    """The value is text, as a form has it. It is checked when it is saved."""

    kind: Kind = "nothing"
    label: str = ""  # for a key, as `add` spells it
    value: str = ""

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()


class Field(Struct, frozen=True, omit_defaults=True):
    """A line, one of several things on a line, or a cell."""

    place: str  # "Line 4", "Row 2"
    text: str
    meaning: Meaning = Meaning()
    others: tuple[Meaning, ...] = ()  # likely readings; a note or nothing is always possible
    doubt: str = ""  # why the reader was not sure
    column: str = ""  # in a roster, its heading

    def meant(self, meaning: Meaning) -> "Field":
        """As someone has corrected it, which settles any doubt."""
        return replace(self, meaning=meaning, doubt="")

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
        """A line that was taken for the name, or might have been it, is no longer in doubt."""
        meaning = Meaning("name", "", name)
        fields = (
            field.meant(Meaning())
            if field.meaning.kind == "name" or (meaning in field.others and field.text == name)
            else field
            for field in self.fields
        )
        return Candidate((Field("The name given", name, meaning), *fields))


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
