"""The chances of each amount that a move takes from the sample sheets, or gives to them."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import Number
from rollbook.books.own.rules.odds import Ending
from rollbook.books.own.rules.sheet import value_of
from rollbook.books.own.rules.standing import Standing

_DIRECTIONS = {"loses": -1, "gains": 1}


class Amount(Struct, frozen=True):
    points: Number
    exactly: Fraction
    or_more: Fraction


class AmountOdds(Struct, frozen=True):
    heading: str  # such as "The target loses HP"
    amounts: list[Amount]


def amount_odds(
    rules: Rules, standing: Standing, name: str, endings: list[Ending]
) -> list[AmountOdds]:
    """How one pool or stat really ends up: one list if it can go down, and one if it can go up."""
    before = value_of(rules, standing, name)
    changes = defaultdict[Number, Fraction](Fraction)
    for ending in endings:
        after = value_of(rules, ending.standings[standing.name], name)
        changes[after - before] += ending.chance
    odds = []
    for verb, sign in _DIRECTIONS.items():
        chances = {abs(change): chance for change, chance in changes.items() if sign * change > 0}
        if chances:
            odds.append(AmountOdds(f"{standing.name} {verb} {name}", _amounts(chances)))
    return odds


def _amounts(chances: dict[Number, Fraction]) -> list[Amount]:
    amounts = []
    or_more = sum(chances.values(), Fraction(0))
    for points, chance in sorted(chances.items()):
        amounts.append(Amount(points if points % 1 else int(points), chance, or_more))
        or_more -= chance
    return amounts
