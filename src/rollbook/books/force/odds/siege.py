"""A duel in which one fighter, the wall, only defends.

The wall's counter bonus goes on their defense and so feeds itself: it is a random walk with no
top. If the walk drifts upward it may never come back, and the fight never ends. The bonuses are cut
into levels so wide that a round moves at most one level; logarithmic reduction (Latouche and
Ramaswami) then finds how the walk comes down a level, doubling its cut-off at each step.
"""

from math import exp

import numpy as np
from msgspec import Struct

from rollbook.books.force.odds.duel import NEGLIGIBLE, ROUNDING
from rollbook.books.force.odds.model import Fighter, Forecast, Lineup
from rollbook.books.force.odds.wounds import (
    DEAD,
    Floats,
    Wounds,
    bonus_chances,
    count_wounds,
    counter_bonuses,
    margins_of,
    opening_strike,
)
from rollbook.books.force.rules.combat import GRAY_AREA


def _roles(lineup: Lineup) -> tuple[Fighter, Fighter]:
    """The wall, and then the striker."""
    wall, striker = sorted(lineup.fighters, key=lambda fighter: fighter.usual.delivers)
    return wall, striker


def seconds(lineup: Lineup) -> float:
    """Roughly how long `solve` takes."""
    wall, striker = _roles(lineup)
    states, penalties = count_wounds(wall, striker)
    gaps = abs(wall.usual.defense - striker.usual.attack) + max(
        0, striker.usual.defense - wall.usual.attack
    )
    return states * 1e-4 + penalties * (gaps + penalties + 40) ** 3 * 2e-9


class Descent(Struct, frozen=True):
    """From each bonus in a level: how the walk first reaches the level below."""

    lands: Floats  # rows fall short of 1 by the chance that it never does
    rounds: Floats | None  # None if there is no mean
    error: float


def _descent(down: Floats, level: Floats, up: Floats, drift: float) -> Descent:
    width = len(level)
    one = np.eye(width)
    lower, higher = np.split(np.linalg.solve(one - level, np.hstack([down, up])), 2, axis=1)
    lands = lower
    climbs = higher
    for doubling in range(64):
        # What has climbed past the cut-off may yet come back: Hoeffding bounds how likely that is.
        returns = exp(-2 * max(0.0, drift) * (2**doubling - 1) / width)
        error = float(climbs.sum(axis=1).max()) * returns
        if error < NEGLIGIBLE:
            break
        twice = np.hstack([lower @ lower, higher @ higher])
        moves = np.linalg.solve(one - lower @ higher - higher @ lower, twice)
        lower, higher = np.split(moves / moves.sum(axis=1, keepdims=True), 2, axis=1)
        lands = lands + climbs @ lower
        climbs = climbs @ higher
    if drift >= 0:
        return Descent(lands, None, error)
    return Descent(lands, np.linalg.solve(one - level - up - up @ lands, np.ones(width)), error)


