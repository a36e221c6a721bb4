"""Character sheets as people write them, read as labelled values. The book supplies its words."""

import re
from collections.abc import Iterable

from rollbook.core.book import Book
from rollbook.core.readings import LARGEST_FILE
from rollbook.core.refusal import Refusal
from rollbook.core.text import decode
from rollbook.importing.markup import plain_lines
from rollbook.importing.pieces import Piece
from rollbook.importing.rosters import read_roster
from rollbook.importing.tables import drawn, tabulated
from rollbook.importing.written import read_own_copy, read_written

# Pictures, PDF, RTF, and old or locked Office files.
_BINARY = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|II\*\0|MM\0\*|....ftyp|%PDF|{\\rtf|\xd0\xcf")


def find_sheets(content: bytes, name: str, book: Book) -> Iterable[list[Piece]]:
    """The content decides how it is read, since files are renamed and pasted text has no name."""
    if len(content) > LARGEST_FILE:
        raise Refusal("limit", f"{name} is over 5 MB, the most for a sheet file.")
    if content.startswith(b"PK\x03\x04"):
        from rollbook.importing.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(content, name)
    if _BINARY.match(content) or re.search("(?s)[\1-\6].{0,99}[\1-\6]", text := decode(content)):
        raise Refusal("file", f"{name} is not text. Paste its words, or save it as xlsx or CSV.")
    if rows := tabulated(text, name) or drawn(lines := plain_lines(text)):
        return read_roster(rows)
    return [own] if (own := read_own_copy(lines, book)) else read_written(lines)
