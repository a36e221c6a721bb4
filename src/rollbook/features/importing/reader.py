"""From the bytes of a file to a `Reading`."""

import re
from itertools import count

from msgspec.structs import replace

from rollbook.core.records import Notes
from rollbook.core.refusal import Refusal
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.learnt_layouts import with_known_blocks
from rollbook.features.importing.markup import plain_lines
from rollbook.features.importing.readings import LARGEST_FILE, Candidate, Field, Reading
from rollbook.features.importing.rollbook_copies import read_own_copy
from rollbook.features.importing.rosters import read_table
from rollbook.features.importing.secrets import require_no_secret
from rollbook.features.importing.tables import drawn, tabulated
from rollbook.features.importing.text_sheets import read_written
from rollbook.language.decoding import decode
from rollbook.referee.context import SeatContext
from rollbook.referee.secrecy import SecrecyFilter

# Pictures, PDF, RTF, and old or locked Office files.
_BINARY = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|II\*\0|MM\0\*|....ftyp|%PDF|{\\rtf|\xd0\xcf")
_CONTROLS = re.compile("(?s)[\1-\6].{0,99}[\1-\6]")


def known_to(ctx: SeatContext, secrecy: SecrecyFilter) -> Known:
    """What is sure would tell of a hidden sheet, so only those that the sender may see count."""
    sheets = [sheet for sheet in ctx.every(ctx.book.sheet) if not secrecy.hides_sheet(sheet)]
    seen = {sheet.id for sheet in sheets}
    blocks = {shape for notes in ctx.every(Notes) if notes.id in seen for shape in notes.blocks}
    return Known(ctx.book, sheets, blocks)


def read_sheets(content: bytes, name: str, known: Known) -> Reading:
    reading = _read(content, name, known)
    fields = (field for candidate in reading.candidates for field in candidate.fields)
    if not any(map(_could_count, fields)):
        left = f" Left out: {reading.skipped[-1].place}." if reading.skipped else ""
        raise Refusal(
            "malformed",
            f'There is no character in {name}. A sheet needs a line such as "Name: Kira", and a '
            f"roster a Name column with a row under it.{left}",
        )
    ids = count(1)
    candidates = (
        Candidate(tuple(replace(field, id=next(ids)) for field in candidate.fields))
        for candidate in reading.candidates
    )
    return replace(reading, candidates=tuple(with_known_blocks(each, known) for each in candidates))


def _read(content: bytes, name: str, known: Known) -> Reading:
    """The content decides how it is read, since files are renamed and pasted text has no name."""
    if len(content) > LARGEST_FILE:
        raise Refusal("limit", f"{name} is over 5 MB, the most for a sheet file.")
    if content.startswith(b"PK\x03\x04"):
        from rollbook.features.importing import workbooks  # openpyxl is slow to import

        return workbooks.read_workbook(content, name, known)
    is_binary = bool(_BINARY.match(content))
    text = "" if is_binary else decode(content)
    if is_binary or _CONTROLS.search(text):
        raise Refusal("file", f"{name} is not text. Paste its words, or save it as xlsx or CSV.")
    require_no_secret(text)
    if rows := tabulated(text, name, known):
        return read_table(rows, known)
    lines = plain_lines(text)
    if table := drawn(lines, known):
        return read_table(table, known)
    if own := read_own_copy(lines, known):
        return Reading((own,))
    return Reading(tuple(read_written(lines, known)))


def _could_count(field: Field) -> bool:
    meanings = (field.offer or field.meaning, *field.others)
    return any(meaning.kind not in ("note", "nothing") for meaning in meanings)
