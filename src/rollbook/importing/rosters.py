"""Rosters: a table with a row for each character, or a column for each."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest

from rollbook.core.names import fold, tidy
from rollbook.core.refusal import Refusal
from rollbook.importing import labels
from rollbook.importing.drafts import MOST_VALUES, Draft, Item, Reading
from rollbook.importing.grids import cells_of
from rollbook.importing.labels import bare
from rollbook.importing.markup import Line, plain_lines
from rollbook.importing.numbers import is_blank, looks_numeric
from rollbook.importing.pairs import pairs_in
from rollbook.importing.pasted import labelled, read_pasted

Row = tuple[str, list[str]]
"""Its place, such as "Row 4", and its cells."""
Rows = Iterable[Row]

_HEADER_WITHIN = 30  # rows, not counting empty ones
_SUMMARY = re.compile(r"(?:(?:party|group|grand) )?(?:totals?|sum|averages?|avg|mean|median)")
_TELLING = labels.LISTS | {"age", "height", "species"}  # like a trait, never a character's name
_FIRST, _LAST = ("first name", "given name"), ("last name", "surname", "family name")
# A column that names a trait, for the next one to rate.
_SLOT = re.compile(r"(?:trait|stat|attribute|skill|technique|form|power)(?: ?#?\d+)?(?: name)?")


def tabulated(text: str, name: str) -> Rows | None:
    """The text as a table, under whichever separator gives it the widest header."""
    saved_as_one = name.casefold().endswith((".csv", ".tsv"))

    def width(separator: str) -> int:
        top: list[Row] = []
        with suppress(Refusal):  # it comes again when the rows are read
            top.extend(islice(_filled(_split(text, separator)), _HEADER_WITHIN))
        at = _header_in(top)
        if at is None or (_is_a_form(top, at) and not saved_as_one):
            return 0
        return sum(map(bool, top[at][1]))

    separator = max("\t;,|", key=width)
    if width(separator):
        return _split(text, separator)
    if saved_as_one:
        raise Refusal(
            "malformed", f"{name} has no header: a row with Name and the traits, above the rest."
        )
    return None


def drawn(lines: list[Line]) -> Rows | None:
    """Pasted text as a table, if it is one in BBCode, in HTML or lined up with spaces."""
    rows = [(line.place, cells_of(line.text)) for line in lines]
    at = _header_in(top := rows[:_HEADER_WITHIN])
    if at is None or _is_a_form(top, at):
        return None
    if not _count_traits([*top[at][1], *(cells[0] for _, cells in top[at:])]):
        return None
    for place, cells in rows[at:]:
        if len(cells) not in (1, len(top[at][1])):
            raise Refusal(
                "ambiguous", f"{place} has not one value for each column. Write - for none."
            )
    return rows


def _split(text: str, separator: str) -> Rows:
    # Strict, or a quote left open would swallow the rows after it. That also refuses a space
    # after a closing quote, which is harmless and so is taken out first.
    text = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text)
    # Nor is `"Red" Five` a quoted cell: an invisible character, tidied away later, guards it.
    text = re.sub(rf'(?<![^{separator}\n])(?="[^"{separator}\n]+" )', "\u2060", text)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    row = 0
    try:
        for row, cells in enumerate(reader, 1):
            yield f"Row {row}", cells
    except csv.Error as error:
        raise Refusal("malformed", f"Row {row + 1}: {error}. Is a quote left open?") from error


def _filled(rows: Rows) -> Iterator[Row]:
    for place, cells in rows:
        if any(character.isalnum() for cell in cells for character in cell):
            yield (
                place,
                [
                    "\n".join(map(tidy, cell.strip().replace("\0", "").split("\n"))).strip("*")
                    for cell in cells
                ],
            )


def _count_traits(cells: Iterable[str]) -> int:
    return sum(labels.is_trait(cell) or bare(cell) in _TELLING for cell in cells)


def _column(rows: list[Row], at: int) -> list[str]:
    return [cells[at] for _, cells in rows if cells[at:]]


def _header_in(top: list[Row]) -> int | None:
    """The first row with a Name; or else with traits beside or under a corner that lacks it."""
    for at, (_, cells) in enumerate(top):
        named = any(labels.is_name(cell) or bare(cell) in _FIRST for cell in cells)
        if named and sum(map(bool, cells)) > 1:
            return at
    for at, (_, cells) in enumerate(top):
        corner, below = _names_at(cells), top[at + 1 :]
        if sum(map(bool, cells)) < 2 or re.search(r"\d|:", "".join(cells)):
            continue
        beside = _count_traits(cells) > 1 and any(map(str.isalpha, "".join(_column(below, corner))))
        under = _count_traits(_column(below, corner)) > 1 and not any(
            map(labels.is_known, cells[corner + 1 :])
        )
        if (not cells[corner] or _SLOT.fullmatch(bare(cells[corner]))) and (beside or under):
            return at
    return None


def _names_at(header: list[str]) -> int:
    """Beside "Character", a plain "Name" is the player's."""
    named = [
        at for at, label in enumerate(header) if labels.is_name(label) or bare(label) in _FIRST
    ]
    corner = max(0, next((at for at, label in enumerate(header) if label), 0) - 1)
    return min(
        named,
        key=lambda at: ("char" not in bare(header[at]), "name" not in bare(header[at])),
        default=corner,
    )


def _runs_across(top: list[Row], at: int) -> bool:
    header = top[at][1]
    return _count_traits(_column(top[at + 1 :], _names_at(header))) > _count_traits(header)


