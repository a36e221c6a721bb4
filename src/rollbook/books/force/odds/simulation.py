"""Any fight, played many times over. Arrays are by fighter, then by trial.

Line-ups that are to be compared are played side by side, each trial on the same dice in all.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import sqrt

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rollbook.books.force.odds import siege
from rollbook.books.force.odds.model import NOBODY, Fighter, Guard, Lineup, Work, felling_margin
from rollbook.books.force.odds.tally import Flags, Places, Tally
from rollbook.books.force.odds.wounds import counter_bonuses
from rollbook.books.force.rules.combat import GRAY_AREA
from rollbook.kit import Refusal

Ints = NDArray[np.int32]

TRIALS = 50_000
SHARED_TRIALS = 90_000  # among line-ups that are compared, however many there are
WIDEST_INTERVAL = 0.005  # at TRIALS
MOST_ROUNDS = 10_000
_STRAGGLERS = 0.0006  # the share of trials that a comparison may leave unfinished, at TRIALS
OUT_OF_REACH = 1_000  # a defense bonus that, if it grew by a point a round, will not come back
_CELLS = 250_000  # fighters times trials in one batch, which bounds the memory
_PATIENCE = 128  # rounds between looks for trials that can be solved
_SAFE = -(10**9)  # a save that cannot fail
_SEED = 20  # fixed, so that asking again cannot change the answer


def simulate(lineups: Sequence[Lineup], work: Work) -> list[Tally]:
    """Play each line-up many times. They may differ only in wounds, guards and targets."""
    trials = min(TRIALS, SHARED_TRIALS // len(lineups))
    tallies = [Tally(lineup, trials) for lineup in lineups]
    rng = np.random.default_rng(_SEED)
    batches = -(-trials * len(lineups) * len(lineups[0].fighters) // _CELLS)
    for batch in np.array_split(np.arange(trials), batches):
        _Batch(lineups, batch, rng).play(tallies, work)
    if max(tally.forecast().error for tally in tallies) > WIDEST_INTERVAL * sqrt(TRIALS / trials):
        raise _too_long()
    return tallies


def _too_long() -> Refusal:
    return Refusal(
        "limit",
        f"This fight runs too long to simulate: the limits are {MOST_ROUNDS:,} rounds, and "
        f"{Work.LIMIT:,} in all for every fighter in every trial. "
        "A defense that can hardly be beaten is the usual cause.",
    )


def _kept(array: Ints, keep: Flags) -> Ints:
    """The columns of the trials that go on. A single column holds for every trial, and stays."""
    return array if array.shape[1] == 1 else array.compress(keep, axis=1)


def _flattened(fighters: Ints) -> Places:
    """For a fighter in each cell, their place in the same trial once the arrays are flattened."""
    return np.asarray(fighters * fighters.shape[1] + np.arange(fighters.shape[1]))


def _worn(fighter: Fighter, health: int, stamina: int) -> Fighter:
    """The fighter with only this much health and stamina left, and the penalty for that."""
    lost = fighter.health + fighter.stamina - health - stamina
    usual = fighter.usual
    guard = replace(usual, attack=usual.attack - lost, defense=usual.defense - lost)
    return replace(fighter, health=health, stamina=stamina, opening=guard, usual=guard, target=0)


class _Guards:
    """Every fighter's guard, as an array for each of its numbers."""

    def __init__(self, batch: "_Batch", guard: Callable[[Fighter], Guard]) -> None:
        self.attack = batch.table(lambda f: guard(f).attack)
        self.defense = batch.table(lambda f: guard(f).defense)
        self.delivers = batch.table(lambda f: guard(f).delivers)
        self.rolls_attack = batch.table(lambda f: guard(f).rolls_attack)
        self.rolls_defense = batch.table(lambda f: guard(f).rolls_defense)

    def keep(self, keep: Flags) -> None:
        self.attack = _kept(self.attack, keep)
        self.defense = _kept(self.defense, keep)
        self.delivers = _kept(self.delivers, keep)
        self.rolls_attack = _kept(self.rolls_attack, keep)
        self.rolls_defense = _kept(self.rolls_defense, keep)


