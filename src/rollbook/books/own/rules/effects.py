"""What an effect does to a standing."""

from typing import TypeVar

from msgspec.structs import replace

from rollbook.books.own.formulas.numbers import Exact, bounded, plain
from rollbook.books.own.rules.checked import Effect, Rules
from rollbook.books.own.rules.results import Change
from rollbook.books.own.rules.sheet import View
from rollbook.books.own.rules.standing import Standing

T = TypeVar("T")


def applied(
    rules: Rules, standing: Standing, effect: Effect, amount: Exact
) -> tuple[Standing, Change]:
    name = effect.name
    view = View(rules, standing)
    before = view.number(name)
    if effect.how == "loses":
        after = bounded(before - max(amount, 0))
    elif effect.how == "gains":
        after = bounded(before + max(amount, 0))
    else:
        after = amount
    if name in rules.file.pools:
        after = view.within_bounds(name, after)
        # A pool that is back at its start follows that start again, as an untouched one does.
        pools = _with(standing.pools, name, plain(after), plain(view.start(name)))
        standing = replace(standing, pools=pools)
    elif name in rules.file.stats:
        standing = replace(standing, stats=standing.stats | {name: plain(after)})
    else:
        after = max(int(after), 0)
        standing = replace(standing, conditions=_with(standing.conditions, name, after, 0))
        starts_its_count = after > 0 and (effect.how == "sets" or before == 0)
        if starts_its_count and rules.file.conditions[name].lasts == "turns":
            standing = freshened(standing, name)
    return standing, Change(standing.name, name, plain(before), plain(after))


def freshened(standing: Standing, key: str) -> Standing:
    """Note that a count has just begun, so that a turn already under way is not counted."""
    return replace(standing, fresh=tuple(sorted({*standing.fresh, key})))


def _with(entries: dict[str, T], name: str, value: T, usual: T) -> dict[str, T]:
    if value != usual:
        return entries | {name: value}
    return {other: kept for other, kept in entries.items() if other != name}
