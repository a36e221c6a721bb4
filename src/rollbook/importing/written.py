"""Sheets written as text: forum posts, wiki pages and MUSH sheets."""

from collections.abc import Iterator

from rollbook.importing.characters import choose_name, divided, doubt_strays
from rollbook.importing.grids import straightened, unwrapped
from rollbook.importing.markup import SheetLine
from rollbook.importing.nesting import nest
from rollbook.importing.pieces import Piece, pieces_of


def read_written(lines: list[SheetLine]) -> Iterator[list[Piece]]:
    """No step drops a line, and none but the first two changes its words."""
    pieces = list(pieces_of(unwrapped(straightened(lines))))
    nest(pieces)
    for sheet in divided(pieces):
        doubt_strays(sheet, choose_name(sheet))
        yield sheet
