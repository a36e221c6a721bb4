"""Finding the pools whose values make no difference to how a turn goes.

Most games have a pool that only blows wear down, and that matters only once it is gone. Its loss
is counted apart from the sheets, as wounds, so that a move is worked out once for all its values.
"""

from collections.abc import Iterable
from math import ceil

from msgspec.structs import replace

from rollbook.books.own.formulas.numbers import plain
from rollbook.books.own.formulas.tree import Full, Node, OnSheet, steps_of, walk
from rollbook.books.own.odds.model import Matchup
from rollbook.books.own.rules.checked import CheckedOutcome, Effect, Rules
from rollbook.books.own.rules.sheet import View, is_out
from rollbook.books.own.rules.standing import Standing

_AFTER_THE_FIGHT = ("fight end", "win", "loss")


class InPlay:
    """The parts of the rules that can be played before a fight is decided."""

    def __init__(self, matchup: Matchup) -> None:
        rules = matchup.rules
        moves = [rules.moves[verb] for verb in matchup.verbs]
        rolls = [*(move.roll for move in moves), *rules.follow_ups.values()]
        self.outcomes = [outcome for roll in rolls for outcome in roll.outcomes]
        self.costs = [cost for move in moves for cost in move.costs]
        self.events = [
            event.outcome
            for moment, events in rules.events.items()
            if moment not in _AFTER_THE_FIGHT
            for event in events
        ]
        fight = rules.fight
        formulas: list[Node | None] = [fight.order, fight.ties, fight.winner]
        formulas += [cost.amount for cost in self.costs]
        formulas += rules.values.values()
        for pool in rules.pools.values():
            formulas += [pool.full, pool.out, pool.start]
        for move in moves:
            formulas += [move.requires, move.uses, *move.worths.values()]
        for roll in rolls:
            formulas += roll.lines.values()
        for outcome in self.outcomes + self.events:
            formulas += [outcome.when, *outcome.plan.lines]
        self.steps = steps_of(*formulas)
        named = (node for node in walk(*formulas) if isinstance(node, OnSheet))
        self.read = {node.name for node in named if not isinstance(node, Full)}
        self.read |= {cost.name for cost in self.costs}


class Pools:
    """Takes out of a standing what no turn depends on. Wounds are counted in half points."""

    def __init__(self, matchup: Matchup, in_play: InPlay) -> None:
        self._rules = matchup.rules
        self._first = {fighter.name: fighter.standing for fighter in matchup.fighters}
        unread = [name for name in self._rules.pools if name not in in_play.read]
        self._set_aside = [name for name in unread if self._rules.pools[name].out is None]
        self._wounded = next((name for name in unread if self._takes_wounds(name, in_play)), None)
        self.lethal = dict.fromkeys(self._first, 1)  # the wounds that put each fighter out
        if self._wounded:
            self._set_aside.append(self._wounded)
            self.lethal = {name: self._lethal(name, self._wounded) for name in self._first}

    def plain(self, standing: Standing) -> Standing:
        """The standing with those pools as they were at first."""
        first = self._first[standing.name].pools
        pools = {name: n for name, n in standing.pools.items() if name not in self._set_aside}
        pools |= {name: first[name] for name in self._set_aside if name in first}
        return replace(standing, pools=pools)

    def wounds(self, before: Standing, after: Standing) -> int:
        pool = self._wounded
        if pool is None or before.pools.get(pool) == after.pools.get(pool):
            return 0
        lost = View(self._rules, before).number(pool) - View(self._rules, after).number(pool)
        return ceil(2 * max(lost, -lost))

    def felled(self, standing: Standing) -> Standing:
        """The standing of someone whom wounds have put out."""
        assert self._wounded
        return self._at_its_end(standing, self._wounded)

    def _at_its_end(self, standing: Standing, pool: str) -> Standing:
        out = self._rules.pools[pool].out
        assert out is not None
        end = plain(View(self._rules, standing).work_out(out))
        return replace(standing, pools=standing.pools | {pool: end})

    def _lethal(self, name: str, pool: str) -> int:
        first = self._first[name]
        return max(1, self.wounds(first, self._at_its_end(first, pool)))

    def _takes_wounds(self, pool: str, in_play: InPlay) -> bool:
        rules = self._rules
        if rules.pools[pool].out is None:
            return False
        # These ask in the middle of a move whether its target is out.
        if "knockout" in rules.events or any(each.target_then for each in in_play.outcomes):
            return False
        by_moves = _effects(in_play.outcomes)
        by_events = _effects(in_play.events)
        harm = "gains" if rules.file.pools[pool].counts_up else "loses"
        if {effect.how for effect in by_moves if effect.name == pool} != {harm}:
            return False
        if any(effect.name == pool for effect in by_events):
            return False
        changing = {effect.name for effect in by_moves + by_events + in_play.costs}
        if _bounds_read(rules, pool) & {*changing, *rules.file.conditions}:
            return False
        return all(is_out(rules, self._at_its_end(each, pool)) for each in self._first.values())


def _effects(outcomes: Iterable[CheckedOutcome]) -> list[Effect]:
    return [effect for outcome in outcomes for effect in outcome.effects]


def _bounds_read(rules: Rules, pool: str) -> set[str]:
    """Every name on which a pool's start, full value or end depends."""
    read = set()
    followed = {pool}
    waiting = [pool]
    while waiting:
        name = waiting.pop()
        formulas = [rules.values.get(name)]
        if bounds := rules.pools.get(name):
            formulas += [bounds.full, bounds.out, bounds.start]
        for node in walk(*formulas):
            if not isinstance(node, OnSheet):
                continue
            if not isinstance(node, Full):
                read.add(node.name)
            if node.name not in followed:
                followed.add(node.name)
                waiting.append(node.name)
    return read
