"""Parts of a sheet that are spread over several lines, rewritten as "label: value" lines."""

import re
from collections.abc import Iterable
from itertools import pairwise

from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.lines import cells_of, pairs_in
from rollbook.features.importing.markup import LONGEST_ROW, SheetLine
from rollbook.features.importing.numbers import is_blank, looks_numeric


def straightened(lines: list[SheetLine], known: Known) -> list[SheetLine]:
    """With each value that stands under its label put after it."""
    straight: list[SheetLine] = []
    stacked: list[int] = []  # where those are that had a line to themselves
    header = None
    for line, below in pairwise([*lines, SheetLine("", "")]):
        fields = _under(header, line, known) if header else []
        if header and fields:
            if looks_numeric(line.text.strip()) and len(fields) == 1:
                stacked.append(len(straight))
            is_ranked = _is_ranked(cells_of(header.text), known)
            row = line._replace(apart=header.apart, unsure=line.unsure or is_ranked)
            straight += [row._replace(text=text) for text in fields]
            is_a_table = is_ranked or len(fields) > 1 or "|" in fields[0]
            header = header._replace(apart=False) if is_a_table and not below.apart else None
        else:
            header = line if _under(line, below, known) else None
            straight.append(line._replace(used=header is not None))
    # A label or a number that is left over shows that the numbers may be above their labels.
    if stacked and any(_is_left_over(line, known) for line in straight):
        for at in stacked:
            straight[at] = straight[at]._replace(unsure=True)
    return straight


def _is_left_over(line: SheetLine, known: Known) -> bool:
    text = line.text.strip()
    if line.used or len(text) > LONGEST_ROW:
        return False
    return looks_numeric(text) or (known(text).is_number and not text.endswith(":"))


def _under(header: SheetLine, row: SheetLine, known: Known) -> list[str]:
    """The fields that a row makes with the labels above it, if it makes any."""
    if not 0 < len(row.text) < LONGEST_ROW or re.search(r"\d|:\s*\w", header.text):
        return []
    heads = cells_of(header.text.lstrip("# ").rstrip(": "))
    values = cells_of(row.text)
    words = re.findall(r"[^\s|-]+", header.text)
    if len(words) == 2 and all(known(word).is_list for word in words):
        is_entries = len(values) == 2 and not re.search(r"[\d:]|[-=#]{2}", row.text)
        return _fields(words, values) if is_entries else []
    if len(words) > 1 and all(known(word).is_number or known(word).is_slot for word in words):
        heads = words
        values = values if len(values) > 1 else re.split(r"\s+(?![\s(])", row.text.strip())
    if len(heads) == 1:
        return _fields(heads, [row.text.strip()]) if _answers(header, row, known) else []
    if len(heads) != len(values):
        return []
    if _is_ranked(heads, known):
        return _rank_and_cost(heads, values, known)
    if all(map(_is_a_number, values)):
        return _fields(heads, values)
    # A row with a label of its own, such as "Base", is one line, so that it comes after that label.
    if all(map(_is_a_number, values[1:])) and any(known(head).is_number for head in heads[1:]):
        return [f"{values[0]}: {' | '.join(_fields(heads[1:], values[1:]))}"]
    return []


def _is_ranked(heads: list[str], known: Known) -> bool:
    """Whether each row names a trait, and one of several columns rates it: "Power, Cost, Rank"."""
    if len(heads) < 3:
        return False
    first, *others = map(known, heads)
    has_one_rating = sum(head.is_rating for head in others) == 1
    has_stats = any(head.is_stat for head in others)
    return (first.is_slot or first.is_heading) and has_one_rating and not has_stats


def _rank_and_cost(heads: list[str], values: list[str], known: Known) -> list[str]:
    """Read a row that has just a name, a rank and a cost.

    Any other row gives nothing here, and each of its numbers is then offered as a reading.
    """
    name, *numbers = values
    if len(numbers) != 2 or not all(map(str.isdecimal, numbers)):
        return []
    by_head = dict(zip((known(head).bare for head in heads[1:]), numbers, strict=True))
    cost = by_head.pop("cost", None)
    if cost is None:
        return []
    (rank,) = by_head.values()
    return [f"{name}: {rank} (costs {cost})"]


def _answers(header: SheetLine, row: SheetLine, known: Known) -> bool:
    """Whether a line is the value of the one label above it."""
    if re.fullmatch(r"\s*[-–—] \d+", row.text):  # The dash may be a bullet or a minus sign.
        return False
    if looks_numeric(row.text.strip()):
        return True
    label = known(header.text.lstrip("# "))
    asks = header.text.endswith(":") or header.bold or header.text.startswith("#")
    if not (asks and (label.is_name or label.is_note or label.is_hidden)) or label.is_story:
        return False
    is_own_line = any(p.label or known(p.text).is_known for p in pairs_in(row.text, known))
    return not (is_own_line or row.apart or row.bold or re.match(r"\s*[-=#]", row.text))


def _is_a_number(cell: str) -> bool:
    return looks_numeric(cell) or is_blank(cell)


def _fields(heads: list[str], values: list[str]) -> list[str]:
    return [f"{head}: {value}" for head, value in zip(heads, values, strict=True)]


def unwrapped(lines: Iterable[SheetLine], known: Known) -> list[SheetLine]:
    """With each list that runs on to another line joined up."""
    joined: list[SheetLine] = []
    last = 0
    for line in lines:
        above = joined[last] if joined else None
        if above and _may_run_on(above, line, known):
            is_certain = above.text.endswith(",")
            if is_certain or "," in line.text or re.search(r"\d", line.text):
                above = above._replace(text=f"{above.text} {line.text.strip()}")
                line = line._replace(used=True)
            is_names = any(known(pair.label).is_list for pair in pairs_in(above.text, known))
            joined[last] = above._replace(unsure=above.unsure or (is_names and not is_certain))
        if not line.used:
            last = len(joined)
        joined.append(line)
    return joined


def _may_run_on(above: SheetLine, below: SheetLine, known: Known) -> bool:
    if "," not in above.text or len(above.text) > LONGEST_ROW or above.used:
        return False
    start = below.text.partition(",")[0].strip()
    if below.apart or below.used or below.bold or below.listed or re.search(r"[:=|#]|--", start):
        return False
    pairs = pairs_in(above.text, known)
    if not pairs or known(below.text).is_known:
        return False
    if known(pairs[-1].label).is_list:
        is_open = above.text.count("(") > above.text.count(")")
        return is_open or not (above.text.endswith((".", ")")) or re.search(r"\d", start))
    was_cut = not pairs[-1].label and not re.search(r"\d|\.$", pairs[-1].text)
    if not (was_cut and any(pair.is_rated for pair in pairs) and re.search(r"\d", start)):
        return False
    whole = pairs_in(f"{pairs[-1].text} {start}", known)[0]
    alone = pairs_in(start, known)[0]
    return whole.is_rated and (known(whole.label).is_number or not known(alone.label).is_known)
