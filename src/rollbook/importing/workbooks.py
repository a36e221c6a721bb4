"""Rosters in xlsx workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from openpyxl import load_workbook

from rollbook.core.refusal import Refusal
from rollbook.importing.pieces import Piece
from rollbook.importing.rosters import read_roster, skipped
from rollbook.importing.tabs import Tab

LARGEST_UNPACKED = 50_000_000  # bytes


def read_workbook(content: bytes, name: str) -> Iterator[list[Piece]]:
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > LARGEST_UNPACKED:
            raise Refusal("limit", f"{name} is over 50 MB unpacked, the most for a workbook.")
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and such, which are not read
            closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as values,
            closing(load_workbook(BytesIO(content), read_only=True)) as formulas,
        ):
            both = zip(values.worksheets, formulas.worksheets, strict=True)
            tabs = [Tab(sheet, source) for sheet, source in both if sheet.sheet_state == "visible"]
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("file", f"{name} is not an xlsx workbook, or is damaged: {error}") from error
    hidden = {"tabs"} if len(tabs) < len(values.worksheets) else set()
    for tab in tabs:
        sheets = read_roster(tab.rows(f"{tab.title}, row" if tabs[1:] else "Row"), aligned=True)
        yield from list(sheets) or [skipped(f"Tab {tab.title}", "without a Name column")]
        hidden |= tab.left_out
    # Everyone sees this, so it has no names and no count.
    yield from (skipped(f"Hidden {kind}", "left out") for kind in sorted(hidden))
