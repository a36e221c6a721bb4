"""Parts of a sheet that are spread over several lines, rewritten as "label: value" lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from rollbook.core.readings import UNREAD
from rollbook.importing.labels import LONGEST_ROW, sense
from rollbook.importing.markup import SheetLine
from rollbook.importing.numbers import is_blank, looks_numeric
from rollbook.importing.pairs import pairs_in
from rollbook.importing.pieces import cells_of, is_heading, labelled


def straightened(lines: list[SheetLine]) -> Iterator[SheetLine]:
    lists, fields, apart = list[str](), list[tuple[str, str]](), False
    for line, below in pairwise([*lines, SheetLine("", "")]):
        if lists and not re.search(r"[\d:]|[-=#]{2}", line.text):
            indented = line.text.lstrip("|").startswith(" " * 8)
            entries = zip_longest(lists[1:] if indented else lists, cells_of(line.text))
            fields = [(label or UNREAD, entry) for label, entry in entries if entry]
        if fields:
            yield from (SheetLine(line.place, f"{label}: {text}", apart) for label, text in fields)
            fields = []
        else:
            words = re.findall(r"\w+|[&/]", line.text)  # the headings of two lists, side by side?
            lists = words if len(words) == 2 and all(sense(w).is_list for w in words) else []
            fields, apart = _stacked(line.text, below.text), line.apart
            yield line._replace(used=bool(lists or fields))


def _stacked(above: str, below: str) -> list[tuple[str, str]]:
    """Labels, with their values on the next line."""
    bullet = re.fullmatch(r"\s*[-–—] \d+", below)  # or a minus sign
    if bullet or not 0 < len(below) < LONGEST_ROW or re.search(r"\d|:\s*\w", above):
        return []
    heads, values = cells_of(above.rstrip(":").lstrip("# ")), cells_of(below)
    if all(sense(word).is_trait for word in above.split()) and below.split()[1:]:
        heads, values = above.split(), re.split(r"\s+(?![\s(])", below.strip())
    if len(heads) == 1:
        head = sense(heads[0])
        worded = (head.is_name or head.is_note) and not is_heading(heads[0])
        worded &= not (re.search("[:+]", below) or sense(below.split()[0]).is_known)
        return [(heads[0], below.strip())] if worded or looks_numeric(below.strip()) else []
    if not all(looks_numeric(value) or is_blank(value) for value in values):
        return []
    even = len(heads) == len(values)
    return list(zip(heads, values, strict=True)) if even else [(UNREAD, f"{above} / {below}")]


def unwrapped(lines: Iterable[SheetLine]) -> list[SheetLine]:
    """With each list that runs on to another line joined up."""
    joined, last = list[SheetLine](), 0
    for line in lines:
        if joined and not line.apart and not line.used and _runs_on(joined[last].text, line.text):
            joined[last] = joined[last]._replace(text=f"{joined[last].text} {line.text.strip()}")
            line = line._replace(used=True)
        else:
            last = len(joined)
        joined.append(line)
    return joined


def _runs_on(above: str, below: str) -> bool:
    (label, value), (before, _, end) = labelled(above.strip()), above.rpartition(",")
    start = below.partition(",")[0].strip()
    if not before or len(above) > LONGEST_ROW or re.search(r"[:=|#]|--|\s\s|[!?]$", start):
        return False
    if sense(label).is_list:
        whole = end.endswith((".", ")")) or len(f"{end} {start}".split()) > 3
        return not (whole or re.search(r"\d", start) or is_heading(start))
    rated = pairs_in(value.rpartition(",")[0] if sense(label).is_section else before)
    if not rated or not end.strip() or re.search(r"\d|\.$", end):
        return False
    known = sense(end).is_trait or any(sense(pair.label).is_known for pair in pairs_in(start))
    return start[:1].isdigit() or (not known and len(pairs_in(f"{end} {start}")) == 1)
