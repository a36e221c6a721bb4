"""Where a side's conditions and bonus count in a move."""

from collections.abc import Iterable
from typing import Literal

from rollbook.books.own.formulas.tree import Comparison, Constant, Modifier, Named, Node, walk

MODIFIER = "modifier"

Counts = Literal["in the roll", "where named", "nowhere"]


def names_modifier(formulas: Iterable[Node | None], *, of_target: bool) -> bool:
    return Modifier(MODIFIER, of_target) in walk(*formulas)


def wants_a_low_roll(test: Node | None) -> bool:
    """Whether a test asks that the roll be under something that is no plain number."""
    for node in walk(test):
        if not isinstance(node, Comparison) or len(node.tests) > 1:
            continue
        sign, other = node.tests[0]
        low, high = (node.first, other) if sign in ("<", "<=") else (other, node.first)
        is_under_against = low == Named("margin") and high == Constant(0)
        is_under_a_stat = low == Named("roll") and not isinstance(high, Constant)
        if sign not in ("==", "!=") and (is_under_against or is_under_a_stat):
            return True
    return False
