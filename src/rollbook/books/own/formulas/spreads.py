"""The ways in which a formula or a plan can come out.

Formulas are worked out as in play, once for each distinct way to read the dice.
"""

from collections.abc import Hashable
from math import lcm

from rollbook.books.own.formulas.branching import Branches, Spread, Tally, Work
from rollbook.books.own.formulas.dice import Dice, is_one_group
from rollbook.books.own.formulas.numbers import Exact, are_plain
from rollbook.books.own.formulas.plans import Line, Plan, Stage, Uses
from rollbook.books.own.formulas.scope import Rolled, Scope, Thrown
from rollbook.books.own.formulas.throws import throws
from rollbook.books.own.formulas.tree import Node, Sum, has_dice, steps_of
from rollbook.kit import DicePool

Known = dict[str, Rolled]


def plan_spread(plan: Plan, scope: Scope, work: Work, *, merged: bool) -> Spread[Known]:
    """What may be known after a plan. If `merged`, all that nothing later tells apart is one."""
    before = scope.known
    spread = Spread([(dict(before), 1)], 1)
    kept = Uses()
    for stage in plan.stages:
        if stage.rolls:
            spread = _after_roll(stage, _merged(spread, kept, scope), scope, work)
        else:
            spread = _after_sum(stage, spread, scope, work)
        kept = stage.kept
    if merged:
        spread = _merged(spread, kept, scope)
    scope.known = before
    return spread


def _merged(spread: Spread[Known], kept: Uses, scope: Scope) -> Spread[Known]:
    if len(spread.ways) == 1:
        return spread
    tally = Tally[Known]()
    for known, ways in spread.ways:
        tally.add(kept.summary(known, scope), known, ways, spread.total)
    return tally.spread()


def _after_sum(stage: Stage, spread: Spread[Known], scope: Scope, work: Work) -> Spread[Known]:
    work.spend(len(spread.ways) * (2 + stage.size))
    line = stage.line
    for known, _ in spread.ways:
        scope.known = known
        known[line.name] = Rolled(line.value(scope))
    return spread


