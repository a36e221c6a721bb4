"""A line cut into pieces, and what each is by its own shape, whatever stands around it."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from rollbook.core.names import LONGEST_NAME, tidy
from rollbook.importing.labels import LONGEST_ROW, Sense, sense
from rollbook.importing.markup import SheetLine
from rollbook.importing.numbers import looks_numeric
from rollbook.importing.pairs import MOST_WORDS, Pair, pairs_among, pairs_in

_MARKED = re.compile(r"([^\W\d_][^:=|]{0,60}?)\s*+(?::-\s|[:=|—]|\.\.|[-–]\s)[\s.:|>]*+")
_SPACED = re.compile(r"([^\W\d_][^:=|\d]{0,40}?)(?:\s\s|\t|(?<=[Nn]ame) is )\s*+(?![:=|–—-])")
# Where a field may start: after room or a mark, and before what could be a label.
_START = re.compile(r"(\s\s|[|;\s])\s*+(?=([^\W\d_][^:|,\d\t]{0,40}?)(?:(:|\.\.)|\s+[-+]?\d))")
_BANNER = re.compile(r"(#{1,6} |=+ |[-=#*+_.<]{2})[-=#*+_.<>|\[\]\s]*+(.*?)[-=#*+_.<>|\[\]\s]*")
# A "field" is a label and a value, "rated" is one that is meant as a number, and a "row" is a label
# before a list of numbers. A "trait" or a "note" is known to be one, and "blank" is layout.
Role = Literal[
    "name", "heading", "title", "text", "field", "rated", "row", "trait", "note", "blank", "skipped"
]


class Piece(Struct):
    place: str
    text: str
    role: Role = "text"
    label: str = ""  # for a name, whatever followed it
    value: str = ""
    pairs: list[Pair] = []
    under: str = ""  # the note or list that it is part of
    doubt: str = ""
    apart: bool = False  # whether a blank line or a rule is above it
    rule: str = ""  # how the line that is drawn around a title starts
    bold: bool = False
    column: str = ""

    @property
    def sense(self) -> Sense:
        return sense(self.label)


def pieces_of(lines: Iterable[SheetLine]) -> Iterator[Piece]:
    for place, text, apart, bold, used in lines:
        text = text.strip("| \t")
        banner = _BANNER.fullmatch(text) if len(text) <= LONGEST_ROW else None
        rule, text = banner.groups() if banner else ("", text)
        head, known = tidy(text).strip("[]: "), [sense(cell) for cell in cells_of(text)]
        whole = Piece(place, tidy(text), "title", head, apart=apart, rule=rule, bold=bold)
        side_by_side = known[1:] and not re.search(r"[:\d]", text) and not known[0].is_trait
        if used or (side_by_side and all(c.is_known or c.is_rating or c.is_measure for c in known)):
            whole.role, whole.label = "blank" if used else "heading", ""
        elif is_heading(head):
            whole.role = "heading"
        elif not rule or labelled(text)[1] or any(sense(p.label).is_trait for p in pairs_in(text)):
            parts = map(str.strip, _fields_of(text))
            yield from (_shaped(Piece(place, t, apart=apart, rule=rule, bold=bold)) for t in parts)
            continue
        yield whole


def cells_of(text: str) -> list[str]:
    if "|" not in text:
        return re.split(r"\s\s+|\t", text.strip())
    return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]


def labelled(text: str) -> tuple[str, str]:
    """A field's label and value, or two empty texts. A well-known label needs only room."""
    match = _SPACED.match(text[:LONGEST_ROW])
    match = match if match and sense(match[1]).is_known else _MARKED.match(text[:LONGEST_ROW])
    return (tidy(match[1]), text[match.end() :].strip(" \t,|")) if match else ("", "")


def _fields_of(text: str) -> Iterator[str]:
    start = 0
    for gap in _START.finditer(text) if len(text) <= LONGEST_ROW else ():
        before = re.sub(r"^([^:]*:.*)\s[-–—/]$", r"\1", text[start : gap.start()]).rstrip()
        if _starts_a_field(gap, before, text[gap.end() :]):
            yield before
            start = gap.end()
    yield text[start:]


def _starts_a_field(gap: re.Match[str], before: str, after: str) -> bool:
    (label, value), roomy, marked = labelled(before), gap[1] != " ", bool(gap[3])
    last, new, counted = sense(label), sense(gap[2]), bool(re.search(r"\d,?$", before))
    if not (value or (counted and before.lstrip()[:1].isalpha())):
        return False
    if last.is_story and not looks_numeric(value):
        return roomy and marked and new.is_known
    if (last.is_note or last.is_name) and (roomy or looks_numeric(value)) and pairs_in(after):
        return True
    if roomy:
        return marked or new.is_known
    if counted or before.endswith(","):
        return new.is_known and (marked or not (new.is_section or pairs_in(value)))
    # One space is room enough between well-known labels, as in "Name: Kira Age: 24".
    return gap[3] == ":" and last.is_known and (new.is_particular or new.is_stat)


def is_heading(text: str) -> bool:
    label = sense(text)
    if text.split()[MOST_WORDS:] or re.search(r"\d|:", label.bare) or labelled(text)[1]:
        return False
    section = label.is_section and not re.search("['’]s ", text)
    return section or label.is_list or label.is_other or label.is_story


def _shaped(piece: Piece) -> Piece:
    text, (first, _, rest) = piece.text, piece.text.partition(" ")
    piece.label, piece.value = _, value = labelled(text)
    label, numeric = piece.sense, looks_numeric(value)
    names = label.is_name or re.fullmatch("(character )?(sheet|application)", label.bare)
    if names and 0 < len(value) <= LONGEST_ROW:
        piece.role = "name"
    elif label.is_section and not numeric and (pairs := pairs_among(value, listed=True)):
        known = not label.is_note or any(sense(pair.label).is_trait for pair in pairs)
        piece.role, piece.pairs = ("rated", pairs) if known else ("field", [])
    elif (label.is_story and not numeric) or label.is_list or label.is_note:
        piece.role = "field"
    elif pairs := pairs_among(text, listed=False):
        row = value[:1].isalpha() and not numeric and _is_a_row(piece.label, value, pairs)
        piece.role, piece.pairs = ("row", pairs_in(value)) if row else ("rated", pairs)
    elif sense(first).is_particular and rest[:1].isdigit():
        piece.role, piece.label, piece.value = "field", first, rest
    elif value:
        piece.role = "field"
    elif len(text) <= LONGEST_NAME and not re.search(r"(?<![\w#-])\d", text):
        piece.role, piece.label = "blank" if label.is_known else "title", piece.label or text
    return piece


def _is_a_row(label: str, value: str, pairs: list[Pair]) -> bool:
    """As in "Sword: Reach 2, Edge 5", and unlike "Lore: Stars 2, Charm 3"."""
    later = (sense(pair.label) for pair in pairs[1:] if not pair.label.startswith(label))
    own = sense(label).is_family and all(each.is_trait for each in later)
    own = own or sense(label).is_trait or sense(pairs[0].label.split(": ")[-1]).is_style
    plain = pairs[0].label.startswith(label) and not re.search(r"\d", label)
    return not own and (plain or sum(sense(pair.label).is_stat for pair in pairs_in(value)) > 1)
