"""Tables as CSV, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

# What a spreadsheet would run as a formula, or turn into a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"(?i)[\W\d_]|(?:true|false)$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*$"
)


def as_text(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would not take it as text."""
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """All text is quoted, so that a program which splits at semicolons starts no cell in it."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
