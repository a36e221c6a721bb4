"""Telling whether text is a table, and finding its header and which way it runs."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.lines import cells_of, pairs_in
from rollbook.features.importing.markup import SheetLine, plain

Row = tuple[str, list[str]]  # its place, such as "Row 4", and its cells
HEADER_WITHIN = 30  # rows, not counting empty ones


class Top:
    """The first rows of what may be a table. A form is one sheet, which may have tables in it."""

    def __init__(self, rows: Iterable[Row], known: Known) -> None:
        self.rows = list(islice(rows, HEADER_WITHIN))
        grid = [cells for _, cells in self.rows]
        self.at = _header_row(grid, known)
        self.header, *below = grid[self.at :] or [[""]]
        names = name_column(self.header, known)
        down = _count_labels((cells[names] for cells in below if cells[names:]), known)
        along = _count_labels(self.header, known)
        self.runs_across = down > along
        self.has_labels = bool(down or along)
        corner, *beside = self.header[names:]
        beside = [cell for cell in beside if cell]
        self.is_a_form = (
            _has_begun(grid[: self.at], known, has_header=bool(beside))
            or _is_filled_in(corner, beside, known)
            or (self.runs_across and _is_one_sheet(beside, known))
        )


def _header_row(grid: list[list[str]], known: Known) -> int:
    wide = [at for at, cells in enumerate(grid) if sum(map(bool, cells)) > 1]
    named = (at for at in wide if any(known(cell).heads_names for cell in grid[at]))
    cornered = (at for at in wide if _has_a_corner(grid[at], grid[at + 1 :], known))
    return next(chain(named, cornered), len(grid))


def _has_begun(above: list[list[str]], known: Known, *, has_header: bool) -> bool:
    """Whether a sheet's name or numbers stand above the header."""
    lines = "\n".join("\t".join(cells) for cells in above).split("\n")
    labels = [known(pair.label) for line in lines for pair in pairs_in(line, known) if pair.value]
    return any(label.is_name or (has_header and label.is_number) for label in labels)


def _is_filled_in(corner: str, beside: list[str], known: Known) -> bool:
    """Whether what looks like a header has values in it: "Name:, Kira" or "Strength, 3"."""
    if beside and corner.endswith(":") and not beside[0].endswith(":"):
        return not known(beside[0]).is_known
    pairs = pairwise(beside)
    return any(known(label).is_number and value.lstrip("+-").isdigit() for label, value in pairs)


def _is_one_sheet(beside: list[str], known: Known) -> bool:
    """Whether the row of names has only one, as in "Name, Kira" or "Name, Kira, Age, 24"."""
    return len(beside) < 2 or any(known(cell).is_note for cell in beside[1::2])


def tabulated(text: str, name: str, known: Known) -> Iterator[Row] | None:
    """The text as a table, under whichever separator gives it the widest header."""
    must_be_one = name.casefold().endswith((".csv", ".tsv"))
    widths = {}
    for separator in "\t;,|":
        top = Top(filled(_split(text, separator)), known)
        if any(top.header) and (must_be_one or not top.is_a_form):
            widths[separator] = sum(map(bool, top.header))
    if widths:
        return _split(text, max(widths, key=widths.__getitem__))
    if must_be_one:
        raise Refusal("malformed", f"{name} has no header: a row with Name and the traits.")
    return None


def drawn(lines: list[SheetLine], known: Known) -> list[Row]:
    """Pasted text as a table, if it is one in BBCode, in HTML or lined up with spaces."""
    rows = [(line.place, cells_of(line.text)) for line in lines]
    top = Top(rows, known)
    if top.is_a_form or not top.has_labels:
        return []
    # A row with too few cells could be under any of the columns, so it is left in one piece.
    return [(place, row if len(row) == len(top.header) else [" ".join(row)]) for place, row in rows]


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    for place, cells in rows:
        if any(character.isalnum() for cell in cells for character in cell):
            texts = (plain(cell.replace("\0", "")).strip().split("\n") for cell in cells)
            yield place, ["\n".join(map(tidy, lines)).strip("*") for lines in texts]


def name_column(header: list[str], known: Known) -> int:
    """Beside "Character", a plain "Name" is the player's. With neither, it is the blank corner."""
    named = {at: known(label).bare for at, label in enumerate(header) if known(label).heads_names}
    corner = max(0, next((at for at, label in enumerate(header) if label), 0) - 1)
    return max(named, key=lambda at: ("char" in named[at], "name" in named[at]), default=corner)


def _has_a_corner(header: list[str], below: list[list[str]], known: Known) -> bool:
    """Whether traits stand beside or under a cell that could have said Name."""
    at = name_column(header, known)
    is_free = not header[at] or known(header[at]).is_slot
    if not is_free or re.search(r"\d|:", "".join(header)):
        return False
    column = [cells[at] for cells in below if any(cells[at + 1 :])]
    if _count_labels(header, known) > 1:
        return any(map(str.isalpha, "".join(column)))
    heads = [known(cell) for cell in header[at + 1 :] if cell]
    has_names = not any(head.is_known or head.is_rating for head in heads)
    return has_names and _count_labels(column, known) > 1


def _count_labels(cells: Iterable[str], known: Known) -> int:
    """How many could never be a character's name."""
    return sum(label.is_number or label.is_list or label.is_note for label in map(known, cells))


def _split(text: str, separator: str) -> Iterator[Row]:
    # A quote that opens a cell and does not close it is text. An invisible character guards it.
    quoted = rf'(?<![^{separator}\r\n]) *+"((?:[^"]|"")*+" *+(?![^{separator}\r\n]))?'
    text = re.sub(quoted, lambda cell: cell[0].strip(" ") if cell[1] else f"\u2060{cell[0]}", text)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    try:
        yield from ((f"Row {number}", cells) for number, cells in enumerate(rows, 1))
    except csv.Error as error:
        raise Refusal("limit", f"Line {rows.line_num}: {error}.") from error
