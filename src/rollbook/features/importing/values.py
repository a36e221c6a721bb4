"""A sheet as separate values, so that what a file says can be set beside what play has made."""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from typing import Any, Literal

from msgspec import Struct

from rollbook.core.book import Book
from rollbook.core.command import Command, sheet_keys
from rollbook.core.names import fold, look_of, tidy
from rollbook.core.records import LONGEST_NOTES, MOST_VALUES, Character, Condition
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Slot
from rollbook.core.traits import trait_key
from rollbook.core.value_kinds import AMOUNT, NAME, NUMBER, ListOf, Signed
from rollbook.core.wording import listed
from rollbook.features.importing.readings import UNREAD, Candidate, Meaning
from rollbook.language.words import LONGEST_LINE

# An item is one entry of a key that is a list. A maximum is that of a supply.
Kind = Literal["trait", "key", "item", "supply", "maximum", "condition", "cost", "note"]
HIDDEN = "key:hidden"

_CONDITION = re.compile(r"(?P<modifier>[^(]*)(?:\(on (?P<on>.*)\))?")


class SheetValue(Struct, frozen=True):
    """The label of a key or an item is the field of `add` that holds it."""

    kind: Kind
    label: str
    content: Any

    @property
    def mark(self) -> str:
        """What is compared and remembered. A sheet shows a note without its line breaks."""
        if self.kind == "note":
            return digest(tidy(self.content))
        if self.kind == "item":
            return "listed"
        return str(self.content)


Values = dict[str, SheetValue]
"""By subject: what each gives a value to, whichever way that is spelt."""


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def subject_of(value: SheetValue, book: Book) -> str:
    if value.kind == "trait":
        return f"trait:{trait_key(value.label, book.sheet.stats)}"
    if value.kind == "item":
        return f"item:{value.label}:{look_of(str(value.content))}"
    return f"{value.kind}:{look_of(value.label)}"


def of_kind(kind: Kind, values: Values) -> dict[str, Any]:
    """Their contents, by label."""
    return {value.label: value.content for value in values.values() if value.kind == kind}


def keys_of(book: Book) -> dict[str, Slot]:
    """The keys of `add`, as they are typed."""
    return _keys(next(kind for kind in book.handlers if kind.verb() == "add"))


@cache
def _keys(add: type[Command]) -> dict[str, Slot]:
    return {slot.key: slot for slot in sheet_keys(add)}


def on_sheet(book: Book, sheet: Character) -> Values:
    return {subject_of(value, book): value for value in _held(book, sheet)}


def in_notes(book: Book, notes: dict[str, str]) -> Values:
    values = (SheetValue("note", label, text) for label, text in notes.items())
    return {subject_of(value, book): value for value in values}


def _held(book: Book, sheet: Character) -> Iterator[SheetValue]:
    for label, rating in sheet.traits.items():
        yield SheetValue("trait", label, rating)
    for label in sheet.numbers:
        yield SheetValue("trait", label, getattr(sheet, label))
    written = book.as_written(sheet)
    for slot in keys_of(book).values():
        if written.get(slot.field) is not None:
            yield from _key_values(slot, written[slot.field])
    for label, supply in sheet.supplies.items():
        yield SheetValue("supply", label, supply.amount)
        if supply.most is not None:
            yield SheetValue("maximum", label, supply.most)
    for label, condition in sheet.conditions.items():
        yield SheetValue("condition", label, condition)
    if book.costs:
        for label, cost in book.costs(sheet).items():
            yield SheetValue("cost", label, cost)


def _key_values(slot: Slot, content: Any) -> list[SheetValue]:
    if isinstance(slot.spec.value, ListOf):
        return [SheetValue("item", slot.field, item) for item in content]
    if isinstance(content, Signed):
        content = int(content)  # On a sheet, "+3" is the whole value.
    return [SheetValue("key", slot.field, content)]


