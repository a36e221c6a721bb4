"""What simulated trials came to, and how far that can be trusted."""

from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

from rollbook.books.force.odds.model import Forecast, Lineup

Flags = NDArray[np.bool_]
Places = NDArray[np.intp]

_CLEAR = 3  # standard errors; luck then puts one of 11 rivals over the best under 2% of the time


class Tally:
    """One line-up's trials. Arrays of flags are by fighter, then by trial."""

    def __init__(self, lineup: Lineup, trials: int) -> None:
        self.trials = trials
        self.sides = [np.array([f.side == side for f in lineup.fighters]) for side in (0, 1)]
        self.ends = np.zeros(4)  # both fall, the first side wins, the second does, never ends
        self.won = np.zeros((2, trials))  # by side and trial; a chance if a solver finished it
        self.dies = np.zeros(len(lineup.fighters))
        self.loses_someone = np.zeros(2)
        self.rounds = 0.0
        self.unfinished = 0

    def add(self, trials: Places, up: Flags, dead: Flags, rounds: Places) -> None:
        """Count trials that were played to their end."""
        first, second = (up[side].any(axis=0) for side in self.sides)
        self.ends += np.bincount(first + 2 * second, minlength=4)
        self.won[:, trials] = first & ~second, second & ~first
        self.dies += dead.sum(axis=1)
        self.loses_someone += [dead[side].any(axis=0).sum() for side in self.sides]
        self.rounds += int(rounds.sum())

    def add_siege(
        self, trials: Places, siege: Forecast, wall: int, dead: Flags, rounds: int
    ) -> None:
        """Count trials that a solver finished, each by its chances."""
        count = len(trials)
        side = int(self.sides[1][wall])
        self.ends += count * np.array([0, *siege.wins, siege.endless])
        self.won[:, trials] = np.array(siege.wins)[:, None]
        self.dies += dead.sum(axis=1)
        self.dies[wall] += count * siege.loses_someone[side]
        for each in (0, 1):
            bereaved = dead[self.sides[each]].any(axis=0).sum()
            self.loses_someone[each] += bereaved + (count - bereaved) * siege.loses_someone[each]
        self.rounds += count * (rounds + (inf if siege.rounds is None else siege.rounds))

    def beats(self, other: "Tally", side: int) -> bool:
        """Whether that side clearly wins more often here than in the other line-up.

        This is McNemar's test: on the same dice, only trials that ended differently are evidence.
        """
        ours = self.won[side]
        theirs = other.won[side]
        differing = (ours * (1 - theirs) + theirs * (1 - ours)).sum()
        lead = ours.sum() - theirs.sum() - other.unfinished
        return bool(lead > _CLEAR * sqrt(max(1, differing)))

    def forecast(self) -> Forecast:
        trials = self.trials
        both_fall, first, second, endless = (self.ends / trials).tolist()
        dies = (self.dies / trials).tolist()
        loses = (self.loses_someone / trials).tolist()
        # Agresti and Coull's interval, which does not shrink to nothing at 0 and 1.
        near = [(p * trials + 2) / (trials + 4) for p in (first, second, endless, *dies, *loses)]
        interval = 1.96 * sqrt(max(p * (1 - p) for p in near) / trials)
        return Forecast(
            wins=(first, second),
            both_fall=both_fall,
            endless=endless,
            rounds=None if endless or self.rounds == inf else self.rounds / trials,
            dies=tuple(dies),
            loses_someone=(loses[0], loses[1]),
            error=interval + self.unfinished / trials,
            trials=trials,
        )
