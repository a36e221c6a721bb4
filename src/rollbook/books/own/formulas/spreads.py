"""The ways in which a formula or a plan can come out.

Formulas are worked out as in play, once for each distinct way to read the dice.
"""

from collections.abc import Hashable

from rollbook.books.own.formulas.branching import Branches, Spread, Tally, Work
from rollbook.books.own.formulas.dice import Dice
from rollbook.books.own.formulas.numbers import Exact
from rollbook.books.own.formulas.plans import Line, Plan, Stage
from rollbook.books.own.formulas.scope import Rolled, Scope, Thrown
from rollbook.books.own.formulas.throws import throws
from rollbook.books.own.formulas.tree import Node, Sum, has_dice, walk
from rollbook.kit import DicePool

Known = dict[str, Rolled]


def plan_spread(plan: Plan, scope: Scope, work: Work) -> Spread[Known]:
    """What may be known after a plan. Results that nothing later can tell apart are one."""
    before = scope.known
    spread = Spread([(before, 1)], 1)
    for stage in plan.stages:
        spread = _after(stage, spread, scope, work)
    scope.known = before
    return spread


def _after(stage: Stage, spread: Spread[Known], scope: Scope, work: Work) -> Spread[Known]:
    results: dict[Hashable, Spread[Rolled]] = {}
    tally = Tally[Known]()
    for known, ways in spread.ways:
        scope.known = known
        taken = stage.takes.summary(known, scope)
        if taken not in results:
            work.spend(20 + 8 * stage.size)
            scope.watchers = stage.watchers
            results[taken] = _spread(stage.line, scope, work)
            scope.watchers = ()
        result = results[taken]
        work.spend(len(result.ways) * (12 + len(known) + 6 * len(stage.kept.readings)))
        total = spread.total * result.total
        for rolled, more in result.ways:
            after = {**known, stage.line.name: rolled}
            tally.add(stage.kept.summary(after, scope), after, ways * more, total)
    return tally.spread()


def _spread(formula: Node, scope: Scope, work: Work) -> Spread[Rolled]:
    if isinstance(formula, Line):
        inner = _spread(formula.formula, scope, work)
        finished = [
            (Rolled(formula.finish(rolled.value, scope), rolled.faces, rolled.natural), ways)
            for rolled, ways in inner.ways
        ]
        return Spread(finished, inner.total)
    if not has_dice(formula):
        return Spread([(Rolled(formula.value(scope)), 1)], 1)
    if isinstance(formula, Sum):
        return _sum(formula, scope, work)
    if isinstance(formula, Dice) and not any(map(has_dice, formula.parts())):
        return _group(formula.pool(scope), scope, work)
    return _every_branch(formula, scope, work)


def _group(pool: DicePool | None, scope: Scope, work: Work) -> Spread[Rolled]:
    if pool is None:
        return Spread([(Rolled(0), 1)], 1)
    spread = throws(pool, scope, work)
    rolled = [(Rolled(each.value, each.faces, each.value), ways) for each, ways in spread.ways]
    return Spread(rolled, spread.total)


def _sum(formula: Sum, scope: Scope, work: Work) -> Spread[Rolled]:
    """Terms are rolled apart, so they can be added one at a time."""
    add = _add_with_faces if scope.watchers else _add_totals
    spread = Spread([(Rolled(0), 1)], 1)
    for term in formula.terms:
        spread = add(spread, term.sign, _spread(term.formula, scope, work), scope, work)
    return spread


def _add_totals(
    left: Spread[Rolled], sign: int, right: Spread[Rolled], scope: Scope, work: Work
) -> Spread[Rolled]:
    work.spend((len(left.ways) + 4) * (len(right.ways) + 4))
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
    found: dict[Hashable, Spread[Thrown]] = {}

    def spread_of(pool: DicePool) -> Spread[Thrown]:
        key = (pool, scope.watchers)
        if key not in found:
            found[key] = throws(pool, scope, work)
        return found[key]

    def throw(pool: DicePool, scope: Scope) -> Thrown:
        work.spend(15)
        return branches.pick(lambda: spread_of(pool))

    scope.throw = throw
    size = sum(1 for _ in walk(formula))
    tally = Tally[Rolled]()
    for _ in branches.runs():
        work.spend(15 + 3 * size)
        scope.thrown = []
        rolled = scope.rolled_since(0, formula.value(scope))
        tally.add(_summary(rolled, scope), rolled, *branches.chance())
    return tally.spread()


def _summary(rolled: Rolled, scope: Scope) -> Hashable:
    return rolled.value, *(watcher.summary(rolled, scope) for watcher in scope.watchers)