class _Batch:
    """Some trials, which are played side by side a round at a time."""

    def __init__(self, lineups: Sequence[Lineup], trials: Places, rng: np.random.Generator) -> None:
        self.lineups = lineups
        self.lineup = lineups[0]
        self.rng = rng
        self.trial = trials.repeat(len(lineups))
        self.variant = np.tile(np.arange(len(lineups)), len(trials))  # a place in `lineups`
        self.side = np.array([fighter.side for fighter in self.lineup.fighters])
        self.usual = _Guards(self, lambda f: f.usual)
        self.whole = self.table(lambda f: f.health + f.stamina)
        self.save = self.table(lambda f: _SAFE if f.save is None else f.save)
        self.crushed = np.flatnonzero((self.save != _SAFE).any(axis=1))
        self.bonus = np.zeros((len(self.side), len(self.trial)), np.int32)
        self.target = self.bonus + self.table(lambda f: f.target)
        self.health = self.bonus + self.table(lambda f: f.health)
        self.stamina = self.bonus + self.table(lambda f: f.stamina)
        margins = range(felling_margin(int(max(self.health.max(), self.stamina.max()))) + 1)
        self.blows = {
            kind: np.array([self.lineup.blow(f, margin) for margin in margins], np.int32).T
            for kind, f in {f.deals_health: f for f in self.lineup.fighters}.items()
        }

    def table(self, number: Callable[[Fighter], int]) -> Ints:
        """A number for each fighter: one column, which is faster, if the line-ups agree on it."""
        table = np.array([list(map(number, each.fighters)) for each in self.lineups], np.int32).T
        return table[:, :1] if (table == table[:, :1]).all() else table.take(self.variant, axis=1)

    def play(self, tallies: list[Tally], work: Work) -> None:
        """Play every trial to its end. Tallying comes last, so many line-ups slow no round."""
        if self.lineup.mid_round:
            self._crush(self.health > 0)
        by_round = list(self._ends(tallies, work))
        variants, *ends = (np.hstack(parts) for parts in zip(*by_round, strict=True))
        for variant, tally in enumerate(tallies):
            tally.add(*(end.compress(variants == variant, axis=-1) for end in ends))

    def _ends(
        self, tallies: list[Tally], work: Work
    ) -> Iterator[tuple[Places, Places, Flags, Flags, Places]]:
        """Play round after round, and yield the trials that each one ends.

        Each item has their line-ups, their numbers, who is up, who is dead, and the rounds fought.
        """
        # A few very long trials could cost more than all the rest. The error counts them instead.
        few = _STRAGGLERS * sqrt(TRIALS / tallies[0].trials) * len(self.trial) / len(tallies)
        for rounds in range(MOST_ROUNDS + 1):
            up = (self.health > 0) & (self.stamina > 0)
            over = ~(up[self.side == 0].any(axis=0) & up[self.side == 1].any(axis=0))
            if rounds % 16 == 15:
                over |= self._deadlocked(up, rounds)
            is_comparison = len(tallies) > 1
            straggling = (
                is_comparison and rounds > _PATIENCE and np.bincount(self.variant).max() <= few
            )
            if rounds == MOST_ROUNDS or straggling:
                for variant in self.variant[~over]:
                    tallies[variant].unfinished += 1
                over[:] = True
            at = np.flatnonzero(over)
            end = up[:, at], self.health[:, at] <= 0, np.full(len(at), rounds)
            yield self.variant[at], self.trial[at], *end
            if rounds % _PATIENCE == _PATIENCE - 1:
                over |= self._solve_sieges(tallies, work, up & ~over, rounds)
            if over.any():
                work.advance(int(over.sum()) / tallies[0].trials)
                if over.all():
                    return
                self._keep(~over)
                up = up.compress(~over, axis=1)
            work.left -= up.size + 1_000 * len(up)  # a round costs time even with few trials left
            if work.left < 0:
                raise _too_long()
            self._round(self.usual if rounds else _Guards(self, lambda f: f.opening), up)

    def _keep(self, keep: Flags) -> None:
        """Go on with only these trials."""
        self.trial = self.trial[keep]
        self.variant = self.variant[keep]
        self.health = _kept(self.health, keep)
        self.stamina = _kept(self.stamina, keep)
        self.bonus = _kept(self.bonus, keep)
        self.whole = _kept(self.whole, keep)
        self.target = _kept(self.target, keep)
        self.save = _kept(self.save, keep)
        self.usual.keep(keep)

    def _solve_sieges(self, tallies: list[Tally], work: Work, up: Flags, rounds: int) -> Flags:
        """Solve the trials that are down to one against a wall, which can last for ages.

        Returns which trials those were.
        """
        walls = up & (self.usual.delivers == 0)
        done = np.zeros(up.shape[1], bool)
        fit = (up.sum(axis=0) == 2) & (walls.sum(axis=0) == 1)
        fit &= ~up[self.crushed].any(axis=0)
        trials = np.flatnonzero(fit)
        pairs = np.array([walls.argmax(axis=0), (up & ~walls).argmax(axis=0)])[:, trials]
        wounds = self.health[pairs, trials], self.stamina[pairs, trials]
        states = np.vstack([pairs, *wounds, self.variant[trials]])
        kinds, kind_of = np.unique(states, axis=1, return_inverse=True)
        prepared = lru_cache(1)(siege.Siege)  # kinds that differ only in line-up come together
        for kind, (wall, striker, *left, variant) in enumerate(kinds.T.tolist()):
            fighters = self.lineups[variant].fighters
            duel = (_worn(fighters[wall], *left[::2]), _worn(fighters[striker], *left[1::2]))
            lineup = Lineup(duel, self.lineup.capped)
            seconds = siege.seconds(lineup)
            if seconds > 0.1:
                continue
            work.left -= round(seconds * Work.A_SECOND)
            alike = trials[kind_of.ravel() == kind]
            first, second = (
                np.bincount(self.bonus[at, alike]) / len(alike) for at in (wall, striker)
            )
            dead = self.health[:, alike] <= 0
            solved = prepared(lineup).solve((first, second))
            tallies[variant].add_siege(self.trial[alike], solved, wall, dead, rounds)
            done[alike] = True
        return done

    def _d20(self, rows: int) -> Ints:
        """Rows of d20s. A trial has a column for each line-up, and all get the same faces."""
        if len(self.lineups) == 1:
            return self.rng.integers(1, 21, (rows, len(self.trial)), np.int32)
        place = np.zeros_like(self.trial)
        place[1:] = (self.trial[1:] > self.trial[:-1]).cumsum()
        dice = self.rng.integers(1, 21, (rows, place[-1] + 1), np.int32)
        return dice.take(place, axis=1)

    def _penalty(self) -> Ints:
        return np.asarray(self.whole - self.health - self.stamina)

    def _targets(self, up: Flags) -> Places:
        """Each fighter's target, as a place in the flattened arrays. A new one is kept."""
        targets = _flattened(self.target)
        choosing = up & ((self.target == NOBODY) | ~up.take(targets))
        at = np.flatnonzero(choosing.any(axis=0))
        if len(at):
            self.target[:, at] = self._spread(self.target[:, at], up[:, at], choosing[:, at])
            return _flattened(self.target)
        return targets

    def _spread(self, target: Ints, up: Flags, choosing: Flags) -> Ints:
        """In the fight's order, each who is choosing takes the enemy with the fewest attackers."""
        kept = _flattened(target)[up & ~choosing]
        attackers = np.bincount(kept, minlength=up.size).reshape(up.shape)
        attackers[~up] = len(up)  # more than anyone who is up can have
        for fighter in np.flatnonzero(choosing.any(axis=1)):
            enemies = np.flatnonzero(self.side != self.side[fighter])
            trials = np.flatnonzero(choosing[fighter])
            chosen = enemies[attackers[np.ix_(enemies, trials)].argmin(axis=0)]
            target[fighter, trials] = chosen
            attackers[chosen, trials] += 1
        return target

    def _round(self, guards: _Guards, up: Flags) -> None:
        """Play one round of every trial. Multiplying by an array of flags zeroes the rest."""
        penalty = self._penalty()
        targets = self._targets(up)
        on_attack = self.bonus * guards.delivers
        attack = self._d20(len(up)) * guards.rolls_attack + guards.attack + on_attack - penalty
        defense = self._d20(len(up)) * guards.rolls_defense + guards.defense - penalty
        defense += self.bonus - on_attack
        margins = (attack - defense.take(targets)) * up
        counters = counter_bonuses(margins)
        landed = (margins > GRAY_AREA) & (guards.delivers == 1)
        self.bonus = np.zeros_like(self.bonus)
        bonus, health, stamina = (a.reshape(-1) for a in (self.bonus, self.health, self.stamina))
        for at, fighter in enumerate(self.lineup.fighters):
            bonus[targets[at]] = np.maximum(bonus[targets[at]], counters[at])
            hits = np.flatnonzero(landed[at])
            if len(hits):
                taken = self.blows[fighter.deals_health].take(margins[at, hits], 1, mode="clip")
                health[targets[at, hits]] -= taken[0]
                stamina[targets[at, hits]] -= taken[1]
        self._crush(up)

    def _crush(self, posting: Flags) -> None:
        for at in self.crushed:
            fails = self._d20(1)[0] - self._penalty()[at] < self.save[at]
            self.health[at] -= fails & posting[at]

    def _deadlocked(self, up: Flags, rounds: int) -> Flags:
        """The trials in which nobody can be hurt again."""
        penalty = self._penalty()
        targets = self._targets(up)
        attack = self.usual.attack - penalty
        defense = self.usual.defense - penalty
        lead = attack - defense.take(targets)
        most = self.bonus.copy()
        np.maximum.at(most.reshape(-1), targets, counter_bonuses(lead - 19) * up)
        walled = (self.usual.delivers == 0) & (self.bonus >= max(OUT_OF_REACH, rounds))
        can_hit = up & (self.usual.delivers == 1) & (lead + most + 19 > GRAY_AREA)
        harm = (can_hit & ~walled.take(targets)).any(axis=0)
        for at in self.crushed:
            harm |= up[at] & (1 - penalty[at] < self.save[at])
        return np.asarray(~harm)
