"""The ways in which one group of dice can fall, as far as the rules can tell them apart."""

from collections.abc import Hashable

from rollbook.books.own.formulas.branching import Spread, Tally, Work
from rollbook.books.own.formulas.dice import sets_off_another, worth
from rollbook.books.own.formulas.readings import Natural
from rollbook.books.own.formulas.scope import Faces, Rolled, Scope, Thrown, Watcher
from rollbook.kit import DicePool, dice_spread

RAREST = 10**9  # Explosions are followed until what is left is rarer than one in this many.


def throws(pool: DicePool, scope: Scope, work: Work) -> Spread[Thrown]:
    watchers = [watcher for watcher in scope.watchers if not isinstance(watcher, Natural)]
    if watchers:
        return _die_by_die(pool, watchers, scope, work)
    if pool.rule and not pool.explodes:
        work.spend((pool.keep(pool.count) * pool.sides) ** 2 // 8)
    spread = dice_spread(pool)
    work.spend(len(spread.ways) * (pool.count + 4) * (20 if pool.explodes else 1))
    ways = [(Thrown(pool, value, ()), some) for value, some in spread.ways.items() if some]
    return Spread(ways, spread.total)


def _die_by_die(
    pool: DicePool, watchers: list[Watcher], scope: Scope, work: Work
) -> Spread[Thrown]:
    """Add one die at a time, keeping one run of faces for all that are read alike."""
    total_matters = scope.totals_matter or len(watchers) < len(scope.watchers)
    finished = Tally[Thrown]()
    unfinished = Spread[tuple[Faces, int]]([(((), pool.count), 1)], 1)
    while _is_worth_following(unfinished):
        total = unfinished.total * pool.sides
        longer = Tally[tuple[Faces, int]]()
        for (earlier, to_roll), ways in unfinished.ways:
            work.spend(pool.sides * (12 + len(earlier)) * (1 + len(watchers)))
            for face in pool.faces:
                faces = (*earlier, face)
                rolled = Rolled(0, faces)
                seen = tuple(watcher.summary(rolled, scope) for watcher in watchers)
                left = to_roll if sets_off_another(pool, face) else to_roll - 1
                if left:
                    so_far = _so_far(pool, faces) if total_matters else None
                    longer.add((left, so_far, seen), (faces, left), ways, total)
                else:
                    value = worth(pool, faces) if total_matters else 0
                    finished.add((value, seen), Thrown(pool, value, faces), ways, total)
        unfinished = longer.spread()
    return finished.spread()


def _is_worth_following(unfinished: Spread[tuple[Faces, int]]) -> bool:
    return sum(ways for _, ways in unfinished.ways) * RAREST >= unfinished.total


def _so_far(pool: DicePool, faces: Faces) -> Hashable:
    """All about these faces that can matter to what the whole group comes to."""
    if not pool.rule:
        return worth(pool, faces)
    best_first = sorted(faces, reverse=not pool.keeps_lowest)
    if pool.explodes and pool.rule.startswith("d"):
        return tuple(best_first)
    return tuple(best_first[: pool.keep(pool.count)])