def in_file(book: Book, candidate: Candidate) -> Values:
    """Nothing is read again here, and nothing is trusted: a form may have sent it."""
    values: Values = {}
    for field in candidate.fields:
        try:
            for value in _meant(book, field.meaning):
                if values.setdefault(subject_of(value, book), value).mark != value.mark:
                    raise Refusal("ambiguous", "it is given twice, with different values.")
        except Refusal as refusal:
            where = f"{field.place}, {candidate.name}'s {field.meaning.label[:80]}"
            raise refusal.at(where) from None
    notes = _notes(candidate)
    if len(values) + len(notes) > MOST_VALUES + len(keys_of(book)):
        raise Refusal("limit", f"{candidate.place}: a sheet has at most {MOST_VALUES} values.")
    require_room(candidate.name, notes)
    return values | in_notes(book, notes)


def require_room(name: str, notes: dict[str, str]) -> None:
    if sum(len(label) + len(text) for label, text in notes.items()) > LONGEST_NOTES:
        raise Refusal("limit", f"{name}'s notes are over {LONGEST_NOTES:,} characters.")


def _notes(candidate: Candidate) -> dict[str, str]:
    spellings: dict[str, str] = {}
    lines: dict[str, list[str]] = {}
    last_places: dict[str, str] = {}
    for field in candidate.fields:
        if field.meaning.kind == "note":
            label = tidy(field.meaning.label) or UNREAD
            label = spellings.setdefault(look_of(label), label)
            if field.joiner and last_places.get(label) == field.place:
                lines[label][-1] += field.joiner + field.meaning.value
            else:
                lines.setdefault(label, []).append(field.meaning.value)
            last_places[label] = field.place
    return {label: "\n".join(texts) for label, texts in lines.items()}


def _meant(book: Book, meaning: Meaning) -> list[SheetValue]:
    if meaning.kind in ("name", "note", "nothing"):
        return []
    if len(meaning.value) > LONGEST_LINE:
        raise Refusal("limit", "the value is too long.")
    text = tidy(meaning.value)
    label = NAME.read(tidy(meaning.label))
    keys = keys_of(book)
    if meaning.kind == "key" and fold(label) in keys:
        slot = keys[fold(label)]
        return _key_values(slot, slot.spec.value.read(text))
    number = _own_number(book, label)
    if number and meaning.kind in ("key", "trait"):
        return [SheetValue("trait", number, NUMBER.read(text))]
    match meaning.kind:
        case "trait":
            return [SheetValue("trait", label, NUMBER.read(text))]
        case "supply":
            return _supply(label, text)
        case "condition":
            return [SheetValue("condition", label, _condition(text))]
        case "cost" if book.costs:
            return [SheetValue("cost", label, AMOUNT.read(text))]
        case "cost":
            raise Refusal("unknown", f"{book.title} keeps no costs.")
    raise Refusal("unknown", f"the keys are {listed([*keys, *book.sheet.numbers])}.")


def _own_number(book: Book, label: str) -> str | None:
    """A sheet shows the field `hit_points` as "Hit points"."""
    wanted = fold(label).replace(" ", "_")
    return next((name for name in book.sheet.numbers if fold(name) == wanted), None)


def _supply(label: str, text: str) -> list[SheetValue]:
    first, slash, second = text.partition("/")
    amount = AMOUNT.read(first.strip())
    if not slash:
        return [SheetValue("supply", label, amount)]
    most = AMOUNT.read(second.strip())
    if amount > most:
        raise Refusal("illegal", f"{amount} is more than its maximum of {most}.")
    return [SheetValue("supply", label, amount), SheetValue("maximum", label, most)]


def _condition(text: str) -> Condition:
    parts = _CONDITION.fullmatch(text)
    if parts is None:
        raise Refusal("malformed", 'a condition is written as "-2" or "-2 (on TRAIT, TRAIT)".')
    on = ListOf(NAME).read(parts["on"]) if parts["on"] else ()
    return Condition(NUMBER.read(parts["modifier"].strip()), on)
