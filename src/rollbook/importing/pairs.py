"""Traits as they are written along a line: "Str 3, Dex: +2, Luck..... 6"."""

import re
from typing import NamedTuple

from rollbook.core.names import tidy
from rollbook.importing.labels import LONGEST_ROW, sense
from rollbook.importing.numbers import FIGURE, RANK, REMARK, SECOND, SIGN

MOST_WORDS = 5  # in a trait's name
_PAIR = re.compile(
    r"(?:[\s,;|/&:]|[-–—]\s|and\s)*+(?P<label>[^\W\d_]"
    r"(?:\([^()]*\)|\B\d|(?<!:)(?!\s\s+\w|\t\w)[^,;|\d(]|(?<=:)\s++|(?<=:)[^\W\d]){0,80}?)"
    r"(?:\s*+(?P<mark>:-\s|[:=|]|\.{2,}|(?<=\D)\.(?=\d)|[-_]{2,}|[-–]\s|—)[\s.:|>]*+|\s++|(?=[+(\[]))"
    rf"(?:[(\[]{RANK}?(?P<bracketed>{FIGURE})[)\]]:?"
    rf"|{RANK}?(?P<value>{SIGN}? ?{FIGURE}(?:{SECOND})*+(?:{REMARK})?))"
    r"(?=[\s,;|]|/[^\W\d_]|\.?$)(?!\s*:)"
)
_NUMBER_FIRST = re.compile(rf"[\s,;|]*+(?P<value>{SIGN}?\d++)\s++(?P<label>[^\W\d_][^\d:,;|+]*+)")
_SLOT = re.compile(r"\b(\w++) #?(?:\d+|[IVX]+) ?[-–—:]\s*(?=[^\W\d_])")  # "Skill 2: Sneak 3"
_PROSE = re.compile(
    r"(?i)\b(?:am|is|was|are|were|has|had|have|he|she|they|my|his|her|with|when|if|vs|against)\b"
    r"|\b(?:at|in|on|to|by|of|for|since|the|aged)$|\bon \w{3}\b|^(?:to|i|in|on|at|for|per) "
)
# Between two things on a line, outside brackets: a mark, or a capital after a figure.
_GAP = re.compile(
    r"(?:[;|]|(?<!\d),|,(?!\d)|(?:(?<=[\d)%?])|(?<=\d\w)|(?<!:)\s)\s++(?=[A-Z]))(?![^()]*\))"
)


class Pair(NamedTuple):
    label: str  # empty for a part of the line that is no trait
    value: str
    text: str


def pairs_in(text: str) -> list[Pair]:
    """Each trait and its value, if the text is nothing but traits."""
    pairs, at, text = [], 0, text.strip(" \t,;|.") if len(text) <= LONGEST_ROW else ""
    text = _SLOT.sub(lambda slot: "" if sense(slot[1]).is_slot else slot[0], text)
    turned = _NUMBER_FIRST.match(text)
    while at < len(text):
        if (pair := (_NUMBER_FIRST if turned else _PAIR).match(text, at)) is None:
            return []
        label, parts = tidy(pair["label"]).strip(" .:"), pair.groupdict()
        value = tidy(parts.get("bracketed") or pair["value"])
        first, _, rest = label.partition(" ")
        label = rest if rest[:1].isupper() and sense(first).lists_traits else label  # a heading
        unmarked = not parts.get("mark") and value[0].isdigit()
        wordy = (label[0].islower() and not text[0].islower()) or _PROSE.search(label)
        prose = (wordy or unmarked) if turned else (wordy and unmarked)
        if label.split()[MOST_WORDS:] or (prose and not sense(label).is_trait):
            return []
        pairs += unpaired(Pair(label, value, pair[0].strip(" \t,;|/&")))
        at = pair.end()
    return pairs


def pairs_among(text: str, *, listed: bool) -> list[Pair]:
    """As `pairs_in`, where one odd part does not spoil the rest of what is plainly a list."""
    if (whole := pairs_in(text)) or len(text) > LONGEST_ROW or not text[:1].isalpha():
        return whole
    parts = filter(None, map(str.strip, _GAP.split(text)))
    pairs = [pair for part in parts for pair in pairs_in(part) or [Pair("", "", part)]]
    good = [sense(pair.label).is_trait for pair in pairs if pair.label]
    return pairs if good and (listed or good[1:] or any(good)) else []


def unpaired(pair: Pair) -> list[Pair]:
    """Two for "Str/Dex: 3/1", though not for "HP/Max" or "Craft/Wood: 2"."""
    names, values = pair.label.split("/"), pair.value.split("/")
    if len(names) != len(values) or (names[1:] and any(sense(n).is_measure for n in names)):
        return [pair]
    return [Pair(tidy(a), b.strip(), pair.text) for a, b in zip(names, values, strict=True)]
