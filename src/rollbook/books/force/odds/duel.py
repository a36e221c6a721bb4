"""A duel in which both attack, solved as a Markov chain.

A state is both fighters' wounds and both counter bonuses. Given the state, the two strikes are
independent: each turns its attacker's bonus into a blow, or into a bonus for its target. So the
bloodless rounds at one pair of wounds are two small matrices, never their product. Such a duel
always ends: the better guarded one is, the larger the bonuses that go on one's attack.
"""

from functools import cache

import numpy as np
from msgspec import Struct

from rollbook.books.force.odds.model import Fighter, Forecast, Lineup
from rollbook.books.force.odds.wounds import (
    DEAD,
    Floats,
    Wounds,
    count_wounds,
    margins_of,
    opening_strike,
)
from rollbook.books.force.rules.combat import counter_bonus

NEGLIGIBLE = 1e-17
ROUNDING = 1e-12


class Strikes(Struct, frozen=True):
    """A round at one difference in penalty. Each matrix has a row for each attacker's bonus."""

    blows_on_b: Floats
    bonus_for_b: Floats
    blows_on_a: Floats
    bonus_for_a: Floats
    doublings: list[tuple[Floats, Floats]]  # 2, 4, 8, ... bloodless rounds, for A's and B's bonus


def seconds(lineup: Lineup) -> float:
    """Roughly how long `solve` takes. It also keeps the arrays to some tens of megabytes."""
    a, b = lineup.fighters
    states_a, penalties_a = count_wounds(a, b)
    states_b, penalties_b = count_wounds(b, a)
    bonuses = _most_bonus(a, b, penalties_b) + _most_bonus(b, a, penalties_a) + 2
    blows = max(a.health, a.stamina, b.health, b.stamina) + 3
    return (
        penalties_a * penalties_b * 8e-5
        + states_a * states_b * (blows + 30) * (bonuses + blows) * 2e-9
        + (penalties_a + penalties_b) * bonuses**3 * 9e-10
    )


def _most_bonus(defender: Fighter, attacker: Fighter, attacker_worse_by: int) -> int:
    """The largest counter bonus that the defender can earn."""
    usual = margins_of(attacker.usual, defender.usual)[0][0] - attacker_worse_by
    return counter_bonus(int(min(usual, margins_of(attacker.opening, defender.opening)[0][0])))


def solve(lineup: Lineup) -> Forecast:
    return _Duel(lineup).solve()


