"""Sheets written as text: forum posts, wiki pages, MUSH sheets and Rollbook's own."""

import re
from collections.abc import Iterator

from rollbook.core.book import Book
from rollbook.importing.characters import choose_name, divided, doubt_strays
from rollbook.importing.grids import straightened, unwrapped
from rollbook.importing.labels import sense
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


def read_own_copy(lines: list[SheetLine], book: Book) -> list[Piece]:
    """A name, the book's rows down to State, and then notes. Empty for any other text."""
    split = [re.fullmatch(r"(.+?)(?::\s+|\s\s+)(.*)", line.text.strip()) for line in lines[1:]]
    facts = next((at for at, row in enumerate(split, 1) if row and row[1] == "State"), 0)
    told = {row[1]: row[2] for row in split[:facts] if row}
    keys = book.vocabulary.read_back(told)
    strange = any(s.is_name or s.is_note or s.is_stat for s in map(sense, told.keys() - keys))
    titled = facts and all(split[:facts]) and not re.search(r":\s|\s\s", lines[0].text.strip())
    if not titled or strange or told["State"].istitle():  # a state such as Ohio
        return []
    pieces = [Piece(lines[0].place, lines[0].text, "name", value=lines[0].text.strip())]
    for at, (line, row) in enumerate(zip(lines[1:], split, strict=True)):
        label, value = row.groups() if row else ("", line.text)
        rated = [re.fullmatch(r"(.+) (-?\d+)", part) for part in re.split(r"(?<=\d), ", value)]
        fact, plain = at < facts, re.fullmatch(r"-?\d+", value) or sense(label).is_known
        if fact and keys.get(label):
            pieces += [Piece(line.place, line.text, "field", *key) for key in keys[label].items()]
        elif fact and sense(label).is_section and all(rated):
            pieces += [Piece(line.place, r[0], "trait", r[1], r[2]) for r in rated if r]
        elif label == "Hidden" or (fact and label not in keys and plain):
            pieces.append(Piece(line.place, line.text, "field", label, value))
        else:
            note = not fact and label not in ("", "Next")
            pieces.append(Piece(line.place, line.text, "note" if note else "blank", label, value))
    return pieces
