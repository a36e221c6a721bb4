"""The form in which a search and a post are compared, and the excerpt that shows a match."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from rollbook.core.names import QUOTES, fold, tidy
from rollbook.features.search.model import Excerpt

AROUND = 120  # characters that an excerpt shows on either side of what was found

_PHRASE_OR_WORD = re.compile(rf"[{QUOTES}]([^{QUOTES}]*)[{QUOTES}]|([^ {QUOTES}]+)")
# Only European accents are dropped. In Japanese or Hindi, a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_EMPHASIS = "*_"  # a reader does not see these, and so leaves them out of a phrase


def searchable(text: str) -> str:
    """The text without its case, accents and emphasis, and with plain quotes and dashes."""
    return "".join(map(_searchable_character, tidy(text)))


@lru_cache(maxsize=8192)
def _searchable_character(character: str) -> str:
    if character == " ":
        return character
    if character in _EMPHASIS:
        return ""
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFD", fold(character)))
    return unicodedata.normalize("NFC", unaccented).translate(_PLAIN_LETTERS)


def terms_of(typed: str) -> list[str]:
    """The quoted phrases and the other words of a search, each once and in searchable form."""
    pieces = _PHRASE_OR_WORD.findall(tidy(typed))
    terms = [searchable(phrase or word) for phrase, word in pieces]
    return list(dict.fromkeys(term for term in terms if term.strip()))


def excerpt_of(passages: Sequence[str], terms: Sequence[str]) -> Excerpt:
    """Where the first term that any passage has is found, or else how the first passage starts."""
    searched = [(tidy(passage), searchable(passage)) for passage in passages]
    for term in terms:
        for text, plain in searched:
            if term in plain:
                start, end = _place_in(text, plain.index(term), len(term))
                return _excerpt(text, start, end)
    return _excerpt(tidy(passages[0]), 0, 0)


def _place_in(text: str, start: int, length: int) -> tuple[int, int]:
    """Where a stretch of a text's searchable form starts and ends in the text itself.

    The two can differ in length, as "ß" and "ss" do.
    """
    ends = list(accumulate(map(len, map(_searchable_character, text))))
    first = bisect_right(ends, start)
    last = bisect_left(ends, start + length)
    return first, last + 1


def _excerpt(text: str, start: int, end: int) -> Excerpt:
    before = text[:start]
    if len(before) > AROUND:
        before = f"…{before[-AROUND:]}"
    after = text[end:]
    if len(after) > AROUND:
        after = f"{after[:AROUND]}…"
    return Excerpt(before, text[start:end], after)
