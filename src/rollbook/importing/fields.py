"""A line of a sheet as its fields, each a label and a value: "Name: Kira   Age: 24"."""

import re
from collections.abc import Iterator

from rollbook.core.names import tidy
from rollbook.importing.labels import LONGEST_ROW, sense
from rollbook.importing.numbers import looks_numeric
from rollbook.importing.pairs import pairs_in

_MARKED = re.compile(r"([^\W\d_][^:=|]{0,60}?)\s*+(?::-\s|[:=|—]|\.\.|[-–]\s)[\s.:|>]*+")
_SPACED = re.compile(r"([^\W\d_][^:=|\d]{0,40}?)(?:\s\s|\t|(?<=[Nn]ame) is )\s*+(?![:=|–—-])")
# Where a field may start: after room or a mark, and before what could be a label.
_START = re.compile(r"(\s\s|[|;\s])\s*+(?=([^\W\d_][^:|,\d\t]{0,40}?)(?:(:|\.\.)|\s+[-+]?\d))")


def cells_of(text: str) -> list[str]:
    if "|" not in text:
        return re.split(r"\s\s+|\t", text.strip())
    return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]


def labelled(text: str) -> tuple[str, str]:
    """A field's label and value, or two empty texts. A well-known label needs only room."""
    match = _SPACED.match(text[:LONGEST_ROW])
    match = match if match and sense(match[1]).is_known else _MARKED.match(text[:LONGEST_ROW])
    return (tidy(match[1]), text[match.end() :].strip(" \t,|")) if match else ("", "")


def fields_of(text: str) -> Iterator[str]:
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
