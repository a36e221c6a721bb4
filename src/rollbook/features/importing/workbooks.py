"""An xlsx workbook as a spreadsheet program shows it, without what is hidden there."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import groupby
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.functions import iterparse

from rollbook.core.refusal import Refusal
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.readings import MOST_CELLS, MOST_COLUMNS, UNSAVED, Reading
from rollbook.features.importing.rosters import joined, read_table, skipped
from rollbook.features.importing.secrets import require_no_secret
from rollbook.features.importing.tables import Row, Top, filled

Cells = dict[tuple[int, int], str]  # by row and column
LARGEST_UNPACKED = 50_000_000  # bytes
_LEAST = 0.5  # points of height or letters of width; nothing can be read in less


def read_workbook(content: bytes, name: str, known: Known) -> Reading:
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()) > LARGEST_UNPACKED:
            raise Refusal("limit", f"{name} is over 50 MB unpacked, the most for a workbook.")
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and such, which are not read
            closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as values,
            closing(load_workbook(BytesIO(content), read_only=True)) as formulas,
        ):
            both = zip(values.worksheets, formulas.worksheets, strict=True)
            visible = (pair for pair in both if pair[0].sheet_state == "visible")
            tabs = [Tab(sheet, source, known) for sheet, source in visible]
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("file", f"{name} is not an xlsx workbook, or is damaged: {error}") from error
    hidden = {"tabs"} if len(tabs) < len(values.worksheets) else set()
    with_stats = [tab for tab in tabs if tab.has_a_stat(known)]
    readings = []
    for tab in tabs:
        reading = Reading()
        # Beside a tab of characters, one without stats lists something else, such as weapons.
        if tab in with_stats or not with_stats:
            rows = list(tab.rows(f"{tab.title}, row" if tabs[1:] else "Row"))
            for place, cells in rows:
                require_no_secret(" ".join(cells), place)
            reading = read_table(rows, known, aligned=True)
        if not (reading.candidates or reading.skipped):
            reading = Reading((), (skipped(f"Tab {tab.title}", "no characters were found there"),))
        readings.append(reading)
        hidden |= tab.left_out
    # Everyone sees this, so it has no names and no count.
    left_out = tuple(skipped(f"Hidden {kind}", "left out") for kind in sorted(hidden))
    return joined([*readings, Reading((), left_out)])


class Tab:
    def __init__(self, values: Any, formulas: Any, known: Known) -> None:
        self.title = values.title
        self.left_out = set[str]()
        self._shown = Cells()
        unseen = Cells()
        with values._get_source() as xml:
            rows, columns, merged = _layout(xml)
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # a workbook may claim to be far larger than it is
        above: dict[int, tuple[int, Any]] = {}  # by column, a merged cell and its last row
        for row, both in enumerate(zip(values.iter_rows(), formulas.values, strict=True), 1):
            cells = dict(enumerate(zip(*both, strict=True), 1))
            above |= {n: (merged[n, row], cells[n]) for n in cells if (n, row) in merged}
            cells |= {n: cell for n, (last, cell) in above.items() if row <= last}
            for n in cells:
                text = _text(*cells[n])
                if not text:
                    continue
                hides = {"rows": row in rows, "columns": columns[n], "cells": _blanked(cells[n][0])}
                self.left_out.update([kind for kind in hides if hides[kind]][:1])
                (unseen if any(hides.values()) else self._shown)[row, n] = text
            if len(self._shown) + len(unseen) > 2 * MOST_CELLS:
                raise Refusal("limit", f"A tab has at most {2 * MOST_CELLS:,} filled cells.")
        top = Top(filled(self.rows("")), known)
        self._shown |= _hidden_field(self._shown, unseen, top, known)

    def has_a_stat(self, known: Known) -> bool:
        return any(known(text.partition(":")[0]).is_stat for text in self._shown.values())

    def rows(self, place: str) -> Iterator[Row]:
        columns = sorted({column for _, column in self._shown})
        for row, cells in groupby(sorted(self._shown), lambda at: at[0]):
            last = max(cells)[1]
            yield f"{place} {row}", [self._shown.get((row, n), "") for n in columns if n <= last]


def _hidden_field(
    shown: Cells, unseen: Cells, top: Top, known: Known
) -> Iterator[tuple[tuple[int, int], str]]:
    """To leave out the column or row labelled Hidden would publish its characters."""
    yield from (c for c in unseen.items() if re.fullmatch("(?i)hidden: *(y|yes|true|1)", c[1]))
    heads = [at for at, text in (shown | unseen).items() if unseen and known(text).is_hidden]
    for way, across in [(0, 1), (1, 0)] if top.runs_across or top.is_a_form else [(0, 1)]:
        lines = {at[way] for at in shown}
        labels = {at[way] for at, t in shown.items() if known(t).heads_names or known(t).is_number}
        fields = {at[across]: at for at in heads if at[way] in labels}
        for at, text in unseen.items():
            if at[across] in fields and at[way] in lines:
                answer = "no" if text.casefold() in ("no", "n", "0", "false", "-") else "yes"
                yield at, text if at == fields[at[across]] else answer


def _layout(xml: IO[bytes]) -> tuple[set[int], bytearray, dict[tuple[int, int], int]]:
    """Hidden rows and columns, and where merged cells end. openpyxl's quick reader lacks them."""
    rows = set[int]()
    columns = bytearray(MOST_COLUMNS + 1)
    merged = {}
    row = 0
    for _, element in iterparse(xml):
        tag = element.tag.rpartition("}")[2]
        given = element.attrib
        size = float(given.get("ht") or given.get("width") or given.get("defaultColWidth") or 1)
        hidden = given.get("hidden", "").strip().lower() in ("1", "true") or size < _LEAST
        if tag in ("sheetFormatPr", "col"):
            span = slice(int(given.get("min", 0)), int(given.get("max", MOST_COLUMNS)) + 1)
            columns[span] = bytes([hidden]) * len(columns[span])
        elif tag == "mergeCell":
            cells = CellRange(given["ref"])
            merged[cells.min_col, cells.min_row] = cells.max_row
        elif tag == "row":
            row = int(float(given.get("r", row + 1)))
            rows |= {row} if hidden else set()
        element.clear()
    return rows, columns, merged


def _blanked(cell: Any) -> bool:
    """By a number format such as ;;; whose parts are for positives, negatives, zero and text."""
    parts = re.sub(r'["\\ ]', "", cell.number_format or "General").split(";")
    return parts[3:] == [""] if isinstance(cell.value, str | bool) else not any(parts[:3])


def _text(cell: Any, formula: object) -> str:
    if cell.value is None:  # a formula that gives "" is typed as text; one never worked out is not
        return UNSAVED if formula is not None and cell.data_type == "n" else ""
    if isinstance(cell.value, bool):
        return "yes" if cell.value else "no"
    return str(cell.value).removesuffix(" 00:00:00")
