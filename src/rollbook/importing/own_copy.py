"""A sheet as Rollbook itself shows it: a name, the book's rows down to State, and then notes."""

import re

from rollbook.core.book import Book
from rollbook.importing.labels import sense
from rollbook.importing.markup import SheetLine
from rollbook.importing.pieces import Piece


def read_own_copy(lines: list[SheetLine], book: Book) -> list[Piece]:
    """Empty for any other text."""
    split = [re.fullmatch(r"(.+?)(?::\s+|\s\s+)(.*)", line.text.strip()) for line in lines[1:]]
    heads = [row[1] if row else "" for row in split]
    facts = heads[: heads.index("State") + 1] if "State" in heads else []
    told = {row[1]: row[2] for row in split[: len(facts)] if row}
    keys = book.vocabulary.read_back(told)
    strange = any(sense(head).is_name or sense(head).is_note for head in told.keys() - keys)
    if not facts or "" in facts or strange or re.search(r":\s|\s\s", lines[0].text.strip()):
        return []
    pieces = [Piece(lines[0].place, lines[0].text, "name", value=lines[0].text.strip())]
    for at, (line, row) in enumerate(zip(lines[1:], split, strict=True)):
        label, value = row.groups() if row else ("", line.text)
        rated = [re.fullmatch(r"(.+) (-?\d+)", part) for part in re.split(r"(?<=\d), ", value)]
        fact, plain = at < len(facts), re.fullmatch(r"-?\d+", value) or sense(label).is_known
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
