"""The operators and functions of a formula. None of them can fail."""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rollbook.books.own.formulas.numbers import Exact

_MOST_DIGITS = 12


def _divide(left: Exact, right: Exact) -> Exact:
    return Fraction(left, right) if right else 0


def _divide_down(left: Exact, right: Exact) -> Exact:
    return left // right if right else 0


def _remainder(left: Exact, right: Exact) -> Exact:
    return left % right if right else 0


def _nearest(value: Exact) -> Exact:
    return floor(value + Fraction(1, 2))


def _digit(value: Exact, place: Exact) -> Exact:
    if not 1 <= place <= _MOST_DIGITS:
        return 0
    unit: int = 10 ** (floor(place) - 1)
    return floor(max(value, -value)) // unit % 10


PRODUCTS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "*": operator.mul,
    "/": _divide,
    "//": _divide_down,
    "%": _remainder,
}
TESTS: dict[str, Callable[[Exact, Exact], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Function(NamedTuple):
    work_out: Callable[..., Exact]
    takes: range  # how many numbers
    example: str


FUNCTIONS = {
    "min": Function(min, range(2, 100), "min(HP, 5)"),
    "max": Function(max, range(2, 100), "max(1, margin)"),
    "abs": Function(abs, range(1, 2), "abs(margin)"),
    "floor": Function(floor, range(1, 2), "floor(roll / 2)"),
    "ceil": Function(ceil, range(1, 2), "ceil(roll / 2)"),
    "round": Function(_nearest, range(1, 2), "round(roll / 2)"),
    "digit": Function(_digit, range(2, 3), "digit(roll, 1)"),
}
