"""Who attacks whom in a round."""

from collections import Counter
from collections.abc import Iterable

from rollbook.books.force.commands import Declare, Meditate
from rollbook.books.force.fight import Fight


def own_target(fight: Fight, order: Declare | Meditate) -> str | None:
    """The target that an order names or keeps, whatever anyone else does."""
    enemies = fight.enemies_of(order.name)
    kept = fight.targets.get(order.name)
    wanted = (kept, enemies[0]) if isinstance(order, Meditate) else (order.target, kept)
    for name in wanted:
        if name in enemies:
            return name
    return None


def spread(fight: Fight, orders: Iterable[Declare | Meditate]) -> dict[str, str]:
    """Everyone's target. Those with none choose last, and take the least attacked enemy."""
    given = {order.name: order for order in orders}
    targets = {}
    for name in fight.fighters:
        if target := own_target(fight, given.get(name) or Declare(name)):
            targets[name] = target
    attackers = Counter(targets.values())
    for name in fight.fighters:
        if name not in targets:
            targets[name] = min(fight.enemies_of(name), key=attackers.__getitem__)
            attackers[targets[name]] += 1
    return targets


def likely_target(fight: Fight, order: Declare | Meditate) -> str:
    """The order's target, going by what is public, which a sealed declaration is not."""
    shown = (each.order for each in fight.declarations.values() if each.shown)
    return own_target(fight, order) or spread(fight, [*shown, order])[order.name]
