"""Exact odds, from playing the rules with a dealer that tries every way the dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from rollbook.books.own.formulas.branching import Branches, Tally, Work
from rollbook.books.own.formulas.numbers import Exact
from rollbook.books.own.formulas.plans import Line, Plan
from rollbook.books.own.formulas.rolling import Dealer, Total
from rollbook.books.own.formulas.scope import Rolled, Scope
from rollbook.books.own.formulas.spreads import Known, plan_spread
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.declaring import scopes_of
from rollbook.books.own.rules.fights import order_rolls
from rollbook.books.own.rules.moves import play_in
from rollbook.books.own.rules.results import Played
from rollbook.books.own.rules.sheet import View
from rollbook.books.own.rules.stage import first_that_holds
from rollbook.books.own.rules.standing import Play, Standing

_STEPS_OF_A_PLAY = 100


class Ending(Struct, frozen=True):
    """One way in which a play can end."""

    chance: Fraction
    outcomes: tuple[str, ...]  # of the move for each target, and of any follow-ups, as played
    standings: dict[str, Standing]


def outcome_odds(rules: Rules, play: Play) -> dict[str, Fraction]:
    """The chance of each of a move's outcomes, against its first target."""
    scope = scopes_of(rules, play)[0]
    scope.has_other_targets = False
    roll = rules.moves[play.verb].roll
    work = Work()
    spread = plan_spread(roll.deciding_plan, scope, work, merged=False)
    work.spend(len(spread.ways) * roll.deciding_plan.later_size)
    counts = {outcome.name: 0 for outcome in roll.outcomes}
    for known, ways in spread.ways:
        scope.known = known
        counts[first_that_holds(roll, scope).name] += ways
    return {name: Fraction(ways, spread.total) for name, ways in counts.items()}


def move_odds(rules: Rules, play: Play) -> list[Ending]:
    """Every way in which a move can end, with its effects, follow-ups and events."""
    return odds_of(lambda dice: play_in(scopes_of(rules, play), rules, play, dice))


def odds_of(happening: Callable[[Dealer], Played], work: Work | None = None) -> list[Ending]:
    """Every ending of something that is played with the dice that it is given."""
    dealer = _EveryWay(work or Work())
    tally = Tally[tuple[tuple[str, ...], dict[str, Standing]]]()
    for _ in dealer.branches.runs():
        played = happening(dealer)
        dealer.work.spend(_STEPS_OF_A_PLAY * (1 + len(played.steps)))
        outcomes = tuple(
            step.outcome for step in played.steps if step.kind in ("move", "follow-up")
        )
        key = (outcomes, *map(standing_key, played.standings.values()))
        tally.add(key, (outcomes, played.standings), *dealer.branches.chance())
    spread = tally.spread()
    return [Ending(Fraction(ways, spread.total), *ending) for ending, ways in spread.ways]


def chance_to_go_first(rules: Rules, one: Standing, other: Standing, work: Work) -> Fraction:
    """The chance that one fighter goes before another, who was named after them."""
    behind = Fraction(0)
    level = Fraction(1)
    for line, repeats in groupby(order_rolls(rules)):
        ours, theirs = (_scores(rules, line, standing, work) for standing in (one, other))
        work.spend(len(ours) * len(theirs))
        total = ours.total() * theirs.total()
        lower = sum(ours[a] * theirs[b] for a in ours for b in theirs if a < b)
        equal = sum(ways * theirs[score] for score, ways in ours.items())
        for _ in repeats:
            behind += level * Fraction(lower, total)
            level *= Fraction(equal, total)
    return 1 - behind


def _scores(rules: Rules, line: Line, standing: Standing, work: Work) -> Counter[Exact]:
    scope = Scope(View(rules, standing))
    scores = Counter[Exact]()
    for known, ways in plan_spread(Plan([line], [line.result]), scope, work, merged=True).ways:
        scores[known[line.name].value] += ways
    return scores


def never_happen(rules: Rules, plays: Sequence[Play]) -> list[str]:
    """The outcomes of a move that have no chance in any of these plays of it."""
    odds = [outcome_odds(rules, play) for play in plays]
    names = odds[0] if odds else {}
    return [name for name in names if not any(chances[name] for chances in odds)]


def standing_key(standing: Standing) -> Hashable:
    """All of a standing that play can change."""
    counts = (
        standing.stats,
        standing.pools,
        standing.conditions,
        standing.used,
        standing.cooldowns,
    )
    return standing.fresh, tuple(frozenset(count.items()) for count in counts)


class _EveryWay(Dealer):
    def __init__(self, work: Work) -> None:
        self.branches = Branches[Known]()
        self.work = work

    def spend(self, steps: int) -> None:
        self.work.spend(steps)

    def settle(self, plan: Plan, scope: Scope) -> list[Total]:
        self.work.spend(plan.size + plan.later_size)
        if plan.rolls:
            known = self.branches.pick(lambda: plan_spread(plan, scope, self.work, merged=True))
            scope.known = dict(known)
        else:
            for line in plan.lines:
                scope.known[line.name] = Rolled(line.value(scope))
        return []
