"""Rosters: a table with a row for each character, or a column for each.

A table ends at a row that has words where its numbers belong, and what stands beyond an empty
column is only offered. Either may be the start of a table of ships or of gear.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.names import fold, tidy
from rollbook.core.records import MOST_VALUES
from rollbook.core.refusal import Refusal
from rollbook.features.importing.known_labels import GIVEN_NAMES, SURNAMES, Known
from rollbook.features.importing.lines import Pair, pairs_in, unpaired
from rollbook.features.importing.markup import SheetLine
from rollbook.features.importing.meanings import once_only, read_pair
from rollbook.features.importing.numbers import is_blank, looks_numeric
from rollbook.features.importing.readings import (
    MOST_CELLS,
    MOST_CHARACTERS,
    MOST_COLUMNS,
    UNSAVED,
    Candidate,
    Field,
    Meaning,
    Reading,
)
from rollbook.features.importing.tables import Row, Top, filled, name_column
from rollbook.features.importing.text_sheets import read_written

# In a roster's column of names, these are no character.
_NOBODY = re.compile(
    r"(?:(?:party|group|grand) )?(?:(?:sub-?)?totals?|sum|averages?|avg|mean|median|example)"
    r"|(?:party|group) (?:best|worst|highest|lowest)|(?:max|min)(?:imum| allowed| value)"
    r"|(?:gm )?(?:note|remark|comment)s?|description|explanation|source|cost|formula"
    r"|template|points \w+|(?:gm|notes?|key): .*|#.*|vacant|\W*"
)


class _Table(Struct):
    """A header and the rows under it. A file may have several."""

    header: list[str]
    rows: list[Row] = []


class _Columns(Struct, frozen=True):
    header: list[str]
    names: int  # the one that has them
    rated: set[int]  # those that have a number in some row
    edge: int  # the first empty one after the names


def read_table(rows: Iterable[Row], known: Known, *, aligned: bool = False) -> Reading:
    """Nothing if it has no header. Rows are `aligned` if no stray comma could have moved a cell."""
    rest = filled(rows)
    top = Top(rest, known)
    if not (top.is_a_form or any(top.header)):
        return Reading()
    body = list(chain(top.rows, rest))
    if sum(sum(map(bool, cells)) for _, cells in body) > MOST_CELLS:
        raise Refusal("limit", f"A roster has at most {MOST_CELLS:,} filled cells. Split it up.")
    if any(cells[MOST_COLUMNS:] for _, cells in body):
        raise Refusal("limit", f"A roster has at most {MOST_COLUMNS:,} columns.")
    if top.is_a_form:
        return Reading(tuple(read_written(list(_as_lines(body)), known)))
    left_out = [skipped(place, " ".join(cells)) for place, cells in body[: top.at]]
    body = body[top.at :]
    if top.runs_across:
        corner = name_column(top.header, known)
        left_out += [skipped(at, " ".join(row[:corner])) for at, row in body if any(row[:corner])]
        body = _turned(body, corner, known)
    return joined([Reading((), tuple(left_out)), _Roster(known, aligned).read(body)])


def skipped(place: str, text: str) -> Field:
    return Field(place, tidy(text))


def joined(readings: list[Reading]) -> Reading:
    candidates = (candidate for reading in readings for candidate in reading.candidates)
    left_out = (field for reading in readings for field in reading.skipped)
    return Reading(tuple(candidates), tuple(left_out))


def _as_lines(body: list[Row]) -> Iterator[SheetLine]:
    is_apart = False
    for place, cells in _with_gaps(body):
        for text in " | ".join(filter(None, cells)).split("\n") if cells else ():
            yield SheetLine(place, text, apart=is_apart)
        is_apart = not cells


def _with_gaps(body: list[Row]) -> Iterator[Row]:
    """With an empty row wherever the numbers of the rows show that there were some."""
    yield from body[:1]
    for above, row in pairwise(body):
        if _row_number(row) > _row_number(above) + 1:
            yield "", []
        yield row


def _row_number(row: Row) -> int:
    place, _ = row
    number = re.search(r"\d+$", place)
    return int(number[0]) if number else 0


def _turned(body: list[Row], corner: int, known: Known) -> list[Row]:
    across = (cells[corner:] for _, cells in _with_gaps(body[: MOST_VALUES + 2]))
    labels, *columns = map(list, zip_longest(*across, fillvalue=""))
    if not known(labels[0]).heads_names:
        labels[0] = ""
    numbered = enumerate([labels, *columns], corner + 1)
    return [(f"Column {number}", cells) for number, cells in numbered if any(cells)]


class _Roster:
    def __init__(self, known: Known, aligned: bool) -> None:
        self._known = known
        self._aligned = aligned
        self._sheets: list[list[Field]] = []
        self._by_name: dict[str, list[Field]] = {}
        self._skipped: list[Field] = []
        self._narrowest = 0

    def read(self, body: list[Row]) -> Reading:
        self._narrowest = min((len(cells) for _, cells in body[1:] if any(cells[1:])), default=0)
        tables = self._tables(body)
        any_has_stats = any(map(self._has_stats, tables))
        for table in tables:
            # Beside a table of characters, one without stats lists something else.
            if any_has_stats and not self._has_stats(table):
                self._skipped += [skipped(place, " ".join(cells)) for place, cells in table.rows]
            else:
                self._read_table(table)
        candidates = (Candidate(tuple(once_only(each, self._known))) for each in self._sheets)
        return Reading(tuple(candidates), tuple(self._skipped))

    def _has_stats(self, table: _Table) -> bool:
        return any(self._known(label).is_stat for label in table.header)

    def _tables(self, body: list[Row]) -> list[_Table]:
        tables: list[_Table] = []
        names = 0
        for number, (place, cells) in enumerate(body):
            name = _cell(cells, names)
            is_words = sum(map(bool, cells)) > 1 and not any(map(looks_numeric, cells))
            if not tables or (is_words and self._known(name).is_name):
                if sum(map(bool, cells)) > MOST_VALUES:
                    raise Refusal("limit", f"{place}: a sheet has at most {MOST_VALUES} values.")
                tables.append(_Table([tidy(cell) for cell in cells]))
                names = name_column(cells, self._known)
                continue
            may_be_header = number == 1 and is_words and not name
            header = self._two_rows(tables[0].header, cells) if may_be_header else []
            if header:
                tables[0].header = header
            else:
                tables[-1].rows.append((place, cells))
        return tables

    def _two_rows(self, upper: list[str], lower: list[str]) -> list[str]:
        """A header of two rows, with merged cells. Empty if the lower is only a row of hints."""
        known = self._known
        halves = list(zip_longest(upper, map(tidy, lower), fillvalue=""))
        if not any(low and (not high or known(low).is_number) for high, low in halves):
            return []
        heads = []
        group = ""
        for high, low in halves:
            group = high or group
            if known(high).is_hidden or not low:
                heads.append(high)
            elif known(group).is_heading or known(low).is_stat or not group:
                heads.append(low)
            else:
                heads.append(f"{group} ({low})")
        return heads

    def _read_table(self, table: _Table) -> None:
        header = table.header
        names = name_column(header, self._known)
        has_a_row_a_trait = self._known(_cell(header, names + 1)).is_slot
        # One number in a column shows what it is for, so a slip in it is not taken for a note.
        rated = {at for _, row in table.rows for at, cell in enumerate(row) if looks_numeric(cell)}
        columns = _Columns(header, names, rated, _edge(table, names))
        for place, cells in self._own_rows(table, columns):
            name = tidy(_cell(cells, names))
            if self._is_too_long(cells, header):
                place = f"{place}, which has more cells than the header"
                self._skipped.append(skipped(place, ", ".join(cells)))
            elif self._is_nobody(name, cells):
                self._skipped.append(skipped(place, " ".join(cells)))
            elif has_a_row_a_trait and fold(name) in self._by_name:
                self._by_name[fold(name)] += self._fields(place, cells, columns)
            elif len(self._sheets) <= MOST_CHARACTERS:  # One more is enough to refuse the file.
                sheet = [self._name(place, header, cells, names)]
                sheet += self._fields(place, cells, columns)
                self._sheets.append(sheet)
                self._by_name[fold(name)] = sheet

    def _own_rows(self, table: _Table, columns: _Columns) -> Iterator[Row]:
        """Those down to the header of another table. The rest are skipped."""
        numbered = [
            at
            for at in columns.rated
            if at < columns.edge and self._known(_cell(table.header, at)).is_number
        ]
        has_begun = False
        has_ended = False
        follows_a_gap = False
        for place, cells in _with_gaps(table.rows):
            is_a_header = _is_another_header(cells, numbered, follows_a_gap=follows_a_gap)
            follows_a_gap = sum(map(bool, cells)) <= 1
            if not cells:
                continue
            if is_a_header or has_ended:
                has_ended = has_begun  # Right under the header, it is only a row of hints.
                where = f"{place}, which may belong to another table"
                self._skipped.append(skipped(where, " ".join(cells)))
            else:
                has_begun = True
                yield place, cells

    def _is_too_long(self, cells: list[str], header: list[str]) -> bool:
        if self._aligned:
            return False
        return any(cells[len(header) :]) or len(cells) > max(self._narrowest, len(header))

    def _is_nobody(self, name: str, cells: list[str]) -> bool:
        """A cell that is alone in its row is the heading of a group, or a footnote."""
        if sum(map(bool, cells)) == 1 or is_blank(name) or name == UNSAVED:
            return True
        return bool(_NOBODY.fullmatch(self._known(name).bare or fold(name).strip("()")))

    def _name(self, place: str, header: list[str], cells: list[str], names: int) -> Field:
        words = [cells[names]]
        words += [
            cell
            for at, cell in enumerate(cells)
            if self._is_surname(header, at, names) and not is_blank(cell)
        ]
        meaning = Meaning("name", "", tidy(" ".join(words)))
        field = Field(place, cells[names], meaning, column=header[names] or "Name")
        is_sure = self._known(header[names]).heads_names
        return field if is_sure else replace(field.unsure(), block="Names")

    def _is_surname(self, header: list[str], at: int, names: int) -> bool:
        has_given_names = self._known(header[names]).bare in GIVEN_NAMES
        return has_given_names and self._known(_cell(header, at)).bare in SURNAMES

    def _fields(self, place: str, cells: list[str], columns: _Columns) -> Iterator[Field]:
        header = columns.header
        names = columns.names
        for at, text in enumerate(cells):
            names_a_trait = self._is_rating_of_slot(header, at + 1) and _cell(cells, at + 1)
            if not text or at == names or names_a_trait or self._is_surname(header, at, names):
                continue
            column = _cell(header, at)
            label = column.rstrip(": ").removeprefix("'")
            if self._is_rating_of_slot(header, at) and cells[at - 1]:
                label = tidy(cells[at - 1])
            for pair in self._pairs(Pair(text, label, text, is_rated=at in columns.rated)):
                field = Field(place, pair.text, column=column, block=column)
                is_clear = pair.is_clear and at < columns.edge
                yield from read_pair(field, replace(pair, is_clear=is_clear), self._known)

    def _is_rating_of_slot(self, header: list[str], at: int) -> bool:
        """As "Bonus" is, after a column "Skill"."""
        is_after_slot = at > 0 and self._known(_cell(header, at - 1)).is_slot
        return is_after_slot and self._known(_cell(header, at)).is_rating

    def _pairs(self, cell: Pair) -> list[Pair]:
        """A cell under a heading such as Skills may list several traits."""
        if self._known(cell.label).is_heading or self._known(cell.label).is_slot:
            lines = cell.value.split("\n")
            pairs = [pair for line in lines for pair in pairs_in(line, self._known)]
            if any(pair.is_rated for pair in pairs):
                return pairs
        return unpaired(cell, self._known)


def _edge(table: _Table, names: int) -> int:
    rows = [table.header, *(cells for _, cells in table.rows)]
    used = {at for cells in rows for at, cell in enumerate(cells) if cell}
    return next(at for at in count(names + 1) if at not in used)


def _is_another_header(cells: list[str], numbered: list[int], *, follows_a_gap: bool) -> bool:
    """Whether it has only words where numbers belong. Within a table, one word is a slip."""
    texts = {_cell(cells, at) for at in numbered if not is_blank(_cell(cells, at))}
    if any(looks_numeric(text) or not text[0].isalpha() for text in texts):
        return False
    return len(texts) >= (1 if follows_a_gap else 2)


def _cell(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""