class _Duel:
    def __init__(self, lineup: Lineup) -> None:
        a, b = lineup.fighters
        self.a = a
        self.b = b
        self.wounds_a = Wounds(lineup, a, b)
        self.wounds_b = Wounds(lineup, b, a)
        # Whoever was just hit has no bonus, so what arrives at a pair of wounds needs one axis.
        pairs = (self.wounds_a.size, self.wounds_b.size)
        self.a_holds = np.zeros((*pairs, _most_bonus(a, b, len(self.wounds_b.by_penalty)) + 1))
        self.b_holds = np.zeros((*pairs, _most_bonus(b, a, len(self.wounds_a.by_penalty)) + 1))

    def solve(self) -> Forecast:
        unhurt = self._open()
        strikes_at = cache(self._strikes)
        rounds = 1.0
        for penalty_a, of_a in enumerate(self.wounds_a.by_penalty):
            for penalty_b, of_b in enumerate(self.wounds_b.by_penalty):
                strikes = strikes_at(penalty_b - penalty_a)
                bonuses_a, bonuses_b = strikes.bonus_for_b.shape
                arriving = self.a_holds[of_a, of_b, :bonuses_a]
                mass = np.zeros((*arriving.shape, bonuses_b))
                mass[..., 0] = arriving
                mass[..., 0, :] += self.b_holds[of_a, of_b, :bonuses_b]
                if not penalty_a and not penalty_b:
                    mass[0, 0, : len(unhurt), : unhurt.shape[1]] = unhurt
                visits = _visits(mass, strikes)
                rounds += visits.sum()
                self._draw_blood(visits, strikes, of_a, of_b)
        return self._forecast(float(rounds))

    def _open(self) -> Floats:
        """Play the first round, and return the chance of each pair of bonuses without a hit."""
        on_b, for_b = opening_strike(self.a, self.b, self.wounds_b)
        on_a, for_a = opening_strike(self.b, self.a, self.wounds_a)
        strikes = Strikes(on_b[None], for_b[None], on_a[None], for_a[None], [])
        self._draw_blood(np.ones((1, 1, 1, 1)), strikes, slice(0, 1), slice(0, 1))
        return np.outer(for_a, for_b)

    def _strikes(self, b_worse_by: int) -> Strikes:
        a = self.a
        b = self.b
        bonuses_a = _most_bonus(a, b, b_worse_by) + 1
        bonuses_b = _most_bonus(b, a, -b_worse_by) + 1
        margins, chances = margins_of(a.usual, b.usual)
        margins = margins + b_worse_by + np.arange(bonuses_a)[:, None]
        on_b, for_b = self.wounds_b.strike(margins, chances, bonuses_b)
        margins, chances = margins_of(b.usual, a.usual)
        margins = margins - b_worse_by + np.arange(bonuses_b)[:, None]
        on_a, for_a = self.wounds_a.strike(margins, chances, bonuses_a)

        doublings: list[tuple[Floats, Floats]] = []
        of_a = (for_b @ for_a).T
        of_b = for_a @ for_b
        while of_a.sum(axis=0).max() * of_b.sum(axis=1).max() > NEGLIGIBLE and len(doublings) < 50:
            doublings.append((of_a, of_b))
            of_a = of_a @ of_a
            of_b = of_b @ of_b
        return Strikes(on_b, for_b, on_a, for_a, doublings)

    def _draw_blood(self, visits: Floats, strikes: Strikes, of_a: slice, of_b: slice) -> None:
        """Send on what leaves these wounds. `visits` is by A's, B's, A's bonus and B's bonus."""
        same_a = np.arange(of_a.start, of_a.stop)[:, None, None]
        same_b = np.arange(of_b.start, of_b.stop)[None, :, None]
        worse_a = self.wounds_a.after[of_a][:, None]
        worse_b = self.wounds_b.after[of_b][None]
        a_hits = strikes.blows_on_b.T @ visits
        only_a = a_hits @ strikes.bonus_for_a
        only_b = (visits @ strikes.blows_on_a).swapaxes(2, 3) @ strikes.bonus_for_b
        np.add.at(self.a_holds[..., : only_a.shape[3]], (same_a, worse_b), only_a)
        np.add.at(self.b_holds[..., : only_b.shape[3]], (worse_a, same_b), only_b)
        both = (worse_a[:, :, None, :], worse_b[..., None])
        np.add.at(self.a_holds[..., 0], both, a_hits @ strikes.blows_on_a)

    def _forecast(self, rounds: float) -> Forecast:
        ends = self.a_holds.sum(axis=2) + self.b_holds.sum(axis=2)
        wins = float(ends[:DEAD, DEAD:].sum()), float(ends[DEAD:, :DEAD].sum())
        both_fall = float(ends[DEAD:, DEAD:].sum())
        dies = float(ends[DEAD].sum()), float(ends[:, DEAD].sum())
        return Forecast(
            wins=wins,
            both_fall=both_fall,
            rounds=rounds,
            dies=dies,
            loses_someone=dies,
            error=abs(1 - sum(wins) - both_fall) + ROUNDING,
        )


def _visits(mass: Floats, strikes: Strikes) -> Floats:
    """How often each state is expected to be met before blood is drawn, by repeated squaring."""
    visits = mass + strikes.bonus_for_a.T @ mass.swapaxes(2, 3) @ strikes.bonus_for_b
    for of_a, of_b in strikes.doublings:
        visits += of_a @ visits @ of_b
    return np.asarray(visits)
