"""The ways in which like dice can fall.

A list of ways is a polynomial: item n counts the ways to roll n above the lowest total.
"""

from itertools import accumulate
from math import comb


def add_die(ways: list[int], sides: int) -> list[int]:
    """The ways after one more die is added.

    Each new total is a window of the old ones, so running sums find them all in one pass.
    """
    running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [high - low for low, high in zip(running, running[sides:], strict=False)]


def keep_highest(dice: int, sides: int, keep: int) -> list[int]:
    """The ways for the sum of the highest dice.

    Rolls are counted by their lowest kept face, and by how many dice are above it.
    """
    ways = [0] * (keep * (sides - 1) + 1)
    for below in range(sides):
        sums_above = [1]
        for above in range(keep):
            rest = dice - above
            orders = comb(dice, above) * sum(
                comb(rest, equal) * below ** (rest - equal)
                for equal in range(keep - above, rest + 1)
            )
            for place, count in enumerate(sums_above, keep * below + above):
                ways[place] += orders * count
            if below == sides - 1:
                break
            sums_above = add_die(sums_above, sides - 1 - below)
    return ways
