"""Any fight, played many times over. Arrays are by fighter, then by trial."""

from math import inf, sqrt

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rollbook.books.force.odds import siege
from rollbook.books.force.odds.model import Fighter, Forecast, Guard, Lineup, Work, felling_margin
from rollbook.books.force.odds.wounds import counter_bonuses
from rollbook.books.force.rules.combat import GRAY_AREA
from rollbook.core.refusal import Refusal

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]

TRIALS = 50_000
WIDEST_INTERVAL = 0.005
MOST_ROUNDS = 10_000
OUT_OF_REACH = 1_000  # a defense bonus that, if it grew by a point a round, will not come back
_CELLS = 250_000  # fighters times trials in one batch, which bounds the memory
_PATIENCE = 128  # rounds between looks for trials that can be solved
_SEED = 20  # fixed, so that asking again cannot change the answer


def simulate(lineup: Lineup, work: Work) -> Forecast:
    tally = _Tally(lineup)
    rng = np.random.default_rng(_SEED)
    batches = -(-TRIALS * len(lineup.fighters) // _CELLS)
    for trials in np.diff(np.linspace(0, TRIALS, batches + 1, dtype=int)):
        _Batch(lineup, int(trials), rng).play(tally, work)
    return tally.forecast()


def _too_long() -> Refusal:
    return Refusal(
        "limit",
        f"This fight runs too long to simulate: the limits are {MOST_ROUNDS:,} rounds, and "
        f"{Work.LIMIT:,} in all for every fighter in every trial. "
        "A defense that can hardly be beaten is the usual cause.",
    )


class _Tally:
    def __init__(self, lineup: Lineup) -> None:
        self.sides = [np.array([f.side == side for f in lineup.fighters]) for side in (0, 1)]
        self.ends = np.zeros(4)  # both fall, the first side wins, the second does, never ends
        self.dies = np.zeros(len(lineup.fighters))
        self.loses_someone = np.zeros(2)
        self.rounds = 0.0
        self.unfinished = 0

    def add(self, up: Flags, dead: Flags, rounds: int) -> None:
        first, second = (up[side].any(axis=0) for side in self.sides)
        self.ends += np.bincount(first + 2 * second, minlength=4)
        self.dies += dead.sum(axis=1)
        self.loses_someone += [dead[side].any(axis=0).sum() for side in self.sides]
        self.rounds += rounds * up.shape[1]

    def add_siege(self, siege: Forecast, wall: int, dead: Flags, rounds: int) -> None:
        trials, side = dead.shape[1], int(self.sides[1][wall])
        self.ends += trials * np.array([0, *siege.wins, siege.endless])
        self.dies += dead.sum(axis=1)
        self.dies[wall] += trials * siege.loses_someone[side]
        for each in (0, 1):
            bereaved = dead[self.sides[each]].any(axis=0).sum()
            self.loses_someone[each] += bereaved + (trials - bereaved) * siege.loses_someone[each]
        self.rounds += trials * (rounds + (inf if siege.rounds is None else siege.rounds))

    def forecast(self) -> Forecast:
        both_fall, first, second, endless = (self.ends / TRIALS).tolist()
        dies, loses = (self.dies / TRIALS).tolist(), (self.loses_someone / TRIALS).tolist()
        # Agresti and Coull's interval, which does not shrink to nothing at 0 and 1.
        near = [(p * TRIALS + 2) / (TRIALS + 4) for p in (first, second, endless, *dies, *loses)]
        interval = 1.96 * sqrt(max(p * (1 - p) for p in near) / TRIALS)
        if (error := interval + self.unfinished / TRIALS) > WIDEST_INTERVAL:
            raise _too_long()
        return Forecast(
            wins=(first, second),
            both_fall=both_fall,
            endless=endless,
            rounds=None if endless or self.rounds == inf else self.rounds / TRIALS,
            dies=tuple(dies),
            loses_someone=(loses[0], loses[1]),
            error=error,
            trials=TRIALS,
        )


def _column(values: list[int]) -> Ints:
    return np.array(values, np.int32)[:, None]


class _Guards:
    def __init__(self, guards: list[Guard]) -> None:
        self.attack = _column([guard.attack for guard in guards])
        self.defense = _column([guard.defense for guard in guards])
        self.delivers = _column([guard.delivers for guard in guards])
        self.rolls_attack = _column([guard.rolls_attack for guard in guards])
        self.rolls_defense = _column([guard.rolls_defense for guard in guards])


class _Batch:
    def __init__(self, lineup: Lineup, trials: int, rng: np.random.Generator) -> None:
        self.lineup, self.rng = lineup, rng
        fighters = lineup.fighters
        self.usual = _Guards([fighter.usual for fighter in fighters])
        self.side = np.array([fighter.side for fighter in fighters])
        self.first_target = np.array([fighter.target for fighter in fighters])
        self.health = np.tile(_column([fighter.health for fighter in fighters]), trials)
        self.stamina = np.tile(_column([fighter.stamina for fighter in fighters]), trials)
        self.whole = self.health[:, :1] + self.stamina[:, :1]
        self.bonus = np.zeros_like(self.health)
        self.crushed = [(at, f.save) for at, f in enumerate(fighters) if f.save is not None]
        felling = felling_margin(max(max(f.health, f.stamina) for f in fighters))
        self.blows = {
            kind: np.array([lineup.blow(f, margin) for margin in range(felling + 1)], np.int32).T
            for kind, f in {fighter.deals_health: fighter for fighter in fighters}.items()
        }

    def play(self, tally: _Tally, work: Work) -> None:
        if self.lineup.mid_round:
            self._crush(self.health > 0)
        guards = _Guards([fighter.opening for fighter in self.lineup.fighters])
        for rounds in range(MOST_ROUNDS + 1):
            up = (self.health > 0) & (self.stamina > 0)
            over = ~(up[self.side == 0].any(axis=0) & up[self.side == 1].any(axis=0))
            if rounds % 16 == 15:
                over |= self._deadlocked(up, rounds)
            if rounds == MOST_ROUNDS:
                tally.unfinished += int((~over).sum())
                over[:] = True
            tally.add(up[:, over], self.health[:, over] <= 0, rounds)
            if rounds % _PATIENCE == _PATIENCE - 1:
                over |= self._solve_sieges(tally, work, up & ~over, rounds)
            if over.any():
                work.advance(int(over.sum()) / TRIALS)
                if over.all():
                    return
                self.health, self.stamina, self.bonus, up = (
                    array.compress(~over, axis=1)
                    for array in (self.health, self.stamina, self.bonus, up)
                )
            work.left -= up.size + 1_000 * len(up)  # a round costs time even with few trials left
            if work.left < 0:
                raise _too_long()
            self._round(guards, up)
            guards = self.usual

    def _solve_sieges(self, tally: _Tally, work: Work, up: Flags, rounds: int) -> Flags:
        """Trials that are down to one against a wall can last for ages, but can be solved."""
        walls, done = up & (self.usual.delivers == 0), np.zeros(up.shape[1], bool)
        fit = (up.sum(axis=0) == 2) & (walls.sum(axis=0) == 1)
        fit &= ~up[[at for at, _ in self.crushed]].any(axis=0)
        trials = np.flatnonzero(fit)
        pairs = np.array([walls.argmax(axis=0), (up & ~walls).argmax(axis=0)])[:, trials]
        states = np.vstack([pairs, self.health[pairs, trials], self.stamina[pairs, trials]])
        kinds, kind_of = np.unique(states, axis=1, return_inverse=True)
        for kind, (wall, striker, *left) in enumerate(kinds.T.tolist()):
            duel = (self._worn(wall, left[0], left[2]), self._worn(striker, left[1], left[3]))
            lineup = Lineup(duel, self.lineup.capped)
            if (seconds := siege.seconds(lineup)) > 0.1:
                continue
            work.left -= round(seconds * Work.A_SECOND)
            alike = trials[kind_of.ravel() == kind]
            first, second = (
                np.bincount(self.bonus[at, alike]) / len(alike) for at in (wall, striker)
            )
            dead = self.health[:, alike] <= 0
            tally.add_siege(siege.solve(lineup, (first, second)), wall, dead, rounds)
            done[alike] = True
        return done

    def _worn(self, at: int, health: int, stamina: int) -> Fighter:
        fighter = self.lineup.fighters[at]
        lost, usual = fighter.health + fighter.stamina - health - stamina, fighter.usual
        guard = replace(usual, attack=usual.attack - lost, defense=usual.defense - lost)
        return replace(fighter, health=health, stamina=stamina, opening=guard, usual=guard)

    def _d20(self, *shape: int) -> Ints:
        return self.rng.integers(1, 21, shape, np.int32)

    def _penalty(self) -> Ints:
        return self.whole - self.health - self.stamina

    def _targets(self, up: Flags) -> NDArray[np.intp]:
        """Each fighter's target, as a place in the flattened arrays."""
        first_up = np.array([(up & (self.side == s)[:, None]).argmax(axis=0) for s in (0, 1)])
        chosen = np.where(
            up[self.first_target], self.first_target[:, None], first_up[1 - self.side]
        )
        return np.asarray(chosen * up.shape[1] + np.arange(up.shape[1]))

    def _round(self, guards: _Guards, up: Flags) -> None:
        penalty, targets = self._penalty(), self._targets(up)
        on_attack = self.bonus * guards.delivers
        attack = self._d20(*up.shape) * guards.rolls_attack + guards.attack + on_attack - penalty
        defense = self._d20(*up.shape) * guards.rolls_defense + guards.defense - penalty
        defense += self.bonus - on_attack
        margins = (attack - defense.take(targets)) * up
        counters = counter_bonuses(margins)
        self.bonus = np.zeros_like(self.bonus)
        bonus, health, stamina = (a.reshape(-1) for a in (self.bonus, self.health, self.stamina))
        for at, fighter in enumerate(self.lineup.fighters):
            bonus[targets[at]] = np.maximum(bonus[targets[at]], counters[at])
            if guards.delivers[at, 0]:
                hits = np.flatnonzero(margins[at] > GRAY_AREA)
                taken = self.blows[fighter.deals_health].take(margins[at, hits], 1, mode="clip")
                health[targets[at, hits]] -= taken[0]
                stamina[targets[at, hits]] -= taken[1]
        self._crush(up)

    def _crush(self, posting: Flags) -> None:
        for at, save in self.crushed:
            fails = self._d20(posting.shape[1]) - self._penalty()[at] < save
            self.health[at] -= fails & posting[at]

    def _deadlocked(self, up: Flags, rounds: int) -> Flags:
        """The trials in which nobody can be hurt again."""
        penalty, targets = self._penalty(), self._targets(up)
        attack, defense = self.usual.attack - penalty, self.usual.defense - penalty
        lead = attack - defense.take(targets)
        most = self.bonus.copy()
        np.maximum.at(most.reshape(-1), targets, counter_bonuses(lead - 19) * up)
        walled = (self.usual.delivers == 0) & (self.bonus >= max(OUT_OF_REACH, rounds))
        can_hit = up & (self.usual.delivers == 1) & (lead + most + 19 > GRAY_AREA)
        harm = (can_hit & ~walled.take(targets)).any(axis=0)
        for at, save in self.crushed:
            harm |= up[at] & (1 - penalty[at] < save)
        return np.asarray(~harm)
