"""Formulas are worked out exactly, in whole numbers and fractions, and within bounds."""

from fractions import Fraction
from math import floor

Exact = int | Fraction
LARGEST = 10**9


def exact(number: int | float) -> Exact:
    """A number of a file or a sheet, as it was written: 0.1 is one tenth."""
    if isinstance(number, int):
        return number
    return bounded(Fraction(repr(number)))


def plain(value: Exact) -> int | float:
    """A value as a sheet or a report holds it."""
    if value.denominator == 1:
        return value.numerator
    return float(value)


def bounded(value: Exact) -> Exact:
    """The nearest value that is neither too large nor too fine to keep working with."""
    if value > LARGEST:
        return LARGEST
    if value < -LARGEST:
        return -LARGEST
    if isinstance(value, int):
        return value
    value = value.limit_denominator(LARGEST)
    return value.numerator if value.denominator == 1 else value


def rounded_down(value: Exact, halves: bool) -> Exact:
    """Round down to a whole point, or to a half."""
    if isinstance(value, int):
        return value
    if halves:
        return bounded(Fraction(floor(2 * value), 2))
    return floor(value)


def are_plain(values: list[Exact]) -> bool:
    """Whether they are all whole and within bounds, so that nothing would round or limit them."""
    return set(map(type, values)) == {int} and min(values) >= -LARGEST and max(values) <= LARGEST
