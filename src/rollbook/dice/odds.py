"""The distribution of free dice. It is exact, but for the longest runs of explosions."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from math import comb
from typing import NamedTuple

from rollbook.core.refusal import Refusal
from rollbook.dice.counting import add_die, keep_highest
from rollbook.dice.formulas import Amount, Formula, Pool, Series, apply, pools_in

MOST_DICE = 100
MOST_TOTALS = 10_000
MOST_KEPT_FACES = 2_000
MOST_EXPLOSIONS = 200
MOST_STEPS = 3_000_000
RAREST = 10**9  # what is left out is less likely than one in this many

Ways = Mapping[int, int]


class Spread(NamedTuple):
    ways: Ways  # by result
    total: int  # of all ways, with any that are left out


def spread_of(formula: Formula) -> Spread:
    """The ways to reach each result. A formula that would take too long is refused."""
    pools = list(pools_in(formula))
    _require(sum(pool.count for pool in pools) <= MOST_DICE)
    kept = (pool.keep(pool.count) * pool.sides for pool in pools if not _all_kept(pool))
    _require(sum(kept) <= MOST_KEPT_FACES)
    exploding = sum(1 for pool in pools if pool.explodes)
    return _Work(RAREST * exploding).spread(formula)


def _require(within_limits: bool) -> None:
    if not within_limits:
        raise Refusal(
            "limit",
            f"Odds cover at most {MOST_DICE} dice, {MOST_TOTALS:,} different totals and about a "
            f"second's work; where dice are dropped, the kept ones may have {MOST_KEPT_FACES:,} "
            "faces in all.",
        )


def _all_kept(pool: Pool) -> bool:
    return not pool.rule or (pool.keep(pool.count) == pool.count and not pool.explodes)


def _is_plain(part: Formula) -> bool:
    """Whether it is dice that are simply added up."""
    return isinstance(part, Pool) and _all_kept(part) and not (part.explodes or part.compare)


class _Work:
    """Works out one formula's spread, counting its steps against the limit."""

    def __init__(self, rarest: int) -> None:
        self._rarest = rarest
        self._steps = 0

    def spread(self, formula: Formula) -> Spread:
        if isinstance(formula, Amount):
            return Spread({formula.value: 1}, 1)
        if isinstance(formula, Series):
            return self._series(formula)
        if formula.explodes:
            return self._exploding(formula)
        ways = self._kept(formula, formula.count, formula.faces, formula.keep(formula.count))
        return Spread(ways, formula.sides**formula.count)

    def _series(self, series: Series) -> Spread:
        ways: Ways = {0 if series.is_sum else 1: 1}
        total = 1
        parts = list(series.parts)
        if series.is_sum:
            # Plain dice go last, where they can be added one at a time, which is far quicker.
            parts.sort(key=lambda signed_part: _is_plain(signed_part[1]))
        for sign, part in parts:
            quick = series.is_sum and _is_plain(part) and max(ways) - min(ways) < MOST_TOTALS
            if quick and isinstance(part, Pool):
                faces = part.faces if sign == "+" else range(-part.faces[-1], 1 - part.faces[0])
                ways = self._added(ways, part.count, faces)
                total *= part.sides**part.count
            else:
                other = self.spread(part)
                ways = self._combined(sign, ways, other.ways)
                total *= other.total
        return Spread(ways, total)

    def _exploding(self, pool: Pool) -> Spread:
        """Add up the rolls with no explosion, then with one, and so on until the rest are rare.

        However many dice explode, as many as were asked for end below the exploding faces.
        """
        low = range(1, pool.explodes)
        high = range(pool.explodes, pool.sides + 1)
        ways = Counter[int]()
        total = pool.sides**pool.count
        for extra in count():
            _require(extra <= MOST_EXPLOSIONS)
            keep = pool.keep(pool.count + extra)
            lows = min(keep, pool.count) if pool.keeps_lowest else max(keep - extra, 0)
            below = self._kept(pool, pool.count, low, lows)
            above = self._kept(pool, extra, high, keep - lows)
            orders = comb(pool.count + extra - 1, extra)
            ways.update({n: orders * w for n, w in self._combined("+", below, above).items()})
            left_out = total - ways.total()
            if left_out * self._rarest < total:
                break
            ways = Counter({n: w * pool.sides for n, w in ways.items()})
            total *= pool.sides
        _require(len(ways) <= MOST_TOTALS)
        return Spread(ways, total)

    def _kept(self, pool: Pool, dice: int, faces: range, keep: int) -> Ways:
        """What some of a pool's dice come to, if they show only these faces."""
        sides = len(faces)
        if not keep:
            return {0: sides**dice}
        if pool.compare:
            self._spend(sides // 10)
            hits = sum(map(pool.worth, faces))
            each = (comb(dice, n) * hits**n * (sides - hits) ** (dice - n) for n in range(dice + 1))
            return {successes: ways for successes, ways in enumerate(each) if ways}
        if keep == dice:
            return self._added({0: 1}, dice, faces)
        if pool.explodes:  # otherwise it is done once, and the kept faces bound it
            self._spend((keep * sides) ** 2 // 4 + keep * sides * dice)
        highest = keep_highest(dice, sides, keep)
        return dict(enumerate(highest[::-1] if pool.keeps_lowest else highest, keep * faces[0]))

    def _added(self, ways: Ways, dice: int, faces: range) -> Ways:
        """The ways after some dice with these faces are added."""
        lowest = min(ways)
        highest = max(ways)
        _require(highest - lowest + dice * (len(faces) - 1) < 2 * MOST_TOTALS)
        row = [ways.get(value, 0) for value in range(lowest, highest + 1)]
        for _ in range(dice):
            self._spend(len(row) // 2)
            row = add_die(row, len(faces))
        added = {value: n for value, n in enumerate(row, lowest + dice * faces[0]) if n}
        _require(len(added) <= MOST_TOTALS)
        return added

    def _combined(self, operator: str, left: Ways, right: Ways) -> Ways:
        self._spend(len(left) * len(right))
        ways: dict[int, int] = {}
        for one, some in left.items():
            for other, more in right.items():
                value = apply(operator, one, other)
                ways[value] = ways.get(value, 0) + some * more
            _require(len(ways) <= MOST_TOTALS)
        return ways

    def _spend(self, steps: int) -> None:
        self._steps += steps
        _require(self._steps <= MOST_STEPS)
