"""The wounds that one duellist can come to have, as numbered states for the solvers."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from rollbook.books.force.odds.model import Fighter, Guard, Lineup, felling_margin
from rollbook.books.force.odds.strikes import swing
from rollbook.books.force.rules.combat import counter_bonus

Floats = NDArray[np.float64]

# The last two states are those of the fallen.
DEAD = -2
UNCONSCIOUS = -1


def count_wounds(victim: Fighter, attacker: Fighter) -> tuple[int, int]:
    """How many states there would be, and how many different penalties."""
    health = victim.health if attacker.deals_health else 1
    return health * victim.stamina, health + victim.stamina - 1


class Wounds:
    """States in order of penalty. Wounds only grow, so no later state leads to an earlier one."""

    def __init__(self, lineup: Lineup, victim: Fighter, attacker: Fighter) -> None:
        health = victim.health if attacker.deals_health else 1
        states = sorted(((h, s) for h in range(health) for s in range(victim.stamina)), key=sum)
        self.size = len(states) + 2
        self.by_penalty: list[slice] = []
        for _, alike in groupby(states, sum):
            start = self.by_penalty[-1].stop if self.by_penalty else 0
            self.by_penalty.append(slice(start, start + len(list(alike))))

        felling = felling_margin(victim.health if attacker.deals_health else victim.stamina)
        by_margin = [lineup.blow(attacker, margin) for margin in range(felling + 1)]
        blows = list(dict.fromkeys(by_margin))[1:]
        self._blow_at = np.array([blows.index(b) if any(b) else -1 for b in by_margin])
        self.blows = len(blows)

        number = np.full((health + 1, victim.stamina + 1), self.size + UNCONSCIOUS)
        number[health] = self.size + DEAD
        number[tuple(np.transpose(states))] = range(len(states))
        after = np.minimum(np.array(states)[:, None] + blows, (health, victim.stamina))
        self.after: NDArray[np.intp] = number[after[..., 0], after[..., 1]]  # by state and blow

    def strike(
        self, margins: NDArray[np.int_], chances: Floats, bonuses: int
    ) -> tuple[Floats, ...]:
        """For each row of margins, the chance of each blow and of each bonus for the victim."""
        blow = self._blow_at[np.clip(margins, 0, len(self._blow_at) - 1)]
        column = np.where(blow >= 0, blow, self.blows + counter_bonuses(margins))
        width = self.blows + bonuses
        places = column + width * np.arange(len(margins))[:, None]
        weights = np.broadcast_to(chances, margins.shape)
        summed = np.bincount(places.ravel(), weights.ravel(), width * len(margins))
        return tuple(np.split(summed.reshape(-1, width), [self.blows], axis=1))


def counter_bonuses(margins: NDArray[np.integer]) -> NDArray[np.integer]:
    """`counter_bonus` for an array: it grows point for point past the gray area."""
    far = 1_000
    return np.maximum(0, counter_bonus(-far) - far - margins)


def bonus_chances(margins: NDArray[np.int_], chances: Floats) -> Floats:
    """The chance of each counter bonus from a strike that cannot hurt."""
    return np.bincount(counter_bonuses(margins), chances).astype(np.float64)


def margins_of(attacker: Guard, target: Guard) -> tuple[NDArray[np.int_], Floats]:
    """A strike's margins in ascending order, and the chance of each."""
    dice = swing(attacker.rolls_attack, target.rolls_defense)
    by, ways = np.transpose(sorted(dice.ways.items()))
    return by + attacker.attack - target.defense, ways / dice.total


def opening_strike(attacker: Fighter, target: Fighter, wounds: Wounds) -> tuple[Floats, Floats]:
    """The chance of each blow in the first round, and of each bonus for the target."""
    margins, chances = margins_of(attacker.opening, target.opening)
    if not attacker.opening.delivers:
        margins = np.minimum(margins, 0)
    blows, bonuses = wounds.strike(margins[None], chances, counter_bonus(margins[0]) + 1)
    return blows[0], bonuses[0]