def _after_roll(stage: Stage, spread: Spread[Known], scope: Scope, work: Work) -> Spread[Known]:
    results: dict[Hashable, Spread[Rolled]] = {}
    rolls = []
    for known, ways in spread.ways:
        scope.known = known
        taken = stage.takes.summary(known, scope)
        if taken not in results:
            results[taken] = _spread_of_stage(stage, scope, work)
        work.spend(len(results[taken].ways) * (10 + len(known) + 4 * len(stage.kept.readings)))
        rolls.append((known, ways, results[taken]))
    common = lcm(*(result.total for result in results.values()))
    name = stage.line.name
    after = []
    for known, ways, result in rolls:
        scaled = ways * (common // result.total)
        after += [({**known, name: rolled}, scaled * more) for rolled, more in result.ways]
    return Spread(after, spread.total * common)


def _spread_of_stage(stage: Stage, scope: Scope, work: Work) -> Spread[Rolled]:
    work.spend(20 + 8 * stage.size)
    scope.watchers = stage.watchers
    scope.totals_matter = stage.totals_matter
    spread = _spread(stage.line, scope, work)
    scope.watchers = ()
    scope.totals_matter = True
    return spread


def _spread(formula: Node, scope: Scope, work: Work) -> Spread[Rolled]:
    if isinstance(formula, Line):
        return _finished(formula, _spread(formula.formula, scope, work), scope)
    if isinstance(formula, Sum):
        return _sum(formula, scope, work)
    if isinstance(formula, Dice) and is_one_group(formula):
        return _group(formula.pool(scope), scope, work)
    if not has_dice(formula):
        return Spread([(Rolled(formula.value(scope)), 1)], 1)
    return _every_branch(formula, scope, work)


def _finished(line: Line, spread: Spread[Rolled], scope: Scope) -> Spread[Rolled]:
    values = [rolled.value for rolled, _ in spread.ways]
    if not scope.modifiers.get(line.name) and are_plain(values):
        return spread
    finished = [
        (Rolled(line.finish(rolled.value, scope), rolled.faces, rolled.natural), ways)
        for rolled, ways in spread.ways
    ]
    return Spread(finished, spread.total)


def _group(pool: DicePool | None, scope: Scope, work: Work) -> Spread[Rolled]:
    if pool is None:
        return Spread([(Rolled(0), 1)], 1)
    spread = throws(pool, scope, work)
    rolled = [(Rolled(each.value, each.faces, each.value), ways) for each, ways in spread.ways]
    return Spread(rolled, spread.total)


def _sum(formula: Sum, scope: Scope, work: Work) -> Spread[Rolled]:
    """Terms are rolled apart, so they can be added one at a time."""
    add = _add_with_faces if scope.watchers else _add_totals
    terms = list(formula.terms)
    spread = Spread([(Rolled(0), 1)], 1)
    if terms[0].sign == 1:
        spread = _spread(terms.pop(0).formula, scope, work)
    for term in terms:
        other = _spread(term.formula, scope, work)
        first, _ = other.ways[0]
        is_a_number = other.total == 1 and first == Rolled(first.value)
        if is_a_number:
            spread = _shifted(spread, term.sign * first.value, work)
        else:
            spread = add(spread, term.sign, other, scope, work)
    return spread


def _shifted(spread: Spread[Rolled], by: Exact, work: Work) -> Spread[Rolled]:
    work.spend(len(spread.ways) * (2 if isinstance(by, int) else 15))
    ways = [(Rolled(each.value + by, each.faces, each.natural), n) for each, n in spread.ways]
    return Spread(ways, spread.total)


def _add_totals(
    left: Spread[Rolled], sign: int, right: Spread[Rolled], scope: Scope, work: Work
) -> Spread[Rolled]:
    is_whole = all(isinstance(rolled.value, int) for rolled, _ in left.ways + right.ways)
    steps_of_a_pair = 1 if is_whole else 15
    work.spend((len(left.ways) + 4) * (len(right.ways) + 4) * steps_of_a_pair)
    terms = [(sign * rolled.value, ways) for rolled, ways in right.ways]
    totals: dict[Exact, int] = {}
    for rolled, ways in left.ways:
        so_far = rolled.value
        for term, more in terms:
            total = so_far + term
            totals[total] = totals.get(total, 0) + ways * more
    added = [(Rolled(total), ways) for total, ways in totals.items()]
    return Spread(added, left.total * right.total)


def _add_with_faces(
    left: Spread[Rolled], sign: int, right: Spread[Rolled], scope: Scope, work: Work
) -> Spread[Rolled]:
    work.spend(len(left.ways) * len(right.ways) * (10 + 8 * len(scope.watchers)))
    tally = Tally[Rolled]()
    for one, ways in left.ways:
        for other, more in right.ways:
            value = one.value + sign * other.value
            both = Rolled(value, one.faces + other.faces, one.natural + other.natural)
            tally.add(_summary(both, scope), both, ways * more, left.total * right.total)
    return tally.spread()


def _every_branch(formula: Node, scope: Scope, work: Work) -> Spread[Rolled]:
    branches = Branches[Thrown]()
    found: dict[object, Spread[Thrown]] = {}

    def spread_of(pool: DicePool) -> Spread[Thrown]:
        key = (pool, scope.watchers, scope.totals_matter)
        if key not in found:
            found[key] = throws(pool, scope, work)
        return found[key]

    def throw(pool: DicePool, scope: Scope) -> Thrown:
        work.spend(15)
        return branches.pick(lambda: spread_of(pool))

    scope.throw = throw
    size = steps_of(formula)
    tally = Tally[Rolled]()
    for _ in branches.runs():
        work.spend(15 + 3 * size)
        scope.thrown = []
        rolled = scope.rolled_since(0, formula.value(scope))
        tally.add(_summary(rolled, scope), rolled, *branches.chance())
    return tally.spread()


def _summary(rolled: Rolled, scope: Scope) -> Hashable:
    return rolled.value, *(watcher.summary(rolled, scope) for watcher in scope.watchers)
