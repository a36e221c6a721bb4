"""Rosters: a table with a row for each character, or a column for each."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from rollbook.core.names import fold, tidy
from rollbook.core.refusal import Refusal
from rollbook.importing import labels
from rollbook.importing.drafts import MOST_VALUES, Draft, Item, Reading
from rollbook.importing.labels import bare
from rollbook.importing.numbers import is_blank, looks_numeric

Rows = Iterable[tuple[str, list[str]]]
"""Each row's place, such as "Row 4", and its cells."""

_HEADER_WITHIN = 30  # rows, not counting empty ones
_SUMMARIES = ("total", "totals", "sum", "average", "mean")


def tabulated(text: str, name: str) -> Rows | None:
    """The text as a table, under whichever separator gives it the widest header."""

    def width(separator: str) -> int:
        try:
            header = header_of(_filled(_split(text, separator)))
        except Refusal:
            return 0
        return sum(map(bool, header[1])) if header else 0

    separator = max("\t;,|", key=width)
    if width(separator) > 1:
        return _split(text, separator)
    if name.casefold().endswith((".csv", ".tsv")):
        raise Refusal(
            "malformed", f"{name} has no header: a row with Name and the traits, above the rest."
        )
    return None


def _split(text: str, separator: str) -> Rows:
    # Strict, or a quote left open would swallow the rows after it. That also refuses a space
    # after a closing quote, which is harmless and so is taken out first.
    lines = io.StringIO(re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    row = 0
    try:
        for row, cells in enumerate(reader, 1):
            yield f"Row {row}", cells
    except csv.Error as error:
        raise Refusal("malformed", f"Row {row + 1}: {error}. Is a quote left open?") from error


def _filled(rows: Rows) -> Iterator[tuple[str, list[str]]]:
    for place, cells in rows:
        if any(character.isalnum() for cell in cells for character in cell):
            yield place, [tidy(cell).strip("*") for cell in cells]


def header_of(rows: Iterator[tuple[str, list[str]]]) -> tuple[str, list[str]] | None:
    for place, cells in islice(rows, _HEADER_WITHIN):
        if sum(map(bool, cells)) > 1 and any(bare(cell) in labels.NAMES for cell in cells):
            return place, cells
    return None


def read_roster(rows: Rows, reading: Reading) -> bool:
    """False if it has no header."""
    filled = _filled(rows)
    top = list(islice(filled, _HEADER_WITHIN + 1))
    found = header_of(iter(top))
    if found is None:
        return False
    for place, cells in top[: top.index(found)]:
        reading.skip(place, " ".join(cells))
    (place, header), below = found, top[top.index(found) + 1 :]
    names_at = min(
        (at for at, label in enumerate(header) if bare(label) in labels.NAMES),
        key=lambda at: "name" not in bare(header[at]),
    )
    body = chain(below, filled)
    if _count_known(cells[names_at] for _, cells in below if cells[names_at:]) > _count_known(
        header
    ):
        across = [header, *(cells for _, cells in islice(body, MOST_VALUES + 1))]
        header, *columns = map(
            list, zip_longest(*(cells[names_at:] for cells in across), fillvalue="")
        )
        body = chain(
            (f"Column {n}", cells) for n, cells in enumerate(columns, names_at + 2) if any(cells)
        )
        names_at = 0
    if sum(map(bool, header)) > MOST_VALUES:
        raise Refusal("limit", f"{place}: a sheet has at most {MOST_VALUES} values.")
    _read_body(header, names_at, body, reading)
    return True


def _count_known(cells: Iterable[str]) -> int:
    return sum(bare(cell) in labels.NUMBERS | labels.LISTS for cell in cells)


def _read_body(header: list[str], names_at: int, body: Rows, reading: Reading) -> None:
    drafts, widths = [], {}
    for place, cells in body:
        name = "".join(cells[names_at : names_at + 1])
        repeated = [*map(fold, cells)] == [*map(fold, header)]
        if repeated or sum(map(bool, cells)) == 1 or fold(name) in _SUMMARIES or name[:2] == "# ":
            reading.skip(place, " ".join(cells))  # a heading, a footer or a comment
            continue
        if not name:
            raise Refusal("malformed", f"{place} has values but no name.")
        widths[len(cells)] = place
        drafts.append(draft := Draft(name, place))
        reading.keep(draft)
        for at, (label, text) in enumerate(zip_longest(header, cells, fillvalue="")):
            if text and not label and at > names_at:
                raise Refusal("malformed", f'{place}: "{text[:80]}" is under no heading.')
            if label and at != names_at and not is_blank(text):
                draft.add(Item(label.rstrip(": "), text, place))
    if len(widths) > 1 and max(widths) > len(header):
        raise Refusal("malformed", f"{widths[max(widths)]} has more cells than the header.")
    # One number in a column shows what the column is for, so a slip in it is not taken for a note.
    numeric = {item.label for draft in drafts for item in draft.items if looks_numeric(item.text)}
    for draft in drafts:
        draft.items = [
            Item(i.label, i.text, i.place, i.label in numeric or bare(i.label) in labels.NUMBERS)
            for i in draft.items
        ]
