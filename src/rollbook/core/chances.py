"""Exact chances, and how any chance is put into words."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Generic, TypeVar

from rollbook.core.report import Bar
from rollbook.core.wording import counted

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

D20 = range(1, 21)


class Chances(Generic[T]):
    """Outcomes, with the number of equally likely ways in which each comes about."""

    def __init__(self, ways: Iterable[T] | Mapping[T, int]) -> None:
        self.ways = Counter[T](ways)
        self.total = self.ways.total()

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self.ways[outcome], self.total)

    def that(self, holds: Callable[[T], object]) -> Fraction:
        """Return the chance of an outcome for which `holds` is true."""
        ways = sum(count for outcome, count in self.ways.items() if holds(outcome))
        return Fraction(ways, self.total)

    def map(self, change: Callable[[T], U]) -> "Chances[U]":
        """Return the chances of what `change` makes of each outcome."""
        ways = Counter[U]()
        for outcome, count in self.ways.items():
            ways[change(outcome)] += count
        return Chances(ways)


def exact(chance: Fraction) -> str:
    """Write a chance as a fraction, such as "11/20"."""
    # Decimal writes numbers of any length, which str() may refuse.
    top = Decimal(chance.numerator)
    bottom = Decimal(chance.denominator)
    return str(top) if bottom == 1 else f"{top}/{bottom}"


def percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage. Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def _how_often(chance: Fraction | float) -> str:
    """Write a chance in words, such as "about 2 times in 3"."""
    rarer = min(chance, 1 - chance)  # the chance that it happens, or that it does not
    simple = _simple_fraction_near(rarer)
    times = simple.numerator if chance == rarer else simple.denominator - simple.numerator
    words = f"{counted(times, 'time')} in {simple.denominator}"
    return words if simple == rarer else f"about {words}"


def _simple_fraction_near(chance: Fraction | float) -> Fraction:
    if Fraction(chance).denominator <= 20:
        return Fraction(chance)
    if chance < 0.1:
        return Fraction(1, round(1 / chance))
    return Fraction(chance).limit_denominator(10)


def likelihood(chance: Fraction | float) -> str:
    """Write a chance for a sentence, such as "55%, or 11 times in 20"."""
    if 0.01 <= chance <= 0.99:
        return f"{percent(chance)}, or {_how_often(chance)}"
    return percent(chance)


def bar(label: str, chance: Fraction | float) -> Bar:
    """Return the row of a chart that shows this chance."""
    return Bar(label, float(chance), percent(chance))
