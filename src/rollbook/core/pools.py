"""The exact distribution of free dice.

A list of ways is a polynomial: item n counts the ways to roll n above the lowest total.
"""

from itertools import accumulate
from math import comb

from rollbook.core.chances import Chances
from rollbook.core.notation import Pool
from rollbook.core.refusal import Refusal

MOST_DICE = 100
MOST_TOTALS = 10_000
MOST_KEPT_FACES = 2_000


def totals(pieces: list[Pool | int]) -> Chances[int]:
    pools = [piece for piece in pieces if isinstance(piece, Pool)]
    partial = [pool for pool in pools if pool.keep < pool.count]
    if (
        sum(pool.count for pool in pools) > MOST_DICE
        or sum(pool.keep * (pool.sides - 1) for pool in pools) >= MOST_TOTALS
        or sum(pool.keep * pool.sides for pool in partial) > MOST_KEPT_FACES
    ):
        raise Refusal(
            "limit",
            f"Odds cover at most {MOST_DICE} dice and {MOST_TOTALS:,} different totals; where "
            f"dice are dropped, the kept ones may have {MOST_KEPT_FACES:,} faces in all.",
        )
    ways = [1]
    for pool in partial:
        highest = _keep_highest(pool)
        ways = _times(ways, highest[::-1] if pool.lowest != (pool.sign < 0) else highest)
    for pool in pools:
        for _ in range(pool.count if pool.keep == pool.count else 0):
            ways = add_die(ways, pool.sides)
    lowest = sum(piece for piece in pieces if isinstance(piece, int))
    lowest += sum(pool.keep if pool.sign > 0 else -pool.keep * pool.sides for pool in pools)
    return Chances(dict(enumerate(ways, lowest)))


def add_die(ways: list[int], sides: int) -> list[int]:
    """Each new total is a window of the old ones, so running sums find them in one pass."""
    running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [high - low for low, high in zip(running, running[sides:], strict=False)]


def _times(left: list[int], right: list[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for shift, factor in enumerate(left):
        for place, ways in enumerate(right, shift):
            product[place] += factor * ways
    return product


def _keep_highest(pool: Pool) -> list[int]:
    """Split by the lowest kept face, and by how many dice are above it."""
    ways = [0] * (pool.keep * (pool.sides - 1) + 1)
    for below in range(pool.sides):
        sums_above = [1]
        for above in range(pool.keep):
            rest = pool.count - above
            orders = comb(pool.count, above) * sum(
                comb(rest, equal) * below ** (rest - equal)
                for equal in range(pool.keep - above, rest + 1)
            )
            for place, count in enumerate(sums_above, pool.keep * below + above):
                ways[place] += orders * count
            if below == pool.sides - 1:
                break
            sums_above = add_die(sums_above, pool.sides - 1 - below)
    return ways
