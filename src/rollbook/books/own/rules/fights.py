"""What the rules do around the moves: a fight's start and end, its turns, and their order."""

from collections.abc import Sequence
from itertools import groupby
from math import floor

from msgspec.structs import replace

from rollbook.books.own.formulas.numbers import plain
from rollbook.books.own.formulas.plans import Line, Plan
from rollbook.books.own.formulas.rolling import Dealer, Roller, Source, Total
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.formulas.tree import has_dice
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.results import Change, Played, Step
from rollbook.books.own.rules.sheet import View
from rollbook.books.own.rules.stage import Stage
from rollbook.books.own.rules.standing import Standing

MOST_TIE_BREAKS = 10


def start_fight(rules: Rules, standings: Sequence[Standing], source: Source | Dealer) -> Played:
    stage = Stage(rules, [replace(standing, used={}) for standing in standings], source)
    for standing in standings:
        stage.play_events("fight start", standing.name)
    return stage.played()


def start_turn(rules: Rules, standing: Standing, source: Source | Dealer) -> Played:
    name = standing.name
    stage = Stage(rules, [standing], source)
    stage.play_events("turn start", name)
    stage.play_changes()
    stage.standings[name] = replace(stage.standings[name], fresh=())
    return stage.played()


def end_turn(rules: Rules, standing: Standing, source: Source | Dealer) -> Played:
    stage = Stage(rules, [standing], source)
    stage.play_events("turn end", standing.name)
    _keep_up(stage, "turn end", count_down(rules, stage.standings[standing.name]))
    return stage.played()


def count_down(rules: Rules, standing: Standing) -> Standing:
    """Take a turn off each condition and cooldown that has lasted through the whole of it."""
    conditions = dict(standing.conditions)
    for name, condition in rules.file.conditions.items():
        if name in conditions and condition.lasts == "turns" and name not in standing.fresh:
            conditions[name] -= 1
    cooldowns = dict(standing.cooldowns)
    for verb in cooldowns:
        if f"/{verb}" not in standing.fresh:
            cooldowns[verb] -= 1
    return replace(
        standing, conditions=_running(conditions), cooldowns=_running(cooldowns), fresh=()
    )


def end_fight(
    rules: Rules,
    winners: Sequence[Standing],
    losers: Sequence[Standing],
    source: Source | Dealer,
    drawn: Sequence[Standing] = (),
) -> Played:
    stage = Stage(rules, [*winners, *losers, *drawn], source)
    for winner in winners:
        stage.play_events("win", winner.name, [loser.name for loser in losers])
    for loser in losers:
        stage.play_events("loss", loser.name, [winner.name for winner in winners])
    for name in list(stage.standings):
        stage.play_events("fight end", name)
    stage.play_changes()
    for standing in list(stage.standings.values()):
        _keep_up(stage, "fight end", _rested(rules, standing))
    return stage.played()


def after_change(
    rules: Rules, before: Standing, after: Standing, source: Source | Dealer
) -> Played:
    """Play the events that a change made by hand has set off."""
    stage = Stage(rules, [replace(before, name=after.name)], source)
    stage.standings[after.name] = after
    return stage.played()


def _running(counts: dict[str, int]) -> dict[str, int]:
    return {name: turns for name, turns in counts.items() if turns > 0}


def _rested(rules: Rules, standing: Standing) -> Standing:
    file = rules.file
    refilled = {name for name, pool in file.pools.items() if pool.refills}
    ended = {name for name, condition in file.conditions.items() if condition.lasts != "always"}
    pools = {name: value for name, value in standing.pools.items() if name not in refilled}
    conditions = {name: turns for name, turns in standing.conditions.items() if name not in ended}
    return replace(standing, pools=pools, conditions=conditions, used={}, cooldowns={}, fresh=())


def _keep_up(stage: Stage, title: str, after: Standing) -> None:
    """Put a standing in place, and tell of the pools and conditions that it changes."""
    rules = stage.rules
    before = stage.standings[after.name]
    stage.standings[after.name] = after
    if before.pools == after.pools and before.conditions == after.conditions:
        return
    earlier = View(rules, before)
    later = View(rules, after)
    changes = []
    for name in (*rules.file.pools, *rules.file.conditions):
        change = Change(after.name, name, plain(earlier.number(name)), plain(later.number(name)))
        if change.before != change.after:
            changes.append(change)
    if changes:
        stage.steps.append(Step("upkeep", title, after.name, changes=tuple(changes)))


def order_rolls(rules: Rules) -> list[Line]:
    """What is rolled for the order, and then for each tie in a row."""
    order = rules.fight.order
    if order is None:
        return []
    tie_break = rules.fight.ties or order
    tries = MOST_TIE_BREAKS if has_dice(tie_break) else int(tie_break is not order)
    return [order, *[tie_break] * tries]


def turn_order(
    rules: Rules, standings: Sequence[Standing], source: Source
) -> tuple[list[str], tuple[Total, ...]]:
    """The fighters' names, first to last, with what they rolled. Lasting ties stay as named."""
    roller = Roller(source)
    totals: list[Total] = []

    def ranked(group: Sequence[Standing], lines: list[Line]) -> list[str]:
        if not lines:
            return [standing.name for standing in group]
        scores = {}
        for standing in group:
            (total,) = roller.settle(Plan(lines[:1], ()), Scope(View(rules, standing)))
            totals.append(total)
            scores[standing.name] = total.value
        names = []
        best_first = sorted(group, key=lambda standing: -scores[standing.name])
        for _, level in groupby(best_first, key=lambda standing: scores[standing.name]):
            tied = list(level)
            names += ranked(tied, lines[1:] if len(tied) > 1 else [])
        return names

    return ranked(standings, order_rolls(rules)), tuple(totals)


def round_limit(rules: Rules, standings: Sequence[Standing]) -> int | None:
    rounds = rules.fight.rounds
    if rounds is None or not standings:
        return None
    return max(1, floor(min(View(rules, standing).work_out(rounds) for standing in standings)))


def winner_on_points(rules: Rules, sides: Sequence[Sequence[Standing]]) -> int | None:
    """Which side wins when the rounds run out. None is a draw."""
    winner = rules.fight.winner
    if winner is None:
        return None
    points = [sum(View(rules, standing).work_out(winner) for standing in side) for side in sides]
    best = max(points)
    return points.index(best) if points.count(best) == 1 else None
