"""Reading back what `sheet` shows: a name, the book's rows down to State, and then notes."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rollbook.core.names import LONGEST_NAME, tidy
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.lines import Pair
from rollbook.features.importing.markup import SheetLine
from rollbook.features.importing.meanings import read_pair
from rollbook.features.importing.readings import Candidate, Field, Kind, Meaning

_ROW = re.compile(r"(.+?)(?::\s+|\s\s+)(.*)")
_LABEL = rf"(.{{1,{LONGEST_NAME}}}?)"
_TRAIT = rf"{_LABEL} (-?\d+)"
_LISTS: dict[str, tuple[Kind, str]] = {
    "Supplies": ("supply", rf"{_LABEL} (\d+(?:/\d+)?)"),
    "Conditions": ("condition", rf"{_LABEL} ([-+]\d+(?: \(on .*?\))?)"),
    "Power costs": ("cost", rf"{_LABEL} \((\d+)\)"),
}


def read_own_copy(lines: list[SheetLine], known: Known) -> Candidate | None:
    """None for any other text."""
    rows = _book_rows(lines[1:])
    if not rows or re.search(r":\s|\s\s", lines[0].text.strip()):
        return None
    keys = known.book.vocabulary.read_back(rows)
    labels = [known(label) for label in rows if label not in keys]
    is_foreign = any(label.is_name or label.is_note or label.is_stat for label in labels)
    if is_foreign or rows["State"].istitle():  # a state such as Ohio
        return None
    name = tidy(lines[0].text)
    fields = [Field(lines[0].place, name, Meaning("name", "", name))]
    for at, line in enumerate(lines[1:]):
        field = Field(line.place, tidy(line.text))
        row = _ROW.fullmatch(line.text.strip())
        label, value = row.groups() if row else ("", field.text)
        if at < len(rows):
            fields += _book_row(field, label, value, keys, known) or [
                _left_out(field, label, value)
            ]
        elif label == "Hidden":
            fields += read_pair(field, Pair(field.text, label, value), known)
        elif label in ("", "Next"):
            fields.append(_left_out(field, label, value))
        else:
            fields.append(replace(field, meaning=Meaning("note", label, value)))
    return Candidate(tuple(fields))


def _book_rows(lines: list[SheetLine]) -> dict[str, str]:
    """By label, the rows down to State. There are none if any line before it is no such row."""
    rows: dict[str, str] = {}
    for line in lines:
        row = _ROW.fullmatch(line.text.strip())
        if row is None or row[1] in rows:
            break
        rows[row[1]] = row[2]
        if row[1] == "State":
            return rows
    return {}


def _book_row(
    field: Field, label: str, value: str, keys: Mapping[str, Mapping[str, str]], known: Known
) -> list[Field]:
    """Nothing for a row that tells how play stands."""
    if label in _LISTS:
        kind, pattern = _LISTS[label]
        is_kept = kind != "cost" or known.book.costs is not None
        return list(_listed(field, label, value, kind, pattern)) if is_kept else []
    if label in keys:
        return [
            replace(field, meaning=Meaning("key", key, text)) for key, text in keys[label].items()
        ]
    if known(label).is_heading:
        return list(_listed(field, label, value, "trait", _TRAIT))
    if known(label).target:
        return read_pair(field, Pair(field.text, label, value), known)
    return []


def _listed(field: Field, label: str, text: str, kind: Kind, pattern: str) -> Iterator[Field]:
    """Its entries, and what is left if the list breaks off."""
    entry = re.compile(rf"{pattern}(?:, |$)")
    at = 0
    while found := entry.match(text, at):
        meaning = Meaning(kind, found[1], found[2])
        yield Field(field.place, found[0].removesuffix(", "), meaning, block=label)
        at = found.end()
    if text[at:]:
        yield _left_out(field, label, text[at:])


def _left_out(field: Field, label: str, value: str) -> Field:
    return replace(field, meaning=Meaning("nothing", label, value))
