"""Tables, which turn one key or two into a number or some dice."""

import re
from bisect import bisect_right
from math import floor, inf

from rollbook.books.own.formulas.numbers import Exact
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.formulas.tree import Chosen, Constant, Node, has_dice, steps_of
from rollbook.kit import fold

ELSE = "else"
Band = tuple[float, float]  # the lowest and the highest number in it

_NUMBER = r"(-?\d{1,10})"
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "—": "-"})


def band_of(key: str) -> Band | None:
    """The numbers that a row's key covers, or None if it is a word."""
    key = fold(key).translate(_SIGNS)
    if match := re.fullmatch(_NUMBER, key):
        return int(match[1]), int(match[1])
    if match := re.fullmatch(rf"{_NUMBER} ?(?:-|to|\.\.) ?{_NUMBER}", key):
        return int(match[1]), int(match[2])
    if match := re.fullmatch(rf"{_NUMBER}(?: ?\+| or more)|>= ?{_NUMBER}", key):
        return int(match[1] or match[2]), inf
    if match := re.fullmatch(rf"{_NUMBER} or less|<= ?{_NUMBER}", key):
        return -inf, int(match[1] or match[2])
    return None


class Table:
    """Rows by their keys. With two keys, each row is a table itself."""

    def __init__(self, rows: dict[str, "Node | Table"]) -> None:
        self.rows = {fold(key): row for key, row in rows.items()}
        self.inner = [row for row in rows.values() if isinstance(row, Table)]
        self.cells = [row for row in rows.values() if isinstance(row, Node)]
        self.cells += [cell for table in self.inner for cell in table.cells]
        self.rolls = any(map(has_dice, self.cells))
        self.steps = 10 + max(map(steps_of, self.cells), default=0)
        bands = {key: band for key in self.rows if (band := band_of(key))}
        self.words = self.rows.keys() - bands.keys() - {ELSE}
        # Between two edges the same row always fits first, so a number is found by bisection.
        edges = {edge for low, high in bands.values() for edge in (low, high + 1)}
        self._edges = sorted({-inf, *edges})
        self._keys = [_first_fitting(edge, bands) for edge in self._edges]

    def cell(self, keys: list[tuple[str, Exact]]) -> Node:
        """The cell for these keys, each of which is a word (or none) and a number."""
        return self._found(keys) or Constant(0)

    def has_cell(self, keys: list[tuple[str, Exact]]) -> bool:
        return self._found(keys) is not None

    def _found(self, keys: list[tuple[str, Exact]]) -> Node | None:
        word, number = keys[0]
        in_band = self._keys[bisect_right(self._edges, floor(number)) - 1]
        for key in (fold(word), in_band, ELSE):
            row = self.rows.get(key)
            cell = row._found(keys[1:]) if isinstance(row, Table) else row
            if cell is not None:
                return cell
        return None


def _first_fitting(number: float, bands: dict[str, Band]) -> str:
    return next((key for key, (low, high) in bands.items() if low <= number <= high), ELSE)


class Lookup(Node, frozen=True):
    table: Table
    keys: tuple[Node, ...]

    def value(self, scope: Scope) -> Exact:
        return self.table.cell(self.keys_in(scope)).value(scope)

    def keys_in(self, scope: Scope) -> list[tuple[str, Exact]]:
        keys = []
        for key in self.keys:
            word = key.word(scope) if isinstance(key, Chosen) else ""
            keys.append((word, key.value(scope)))
        return keys

    def parts(self) -> tuple[Node, ...]:
        return self.keys

    def rolls(self) -> bool:
        return self.table.rolls

    def steps(self) -> int:
        return self.table.steps
