"""The kinds of value that own rules put in a line."""

import re
from collections.abc import Iterable
from typing import Any

from rollbook.books.own.rules.file import Option
from rollbook.kit import (
    MINUS_SIGNS,
    RATING,
    Choice,
    Number,
    Pick,
    Refusal,
    SignDoubt,
    fold,
    pick,
)

LARGEST = 10**9
USUAL = -1  # stands for `none`, which gives a pool back the full value of the rules

_HALF = re.compile(rf"(?P<sign>[+{re.escape(MINUS_SIGNS)}]?) ?(?P<whole>\d{{1,9}})[.,]50?")
_MOST_PICKS = 11


def read_half(text: str) -> float | None:
    """Return the number if it ends in a half point, and otherwise None."""
    match = _HALF.fullmatch(text)
    if match is None:
        return None
    size = int(match["whole"]) + 0.5
    return size if match["sign"] in ("", "+") else -size


class Words(Choice):
    """One of the rules' own words, in their spelling. It may be shortened."""

    def __init__(self, words: Iterable[str]) -> None:
        words = tuple(words)
        super().__init__(*words, hint="|".join(words) if len(words) <= _MOST_PICKS else "WORD")

    def read(self, text: str) -> str:
        return pick(text, self.choices, "There is no choice")

    def picks(self, sheet: Any) -> list[Pick]:
        return [Pick(word, word) for word in self.choices]


class Points(Number):
    """A number, which may end in a half point if the rules have them."""

    def __init__(self, *, halves: bool, least: int = -LARGEST, hint: str = "N") -> None:
        super().__init__(hint, least, LARGEST)
        self.halves = halves

    def read(self, text: str) -> Any:
        half = read_half(text) if self.halves else None
        if half is None:
            return super().read(text)
        if self.least is not None and half < self.least:
            raise Refusal("malformed", f"{half} is too low: the least is {self.least}.")
        return half


class Full(Points):
    """A sheet's own full value for a pool, or `none`."""

    def __init__(self, *, halves: bool) -> None:
        super().__init__(halves=halves, least=0)

    def read(self, text: str) -> Any:
        return USUAL if fold(text) == "none" else super().read(text)

    def write(self, value: int) -> str:
        return "none" if value == USUAL else str(value)


class HalfRating(Points):
    """A trait's value, or `none`, where a stat may have a half point."""

    def __init__(self) -> None:
        super().__init__(halves=True)

    def read(self, text: str) -> Any:
        half = read_half(text)
        if half is None:
            return RATING.read(text)
        if text.startswith("+"):
            raise Refusal(
                "ambiguous", f"{text} could be a change. Give the whole value, or adjust."
            )
        return half

    def write(self, value: int) -> str:
        return RATING.write(value)


class Step(Points):
    """A step up or down, which needs its sign."""

    def __init__(self, *, halves: bool) -> None:
        super().__init__(halves=halves, hint="+N|-N")

    def sign_doubt(self, text: str) -> SignDoubt | None:
        if not text[:1].isdecimal() or not text.strip("0.,"):
            return None
        cause = f"{text} needs a sign, to say which way it goes."
        return SignDoubt(cause, {"To take away": f"-{text}", "To add": f"+{text}"})

    def write(self, value: int) -> str:
        return f"{value:+}"


class Declarable(Number):
    """A number that is declared with a roll. One that is 0 or 1 may be typed as no or yes."""

    def __init__(self, least: int, most: int) -> None:
        super().__init__("N", least, most)
        if most - least < _MOST_PICKS:
            self.choices = tuple(map(str, range(least, most + 1)))

    def read(self, text: str) -> int:
        return super().read({"yes": "1", "no": "0"}.get(fold(text), text))

    def picks(self, sheet: Any) -> list[Pick]:
        if self.choices == ("0", "1"):
            return [Pick("0", "no"), Pick("1", "yes")]
        return [Pick(choice, choice) for choice in self.choices]


def kind_of(option: Option) -> Words | Declarable:
    return Words(option.choices) if option.choices else Declarable(option.least, option.most)


def default_of(option: Option) -> int | str:
    if option.choices:
        return next(iter(option.choices))
    return option.least if option.default is None else option.default
