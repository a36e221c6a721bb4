"""A table by two choices, shown as a grid. It is only another way to show the table's rows.

A cell that has no row yet is sent in the list `cells`, and becomes a row once it is filled.
"""

from msgspec import Struct

from rollbook.books.own.formulas.tables import ELSE
from rollbook.books.own.formulas.text import key_of
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.fields import Data
from rollbook.web.own_rules.typed import Typed

MOST_WORDS = 30  # along one side

Sides = dict[str, list[str]]


class Grid(Struct, frozen=True):
    down: str
    across: str
    columns: list[str]
    lines: dict[str, list[Boxes]]  # by the word at the start of each
    otherwise: Boxes
    other_rows: list[Boxes]


def grid_sides(file: Data) -> Sides:
    """The choices, and the moves' options, whose words can go along the side of a grid."""
    sides = {name: list(words) for name, words in file.get("choices", {}).items()}
    for verb, move in file.get("moves", {}).items():
        for key in ("options", "target_options"):
            for name, option in move.get(key, {}).items():
                sides.setdefault(f"{name}, in {verb}", list(option.get("choices", {})))
    return {name: words for name, words in sides.items() if 0 < len(words) <= MOST_WORDS}


def grid_of(form: Boxes, sides: Sides, down: str | None, across: str | None) -> Grid | None:
    """A side that the page did not send is the first choice that has all of the table's words."""
    rows = form.rows("rows")
    paired = [row for row in rows if row.text("second")]
    if down is None:
        down = _side_with(sides, [row.text("name") for row in paired])
    if across is None:
        across = _side_with(sides, [row.text("second") for row in paired])
    if down not in sides or across not in sides:
        return None
    cells = _Cells(rows)
    lines = {word: [cells.take(word, second) for second in sides[across]] for word in sides[down]}
    otherwise = cells.take(ELSE, "")
    other_rows = [row for row in rows if row.prefix not in cells.taken]
    return Grid(down, across, sides[across], lines, otherwise, other_rows)


def _side_with(sides: Sides, keys: list[str]) -> str:
    wanted = set(map(key_of, keys)) - {ELSE}
    fitting = (name for name, words in sides.items() if wanted <= set(map(key_of, words)))
    return next(fitting, "") if wanted else ""


class _Cells:
    def __init__(self, rows: list[Boxes]) -> None:
        self._rows: dict[tuple[str, str], Boxes] = {}
        for row in rows:
            self._rows.setdefault((key_of(row.text("name")), key_of(row.text("second"))), row)
        self.taken: set[str] = set()

    def take(self, word: str, second: str) -> Boxes:
        blank = Boxes(Typed.of(name=word, second=second), prefix=f"cells.{len(self.taken)}.")
        cell = self._rows.get((key_of(word), key_of(second)), blank)
        self.taken.add(cell.prefix)
        return cell


def with_cells_as_rows(typed: Typed) -> Typed:
    """An emptied cell leaves a blank row, so that the other rows keep their numbers."""
    if "cells" not in typed.lists and "rows" not in typed.lists:
        return typed
    rows = []
    for row in typed.rows("rows"):
        is_in_grid = row.texts.pop("in_grid", "")
        rows.append(Typed() if is_in_grid and not row.text("value") else row)
    for cell in typed.lists.pop("cells", []):
        if cell.text("value"):
            cell.texts.pop("in_grid", "")
            rows.append(cell)
    typed.lists["rows"] = rows
    return typed
