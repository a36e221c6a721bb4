"""Reading the lists of words that labels are known by."""

from functools import cache


@cache
def word_set(text: str) -> frozenset[str]:
    return frozenset(label.strip() for label in text.split(",") if label.strip())