def _names_a_sheet(rows: list[Row]) -> bool:
    fields = (
        labelled(line.text.strip()) for _, cells in rows for line in plain_lines(" ".join(cells))
    )
    return any(value and labels.is_name(label) for label, value in fields)


def _is_a_form(top: list[Row], at: int) -> bool:
    """Whether it is one character's sheet, which may have tables within it."""
    above = (name for _, cells in top[:at] for name, _ in pairs_in(" ".join(cells)))
    if _names_a_sheet(top[:at]) or _count_traits(above):
        return True
    header = top[at][1]
    corner, *rest = header[_names_at(header) :]
    rest = [cell for cell in rest if cell]
    if corner.endswith(":") and rest and not (rest[0].endswith(":") or labels.is_known(rest[0])):
        return True
    return _runs_across(top, at) and (len(rest) == 1 or any(map(labels.is_note, rest[1::2])))


def read_roster(rows: Rows, reading: Reading) -> bool:
    """False if it has no header."""
    filled = _filled(rows)
    top = list(islice(filled, _HEADER_WITHIN + 1))
    at = _header_in(top)
    if _names_a_sheet(top) if at is None else _is_a_form(top, at):
        lines = (
            Line(place, " | ".join(filter(None, cells))) for place, cells in chain(top, filled)
        )
        read_pasted(
            [line._replace(text=part) for line in lines for part in line.text.split("\n")], reading
        )
        return True
    if at is None:
        return False
    for place, cells in top[:at]:
        reading.skip(place, " ".join(cells))
    body: Iterator[Row] = chain(top[at:], filled)
    names_at = _names_at(top[at][1])
    if _runs_across(top, at):
        across = (cells[names_at:] for _, cells in islice(body, MOST_VALUES + 2))
        header, *columns = map(list, zip_longest(*across, fillvalue=""))
        turned = enumerate([["Name", *header[1:]], *columns], names_at + 1)
        body = ((f"Column {n}", cells) for n, cells in turned if any(cells))
    _read_body(body, reading)
    return True


def _read_body(body: Iterator[Row], reading: Reading) -> None:
    header: list[str] = []
    drafts: dict[str, Draft] = {}
    names_at, widths = 0, {}
    for place, cells in body:
        name = tidy("".join(cells[names_at : names_at + 1]))
        wordy = not any(map(looks_numeric, cells)) and sum(map(bool, cells)) > 1
        if not header or (wordy and labels.is_name(name)):
            header, names_at = [*map(tidy, cells)], _names_at(cells)
            if sum(map(bool, header)) > MOST_VALUES:
                raise Refusal("limit", f"{place}: a sheet has at most {MOST_VALUES} values.")
        elif wordy and not name and not drafts:  # the lower half of a header with merged cells
            header = [tidy(low) or high for high, low in zip_longest(header, cells, fillvalue="")]
        elif _is_no_character(name, cells):
            reading.skip(place, " ".join(cells))
        elif not name:
            raise Refusal("malformed", f"{place} has values but no name.")
        else:
            draft = _draft(header, names_at, place, cells)
            widths[len(cells) - len(header)] = place
            long_form = any(_SLOT.fullmatch(bare(label)) for label in header[names_at + 1 :][:1])
            if long_form and fold(draft.name) in drafts:
                for item in draft.items:
                    drafts[fold(draft.name)].add(item)
            else:
                reading.keep(draft)
                drafts[fold(draft.name)] = draft
    if len(widths) > 1 and max(widths) > 0:
        raise Refusal("malformed", f"{widths[max(widths)]} has more cells than the header.")
    _mark_numbers(list(drafts.values()))


def _mark_numbers(drafts: list[Draft]) -> None:
    """One number in a column shows what it is for, so a slip in it is not taken for a note."""
    items = [item for draft in drafts for item in draft.items]
    numeric = {item.label for item in items if looks_numeric(item.text)}
    numeric |= set(filter(labels.is_number, {item.label for item in items}))
    for draft in drafts:
        draft.items = [Item(i.label, i.text, i.place, i.label in numeric) for i in draft.items]


def _is_no_character(name: str, cells: list[str]) -> bool:
    """A heading, a footer, a comment, or a spare row with only its formulas' results."""
    spare = not name and all(fold(cell) in ("", "0", "no", "false") for cell in cells[1:])
    summary = _SUMMARY.fullmatch(bare(name or next(filter(None, cells), "")))
    return spare or bool(summary) or sum(map(bool, cells)) == 1 or name.startswith("# ")


def _draft(header: list[str], names_at: int, place: str, cells: list[str]) -> Draft:
    draft = Draft(cells[names_at], place)
    fields = list(zip_longest(header, cells, fillvalue=""))
    for at, (label, text) in enumerate(fields):
        if at == names_at or not text:
            continue
        if not label and at > names_at:
            raise Refusal("malformed", f'{place}: "{text[:80]}" is under no heading.')
        if not label or is_blank(text):
            continue
        if bare(label) in _LAST and bare(header[names_at]) in _FIRST:
            draft.name += f" {text}"
        elif at and _SLOT.fullmatch(bare(header[at - 1])) and labels.is_rating(label):
            if not cells[at - 1]:
                raise Refusal("malformed", f'{place}: "{text[:80]}" has no {header[at - 1]}.')
            draft.add(Item(tidy(cells[at - 1]), text, place))
        else:
            listed = labels.is_section(label) and pairs_in(text.replace("\n", ";"))
            for trait, value in listed or [(label.rstrip(": "), text)]:
                draft.add(Item(trait, value, place))
    return draft
