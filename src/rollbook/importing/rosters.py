"""Rosters: a table with a row for each character, or a column for each."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from rollbook.core.names import fold, tidy
from rollbook.core.readings import MOST_CELLS, MOST_CHARACTERS, MOST_COLUMNS, MOST_VALUES, UNSAVED
from rollbook.core.refusal import Refusal
from rollbook.core.vocabulary import GIVEN_NAMES, NOBODY, SURNAMES
from rollbook.importing.labels import sense
from rollbook.importing.markup import SheetLine
from rollbook.importing.numbers import is_blank, looks_numeric
from rollbook.importing.pairs import Pair, pairs_among, unpaired
from rollbook.importing.pieces import Piece
from rollbook.importing.tables import Row, Top, filled, name_column
from rollbook.importing.written import read_written


def read_roster(rows: Iterable[Row], *, aligned: bool = False) -> Iterator[list[Piece]]:
    """Nothing if it has no header. Rows are `aligned` if no stray comma could have moved a cell."""
    top = Top(rest := filled(rows))
    body = list(chain(top.rows, rest)) if top.is_a_form or any(top.header) else []
    if sum(sum(map(bool, cells)) for _, cells in body) > MOST_CELLS:
        raise Refusal("limit", f"A roster has at most {MOST_CELLS:,} filled cells. Split it up.")
    if any(cells[MOST_COLUMNS:] for _, cells in body):
        raise Refusal("limit", f"A roster has at most {MOST_COLUMNS:,} columns.")
    if top.is_a_form:
        texts = ((place, " | ".join(filter(None, cells))) for place, cells in body)
        yield from read_written([SheetLine(at, t) for at, text in texts for t in text.split("\n")])
        return
    yield from (skipped(place, " ".join(cells)) for place, cells in body[: top.at])
    body, corner = body[top.at :], name_column(top.header)
    if top.runs_across:
        yield from (skipped(at, " ".join(row[:corner])) for at, row in body if any(row[:corner]))
        across = (cells[corner:] for _, cells in body[: MOST_VALUES + 2])
        labels, *columns = map(list, zip_longest(*across, fillvalue=""))
        turned = enumerate([["Name", *labels[1:]], *columns], corner + 1)
        body = [(f"Column {number}", cells) for number, cells in turned if any(cells)]
    yield from _sheets(body, aligned)


def skipped(place: str, text: str) -> list[Piece]:
    return [Piece(place, tidy(text), "skipped")]


def _sheets(body: list[Row], aligned: bool) -> list[list[Piece]]:
    found, by_name, header, at = [], dict[str, list[Piece]](), list[str](), 0
    narrowest = min((len(cells) for _, cells in body[1:] if any(cells[1:])), default=0)
    for place, cells in body:
        name, lone = tidy("".join(cells[at : at + 1])), sum(map(bool, cells)) == 1
        wordy = not (lone or any(map(looks_numeric, cells)))
        if not header or (wordy and sense(name).is_name):
            header, at = [*map(tidy, cells)], name_column(cells)
            if sum(map(bool, header)) > MOST_VALUES:
                raise Refusal("limit", f"{place}: a sheet has at most {MOST_VALUES} values.")
        elif wordy and not name and cells is body[1][1] and (both := _joined(header, cells)):
            header = both
        elif not aligned and (any(cells[len(header) :]) or cells[max(narrowest, len(header)) :]):
            found += [skipped(f"{place}, which has more cells than the header", ", ".join(cells))]
        elif lone or is_blank(name) or name == UNSAVED or NOBODY.fullmatch(sense(name).bare):
            found += [skipped(place, " ".join(cells))]
        elif fold(name) in by_name and sense("".join(header[at + 1 : at + 2])).is_slot:
            by_name[fold(name)] += islice(_pieces(header, at, place, cells), 1, None)
        elif len(by_name) <= MOST_CHARACTERS:  # one more is enough to refuse the file
            found += [list(_pieces(header, at, place, cells))]
            by_name[fold(name)] = found[-1]
    # One number in a column shows what it is for, so a slip in it is not taken for a note.
    fields = [piece for sheet in found for piece in sheet if piece.role == "field"]
    rated = {piece.label for piece in fields if looks_numeric(piece.value)}
    for piece in fields:
        piece.role = "rated" if piece.label in rated else "field"
    return found


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """A header of two rows, with merged cells. Empty if the lower is only a row of hints."""
    halves, heads, group = list(zip_longest(upper, map(tidy, lower), fillvalue="")), [], ""
    for high, low in halves:
        group = high or group
        own = f"{group} ({low})" if sense(group).is_trait and sense(low).is_measure else low
        heads.append(high if sense(high).bare == "hidden" else own or high)
    return heads if any(low and (not high or sense(low).is_trait) for high, low in halves) else []


def _pieces(header: list[str], who: int, place: str, cells: list[str]) -> Iterator[Piece]:
    yield (name := Piece(place, cells[who], "name", "", tidy(cells[who]), column=header[who]))
    row = list(zip_longest(header[: len(cells)], cells, fillvalue=""))
    for at, (column, text) in enumerate(row):
        label = column.rstrip(": ").removeprefix("'")
        if at and sense(row[at - 1][0]).is_slot and sense(label).is_rating:
            label = tidy(row[at - 1][1])
        rated_next = any(sense(head).is_rating and cell for head, cell in row[at + 1 : at + 2])
        if sense(label).bare in SURNAMES and sense(name.column).bare in GIVEN_NAMES:
            name.value += "" if is_blank(text) else f" {text}"
        elif text and at != who and not (rated_next and sense(column).is_slot):
            listed = sense(label).is_section and pairs_among(text.replace("\n", ";"), listed=True)
            for own, value, part in listed or unpaired(Pair(label, text, text)):
                yield Piece(place, part, "field" if own else "text", own, value, column=column)
