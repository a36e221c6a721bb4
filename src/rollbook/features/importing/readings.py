"""What was made of a sheet file, as plain data that a form can show, correct and send back."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.names import distinct, fold
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed

LARGEST_FILE = 5_000_000  # bytes
MOST_CHARACTERS = 5_000
MOST_CELLS = 200_000  # filled in, in one roster
MOST_COLUMNS = 16_384  # as in a spreadsheet program
UNSAVED = "(a formula with no saved result)"  # in place of such a cell
UNREAD = "Not read"  # the note that keeps what has no label of its own
PASTED = "the pasted text"  # in place of the name of a file
RENAMED = "someone who was imported under that name has been renamed"  # a doubt

Kind = Literal["name", "trait", "key", "supply", "condition", "cost", "note", "nothing"]


class Meaning(Struct, frozen=True, omit_defaults=True):
    """The value is text, as a form has it. It is checked when it is saved.

    A supply's value is "900" or, with a maximum, "3/10". A condition's is "-2" or "-2 (on
    Dexterity)". A cost has the power for its label.
    """

    kind: Kind = "nothing"
    label: str = ""  # for a key, as `add` spells it
    value: str = ""

    def __str__(self) -> str:
        return f"{self.label} {self.value}".strip()

    @property
    def subject(self) -> tuple[str, str]:
        """What it gives a value to. A sheet has one value for each."""
        is_an_entry = self.kind == "key" and not self.value.lstrip("-").isdecimal()
        if is_an_entry and self.value not in ("yes", "no"):  # A list has room for many.
            return self.kind, fold(f"{self.label} {self.value}")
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
    awaits_name: bool = False  # its meaning is only an offer until the name above it is taken
    id: int = 0  # counts from 1 through the file, and stays the same whatever is taken or named
    corrected: bool = False  # whether someone gave it this meaning
    joiner: str = ""  # what joins it to the part of the same note that is before it on its line

    @property
    def is_title(self) -> bool:
        """Whether it is offered as the name of the sheet that it is on."""
        return self.offer is not None and self.offer.kind == "name" and not self.starts

    def meant(self, meaning: Meaning) -> "Field":
        """As someone has corrected it, which settles any doubt or offer."""
        corrected = self.corrected or meaning != self.meaning
        return replace(self, meaning=meaning, doubt="", offer=None, corrected=corrected)

    def unsure(self) -> "Field":
        """Kept as a note, with the value that it was read as on offer."""
        was = self.meaning
        if was.kind in ("note", "nothing"):
            return self
        note = Meaning("note", was.label or "Name", was.value)
        return replace(self, meaning=note, offer=was)

    def left_out(self) -> "Field":
        """Mark the field as skipped. A key such as Hidden is kept, as it may cover the file."""
        if self.meaning.kind == "key":
            return self
        return replace(self, meaning=Meaning("nothing", "", self.text), offer=None, doubt="")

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
        for field in self._own_fields(name):
            is_replaced = field.meaning.kind == "name" or field.doubt == RENAMED
            if is_replaced or (field.is_title and field.text == name):
                fields.append(field.meant(Meaning()))
            elif field.is_title:
                fields.append(field.meant(field.meaning))
            else:
                fields.append(field)
        return Candidate(tuple(fields))

    def start_of(self, name: str) -> Field | None:
        """The field that offers to start a character of this name."""
        for field in self.fields:
            if field.starts and field.offer and fold(field.offer.value) == fold(name):
                return field
        return None

    def _own_fields(self, name: str) -> list[Field]:
        """If a nameless sheet offers this name further down, what is above that is left out."""
        start = None if self.name else self.start_of(name)
        if start is None:
            return list(self.fields)
        *_, own = self.split_at([start.id])
        above = self.fields[: self.fields.index(start)]
        fields = [field.left_out() for field in above]
        is_own = True
        for field in own.fields:
            if field.starts and field.offer:
                is_own = False
            if is_own and field.awaits_name and field.offer:
                fields.append(replace(field, meaning=field.offer, offer=None))
            else:
                fields.append(field)
        return fields

    def split_at(self, ids: Collection[int]) -> Iterator["Candidate"]:
        """As several characters, if any of these fields offers to start another."""
        fields: list[Field] = []
        prefix = ""
        for field in self.fields:
            if field.starts and field.offer and field.id in ids:
                if fields:
                    yield Candidate(tuple(fields))
                fields = [field.meant(field.offer)]
                prefix = about(field.offer.value)
            elif field.meaning.kind == "note":
                label = field.meaning.label.removeprefix(prefix)
                fields.append(replace(field, meaning=replace(field.meaning, label=label)))
            else:
                fields.append(field)
        yield Candidate(tuple(fields))

    def taking(self, ids: Collection[int], is_wanted: Callable[[Field], bool]) -> "Candidate":
        """With the offers of `ids` taken, and the wanted ones that contradict nothing."""
        fields = [f.meant(f.offer) if f.offer and f.id in ids else f for f in self.fields]
        settled = {field.meaning.subject: field.meaning.value for field in fields}
        for at, field in enumerate(fields):
            offer = field.offer
            if offer is None or field.starts or not is_wanted(field):
                continue
            if offer.subject not in settled:
                settled[offer.subject] = offer.value
                fields[at] = field.meant(offer)
            elif settled[offer.subject] == offer.value and offer.kind != "name":
                fields[at] = field.meant(offer)
        taken = Candidate(tuple(fields))
        return taken._without_titles() if taken.name else taken

    def _without_titles(self) -> "Candidate":
        fields = (field.meant(field.meaning) if field.is_title else field for field in self.fields)
        return Candidate(tuple(fields))

    @property
    def is_only_notes(self) -> bool:
        return all(field.meaning.kind in ("note", "nothing") for field in self.fields)


class Reading(Struct, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    skipped: tuple[Field, ...] = ()  # what belongs to no character

    def named(self, name: str) -> "Reading":
        """With a name for the only sheet, or for the only one that lacks it."""
        for candidate in self.candidates:
            start = candidate.start_of(name)
            if start and candidate.name:  # It names the second character, and not the first.
                return self.taking(ids=[start.id])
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

        A name's label is the name itself. Of offers that contradict each other the first is
        taken, and one that contradicts a sure value stays on offer, unless its id is given.
        """
        self._require_on_sheet(labels)
        wanted = {fold(label) for label in labels}

        def is_wanted(field: Field) -> bool:
            return everything or fold(_called(field)) in wanted

        chosen = set(ids)
        starting = chosen | {field.id for _, field in self.offered() if is_wanted(field)}
        candidates: list[Candidate] = []
        for candidate in self.candidates:
            first, *others = (
                part.taking(chosen, is_wanted) for part in candidate.split_at(starting)
            )
            if others and first.is_only_notes:  # It was a preamble, and no character.
                whole = Candidate((*first.fields, *others[0].fields))
                candidates += [whole._without_titles(), *others[1:]]
            else:
                candidates += [first, *others]
        return replace(self, candidates=tuple(candidates))

    def _require_on_sheet(self, labels: Collection[str]) -> None:
        """What was taken once is sure the next time, and the same line must still work."""
        usable = {
            fold(_called(field))
            for candidate in self.candidates
            for field in candidate.fields
            if field.offer or field.meaning.kind not in ("note", "nothing")
        }
        for label in labels:
            if fold(label) not in usable:
                on_offer = distinct(_called(field) for _, field in self.offered())
                choice = listed(on_offer, most=30) if on_offer else "nothing"
                raise Refusal("unknown", f'"{label}" is not offered. The file offers {choice}.')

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
    """What `take=` calls a field."""
    meaning = field.offer or field.meaning
    return meaning.label or meaning.value


def about(name: str) -> str:
    """How the labels of notes start, while they may be about this other character."""
    return f"{name}: "