class _Stand:
    """The rounds for which the wall has one penalty."""

    def __init__(self, wall: Fighter, striker: Fighter, wounds: Wounds, penalty: int) -> None:
        self._wounds = wounds
        margins, chances = margins_of(wall.usual, striker.usual)
        self.striker_bonus = bonus_chances(margins - penalty, chances)
        margins, self._dice = margins_of(striker.usual, wall.usual)
        self._lowest = int(margins[0]) + penalty

        chances = np.convolve(self._dice, self.striker_bonus)
        margins = self._lowest + np.arange(len(chances))
        steps = -margins - GRAY_AREA
        drift = round(float(steps @ chances), 9)  # a multiple of 1/160,000, so this is exact
        width = int(np.abs(steps).max())
        self._width = width
        blows, moves = wounds.strike(margins - np.arange(2 * width)[:, None], chances, 3 * width)
        down, level, up = np.split(moves[width:], 3, axis=1)
        self._blows = blows[:width]
        self._descent = _descent(down, level, up, drift)
        self._up = moves[:width, width : 2 * width]
        self._may_escape = drift > 0
        returns = moves[:width, :width] + self._up @ self._descent.lands
        self._visits = np.linalg.inv(np.eye(width) - returns) if self._blows.any() else None

    def hold(self, wall_bonus: Floats, striker_bonus: Floats, tally: "_Tally") -> Floats:
        """The chance of each blow that ends this stand. Its first round has its own bonuses."""
        chances = np.convolve(np.convolve(self._dice, striker_bonus), wall_bonus[::-1])
        margins = self._lowest - len(wall_bonus) + 1 + np.arange(len(chances))
        levels = int(counter_bonuses(margins).max()) // self._width + 1
        (blows,), (bonus,) = self._wounds.strike(margins[None], chances, levels * self._width)
        tally.rounds += chances.sum()
        if self._visits is None:
            tally.endless += bonus.sum()
            return np.asarray(blows)
        *lower, mass = bonus.reshape(levels, self._width)
        for below in reversed(lower):
            mass = below + self._descend(mass, tally)
        visits = mass @ self._visits
        tally.rounds += visits.sum()
        self._descend(visits @ self._up, tally)
        return np.asarray(blows + visits @ self._blows)

    def _descend(self, mass: Floats, tally: "_Tally") -> Floats:
        descent = self._descent
        landed = mass @ descent.lands
        tally.error += mass.sum() * descent.error
        tally.rounds += np.inf if descent.rounds is None else float(mass @ descent.rounds)
        if self._may_escape:
            tally.endless += max(0.0, mass.sum() - landed.sum())
        return np.asarray(landed)


class _Tally(Struct):
    rounds: float = 1.0
    endless: float = 0.0
    error: float = ROUNDING


def solve(lineup: Lineup) -> Forecast:
    return Siege(lineup).solve()


class Siege:
    """The costly part of the solution, which holds for any opening bonuses."""

    def __init__(self, lineup: Lineup) -> None:
        wall, striker = _roles(lineup)
        wounds = Wounds(lineup, wall, striker)
        self._roles = (wall, striker)
        self._wounds = wounds
        self._stands = [_Stand(wall, striker, wounds, p) for p in range(len(wounds.by_penalty))]

    def solve(self, bonuses: tuple[Floats, Floats] | None = None) -> Forecast:
        """The forecast. The chances of the wall's and striker's `bonuses` may replace round 1."""
        wall, striker = self._roles
        wounds = self._wounds
        stands = self._stands
        tally = _Tally()
        if bonuses:
            blows = np.zeros(wounds.blows)
            wall_bonus, opening_bonus = bonuses
            tally.rounds = 0
        else:
            blows, wall_bonus = opening_strike(striker, wall, wounds)
            opening_bonus = bonus_chances(*margins_of(wall.opening, striker.opening))

        # By the wall's wounds and the striker's bonus. The wall, just hit, has none.
        arriving = np.zeros((wounds.size, max(len(opening_bonus), len(stands[-1].striker_bonus))))

        def wound(state: int, blows: Floats, bonus: Floats) -> None:
            np.add.at(arriving[:, : len(bonus)], wounds.after[state], np.outer(blows, bonus))

        wound(0, blows, opening_bonus)
        wound(0, stands[0].hold(wall_bonus, opening_bonus, tally), stands[0].striker_bonus)
        for stand, states in zip(stands[1:], wounds.by_penalty[1:], strict=True):
            for state in range(states.start, states.stop):
                if arriving[state].any():
                    stand_blows = stand.hold(np.ones(1), arriving[state], tally)
                    wound(state, stand_blows, stand.striker_bonus)

        total = float(arriving[DEAD:].sum() + tally.endless)  # 1, but for rounding
        falls = float(arriving[DEAD:].sum()) / total
        dies = float(arriving[DEAD].sum()) / total
        deaths = (0.0, dies) if wall.side else (dies, 0.0)
        return Forecast(
            wins=(falls, 0.0) if wall.side else (0.0, falls),
            endless=float(tally.endless) / total,
            rounds=None if tally.endless or np.isinf(tally.rounds) else float(tally.rounds),
            dies=deaths,
            loses_someone=deaths,
            error=float(tally.error + abs(1 - total)),
        )
