"""From sheets to a forecast, by the best method that fits."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from rollbook.books.own.odds.budget import Allowance, Meter, OverspentError
from rollbook.books.own.odds.model import Fighter, Forecast, Matchup
from rollbook.books.own.odds.solver import solve
from rollbook.books.own.play.fights import sides_of
from rollbook.books.own.play.plays import actor_party, fight_of, target_party
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.turns import Bout
from rollbook.books.own.verbs.fights import StartFight
from rollbook.kit import CommandContext, Refusal, pick


def forecast(matchup: Matchup, meter: Meter, to_solve: int, to_simulate: int) -> Forecast:
    """Solve a duel if so many steps are enough, and otherwise simulate the fight."""
    if len(matchup.fighters) == 2:
        # Dice that have no exact odds are refused, but they can still be rolled.
        with suppress(OverspentError, Refusal):
            return solve(matchup, Allowance(meter, to_solve))
    from rollbook.books.own.odds.simulator import simulate  # numpy is slow to import.

    return simulate(matchup, meter, to_simulate)


def matchup_of(rules: Rules, ctx: CommandContext, command: StartFight) -> Matchup:
    """The fight that these sides are in, or else a new one from their sheets as they stand."""
    ours, theirs = sides_of(ctx, command)
    for sheet in ours + theirs:
        # Even the time that the answer took would tell of the sheet.
        if ctx.hides(sheet.name):
            raise Refusal("forbidden", "That would tell of a hidden sheet or a secret roll.")
        if not sheet.is_up and sheet.fight is None:
            raise Refusal("illegal", f"{sheet.name} is out, and cannot fight.")
    our_verbs = _verbs(rules, command.moves)
    their_verbs = _verbs(rules, command.enemy_moves or command.moves)
    all_verbs = {*our_verbs, *their_verbs}
    sides = (
        tuple(_fighter(sheet, our_verbs, all_verbs) for sheet in ours),
        tuple(_fighter(sheet, their_verbs, all_verbs) for sheet in theirs),
    )
    return Matchup(rules, sides, _under_way(ctx, ours[0], command))


def _verbs(rules: Rules, asked: Sequence[str]) -> tuple[str, ...]:
    if asked:
        return tuple(dict.fromkeys(pick(verb, rules.moves, "There is no move") for verb in asked))
    harmful = tuple(verb for verb, move in rules.moves.items() if move.harms)
    usual = harmful or tuple(rules.moves)[:1]
    return tuple(dict.fromkeys([*usual, *_recovering(rules, usual)]))


def _recovering(rules: Rules, verbs: Sequence[str]) -> Iterator[str]:
    """The moves that win back what these cost, for a fighter who cannot pay."""
    costs = (cost for verb in verbs for cost in rules.moves[verb].costs)
    spent = {cost.name for cost in costs if not cost.on_target}
    for verb, move in rules.moves.items():
        effects = (effect for outcome in move.roll.outcomes for effect in outcome.effects)
        gained = {each.name for each in effects if each.how != "loses" and not each.on_target}
        if gained & spent:
            yield verb


def _fighter(sheet: Sheet, verbs: tuple[str, ...], all_verbs: set[str]) -> Fighter:
    rolling = {verb: actor_party(sheet, verb, {}).modifiers for verb in verbs}
    opposing = {verb: target_party(sheet, verb, {}).modifiers for verb in all_verbs}
    return Fighter(sheet.standing, verbs, rolling, opposing)


def _under_way(ctx: CommandContext, sheet: Sheet, command: StartFight) -> Bout | None:
    fight = fight_of(ctx, sheet)
    if fight is None:
        return None
    sides = (command.side, command.enemies)
    if set(map(frozenset, sides)) != set(map(frozenset, fight.bout.sides)):
        return None
    return replace(fight.bout, sides=sides)
