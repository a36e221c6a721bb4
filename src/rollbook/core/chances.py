"""Exact chances, and how any chance is put into words."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Generic, TypeVar

from rollbook.core.report import Bar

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
        return Fraction(sum(n for outcome, n in self.ways.items() if holds(outcome)), self.total)

    def map(self, change: Callable[[T], U]) -> "Chances[U]":
        ways = Counter[U]()
        for outcome, count in self.ways.items():
            ways[change(outcome)] += count
        return Chances(ways)


def exact(chance: Fraction) -> str:
    """Such as "11/20". Decimal writes numbers of any length, which str() may refuse."""
    top, bottom = Decimal(chance.numerator), Decimal(chance.denominator)
    return str(top) if bottom == 1 else f"{top}/{bottom}"


def percent(chance: Fraction | float) -> str:
    """Only what is impossible is 0%, and only what is certain is 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def _how_often(chance: Fraction | float) -> str:
    """Such as "about 2 times in 3"."""
    rare = min(chance, 1 - chance)
    near = Fraction(1, round(1 / rare)) if rare < 0.1 else Fraction(rare).limit_denominator(10)
    if Fraction(rare).denominator <= 20:
        near = Fraction(rare)
    hedge = "" if near == rare else "about "
    top = near.numerator if chance == rare else near.denominator - near.numerator
    return f"{hedge}{top} time{'s' * (top != 1)} in {near.denominator}"


def likelihood(chance: Fraction | float) -> str:
    """Such as "55%, or 11 times in 20"."""
    return percent(chance) + (f", or {_how_often(chance)}" if 0.01 <= chance <= 0.99 else "")


def bar(label: str, chance: Fraction | float) -> Bar:
    return Bar(label, float(chance), percent(chance))
