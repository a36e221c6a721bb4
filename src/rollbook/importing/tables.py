"""Telling whether text is a table, and finding its header and which way it runs."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.importing.labels import sense
from rollbook.importing.markup import SheetLine, plain
from rollbook.importing.pairs import pairs_in
from rollbook.importing.pieces import cells_of, labelled

Row = tuple[str, list[str]]  # its place, such as "Row 4", and its cells
HEADER_WITHIN = 30  # rows, not counting empty ones
_TELLING = ("age", "height", "species")


class Top:
    """The first rows of what may be a table. A form is one sheet, which may have tables in it."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(islice(rows, HEADER_WITHIN))
        grid = [cells for _, cells in self.rows]
        wide = [at for at, cells in enumerate(grid) if sum(map(bool, cells)) > 1]
        named = [at for at in wide if any(sense(cell).heads_names for cell in grid[at])]
        self.at = next(iter(named or (at for at in wide if _has_a_corner(*grid[at:]))), len(grid))
        self.header, *below = grid[self.at :] or [[""]]
        corner, *beside = self.header[(at := name_column(self.header)) :]
        down, along = _traits(cells[at] for cells in below if cells[at:]), _traits(self.header)
        self.runs_across, self.has_traits = down > along, bool(down or along)
        above = "\n".join(" ".join(cells).strip() for cells in grid[: self.at]).split("\n")
        values = [cell for cell in beside if cell]
        answered = any(v[-1] != ":" and not sense(v).is_known for v in values[:1])
        self.is_a_form = bool(
            any(value and sense(label).is_name for label, value in map(labelled, above))
            or (values and _traits(pair.label for line in above for pair in pairs_in(line)))
            or (corner.endswith(":") and answered)
            or any(sense(a).is_trait and b.lstrip("+-").isdigit() for a, b in pairwise(values))
            or (down > along and (not values[1:] or any(sense(v).is_note for v in values[1::2])))
        )


def tabulated(text: str, name: str) -> Iterator[Row] | None:
    """The text as a table, under whichever separator gives it the widest header."""
    as_one = name.casefold().endswith((".csv", ".tsv"))
    tops = {separator: Top(filled(_split(text, separator))) for separator in "\t;,|"}
    widths = {s: sum(map(bool, t.header)) for s, t in tops.items() if as_one or not t.is_a_form}
    if as_one and not any(widths.values()):
        raise Refusal("malformed", f"{name} has no header: a row with Name and the traits.")
    return _split(text, max(widths, key=widths.__getitem__)) if any(widths.values()) else None


def drawn(lines: list[SheetLine]) -> list[Row]:
    """Pasted text as a table, if it is one in BBCode, in HTML or lined up with spaces."""
    top = Top(rows := [(line.place, cells_of(line.text)) for line in lines])
    # A row with too few cells could be under any of the columns, so it is left in one piece.
    rows = [(place, row if len(row) == len(top.header) else [" ".join(row)]) for place, row in rows]
    return rows if top.has_traits and not top.is_a_form else []


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    for place, cells in rows:
        if any(character.isalnum() for cell in cells for character in cell):
            texts = (plain(cell.replace("\0", "")).strip().split("\n") for cell in cells)
            yield place, ["\n".join(map(tidy, lines)).strip("*") for lines in texts]


def name_column(header: list[str]) -> int:
    """Beside "Character", a plain "Name" is the player's. With neither, it is the blank corner."""
    named = {at: sense(label).bare for at, label in enumerate(header) if sense(label).heads_names}
    corner = max(0, next((at for at, label in enumerate(header) if label), 0) - 1)
    return max(named, key=lambda at: ("char" in named[at], "name" in named[at]), default=corner)


def _has_a_corner(header: list[str], *below: list[str]) -> bool:
    """Whether traits stand beside or under a cell that could have said Name."""
    at = name_column(header)
    column = [cells[at] for cells in below if any(cells[at + 1 :])]
    beside = _traits(header) > 1 and any(map(str.isalpha, "".join(column)))
    under = _traits(column) > 1 and not any(sense(c).is_known for c in header[at + 1 :])
    free = not header[at] or sense(header[at]).is_slot
    return free and (beside or under) and not re.search(r"\d|:", "".join(header))


def _traits(cells: Iterable[str]) -> int:
    """How many could never be a character's name."""
    return sum(s.is_trait or s.is_list or s.bare in _TELLING for s in map(sense, cells))


def _split(text: str, separator: str) -> Iterator[Row]:
    # A quote that opens a cell and does not close it is text. An invisible character guards it.
    quoted = rf'(?<![^{separator}\r\n]) *+"((?:[^"]|"")*+" *+(?![^{separator}\r\n]))?'
    text = re.sub(quoted, lambda cell: cell[0].strip(" ") if cell[1] else f"\u2060{cell[0]}", text)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    try:
        yield from ((f"Row {number}", cells) for number, cells in enumerate(rows, 1))
    except csv.Error as error:
        raise Refusal("limit", f"Line {rows.line_num}: {error}.") from error
