"""Simulating a fight, with the same dice each time that it is asked."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import accumulate
from math import sqrt

import numpy as np

from rollbook.books.own.formulas.branching import Work
from rollbook.books.own.formulas.plans import Plan
from rollbook.books.own.formulas.rolling import Roller, Source
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.formulas.tree import steps_of
from rollbook.books.own.odds.arena import Arena, Happening, Result
from rollbook.books.own.odds.budget import Allowance, OverspentError
from rollbook.books.own.odds.model import DRAW, ENDLESS, ENDS, MOST_ROUNDS, Forecast, Matchup
from rollbook.books.own.rules.results import Total
from rollbook.books.own.rules.standing import Standing
from rollbook.kit import Refusal

MOST_TRIALS = 10_000
LEAST_TRIALS = 20
_SEED = 1
_WORTH_A_TABLE = (16, 256, 4096)  # times that something has been rolled
_STEPS_OF_A_ROLL = 100
_HUGE = 40_000  # steps for one group of dice


def simulate(matchup: Matchup, work: Work, steps: int) -> Forecast:
    """Play as many trials as so many steps allow."""
    # There is room to spare, since dropping the last trial would count against long fights.
    allowance = Allowance(work, 2 * steps)
    counts = [0] * ENDS
    rounds = 0
    trials = 0
    with suppress(OverspentError):
        simulation = _Simulation(matchup, allowance)
        while trials < LEAST_TRIALS or (trials < MOST_TRIALS and allowance.left > steps):
            end, length = simulation.trial()
            counts[end] += 1
            rounds += length
            trials += 1
    if trials < LEAST_TRIALS:
        cause = "This fight takes too much work for its odds. It can still be played."
        raise Refusal("limit", cause)
    # Agresti and Coull's interval does not shrink to nothing at 0 and 1.
    near = [(count + 2) / (trials + 4) for count in counts]
    error = 1.96 * sqrt(max(chance * (1 - chance) for chance in near) / trials)
    ends = tuple(count / trials for count in counts)
    return Forecast(ends, None if counts[ENDLESS] else rounds / trials, trials, error)


class _Simulation(Arena):
    """What happens often has its exact chances put in a table, which is quicker than rolling."""

    def __init__(self, matchup: Matchup, work: Work) -> None:
        super().__init__(matchup, work)
        self._random = np.random.default_rng(_SEED).random
        self._dice_rolled = 0
        self._tables: dict[Hashable, tuple[list[float], list[Result]]] = {}
        self._times_rolled = Counter[Hashable]()
        order = steps_of(self.rules.fight.order, self.rules.fight.ties)
        self._steps_of_an_order_roll = 40 + order + self.rules.steps_of_a_sheet
        self._has_huge_dice = False  # Then even to begin a table is slow.

    def trial(self) -> tuple[int, int]:
        """How one fight ends, and in how many rounds."""
        first_round = self.matchup.bout.round if self.matchup.bout else 1
        bears = dict(self.pools.lethal)
        progress = self.begin()
        while progress.ending is None:
            bout = progress.bout
            if bout.round - first_round >= MOST_ROUNDS:
                return ENDLESS, MOST_ROUNDS
            standings = progress.standings
            name = self.whose_turn(bout, standings)
            result = self.move(bout, standings, name)
            standings.update(result.played.standings)
            for who, wounds in result.wounds:
                bears[who] -= wounds
                if bears[who] <= 0:
                    standings[who] = self.felled(standings[who])
            progress = self.after_turn(bout, standings, name)
        winner = progress.ending.winner
        return DRAW if winner is None else winner, progress.bout.round - first_round + 1

    def roll(self, sides: int, purpose: str, who: str, lowest: int) -> int:
        self._dice_rolled += 1
        self.work.spend(15)
        return 1 + int(self._random() * sides)

    def turn_order(self, standings: Sequence[Standing]) -> tuple[list[str], tuple[Total, ...]]:
        names, totals = super().turn_order(standings)
        self.work.spend(len(totals) * self._steps_of_an_order_roll)
        return names, totals

    def draw(self, key: Hashable, happening: Happening, before: Sequence[Standing]) -> Result:
        if key in self._tables:
            limits, results = self._tables[key]
            return results[bisect_right(limits, self._random())]
        dice_before = self._dice_rolled
        roller = _CountingRoller(self.source, self.work)
        roller.spend(_STEPS_OF_A_ROLL)
        played = happening(roller)
        result = self.result_of(played.standings, before)
        self._times_rolled[key] += 1
        if self._dice_rolled == dice_before:
            self._tables[key] = ([], [result])
        elif self._times_rolled[key] in _WORTH_A_TABLE and not self._has_huge_dice:
            # Making the table may cost about as much as the rolling has.
            steps = 2 * roller.spent * self._times_rolled[key]
            self._make_table(key, happening, before, Allowance(self.work, steps))
        return result

    def _make_table(
        self, key: Hashable, happening: Happening, before: Sequence[Standing], work: Work
    ) -> None:
        try:
            spread = self.every_result(happening, before, work)
        except OverspentError as overspent:
            self._has_huge_dice = overspent.steps > _HUGE
        except Refusal:
            self._has_huge_dice = True
        else:
            so_far = accumulate(ways for _, ways in spread.ways[:-1])
            limits = [ways / spread.total for ways in so_far]
            self._tables[key] = (limits, [result for result, _ in spread.ways])


class _CountingRoller(Roller):
    def __init__(self, source: Source, work: Work) -> None:
        super().__init__(source)
        self._work = work
        self.spent = 0

    def settle(self, plan: Plan, scope: Scope) -> list[Total]:
        self.spend(20 * len(plan.lines) + plan.size + plan.later_size)
        return super().settle(plan, scope)

    def spend(self, steps: int) -> None:
        self.spent += steps
        self._work.spend(steps)
