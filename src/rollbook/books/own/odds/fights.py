"""`odds fight`: who is likely to win, and how that was worked out."""

from collections.abc import Sequence

from rollbook.books.own.game import Game
from rollbook.books.own.odds.budget import A_SECOND, Meter
from rollbook.books.own.odds.forecast import forecast, matchup_of
from rollbook.books.own.odds.model import DRAW, ENDLESS, MOST_ROUNDS, Fighter, Forecast, Matchup
from rollbook.books.own.play.guards import challenges_of
from rollbook.books.own.standings import sheet_of
from rollbook.books.own.verbs.fights import StartFight
from rollbook.kit import CommandContext, bar, likelihood, listed

TO_SOLVE = 3 * A_SECOND // 2
TO_SIMULATE = 3 * A_SECOND
_SLIM = 1e-9


def odds_of_fight(game: Game, ctx: CommandContext, command: StartFight) -> None:
    matchup = matchup_of(game.rules, ctx, command)
    result = forecast(matchup, Meter(ctx.progress, TO_SOLVE + TO_SIMULATE), TO_SOLVE, TO_SIMULATE)
    sides = (command.side, command.enemies)
    ctx.title = f"Odds: {' vs '.join(', '.join(side) for side in sides)}"
    winners = [f"{listed(side, most=4)} {'win' if len(side) > 1 else 'wins'}" for side in sides]
    for end, label in enumerate(winners):
        ctx.tell(bar(label, shown(result, end)))
    for end, label in ((DRAW, "a draw"), (ENDLESS, without_end(result))):
        if result.ends[end]:
            ctx.tell(bar(label, shown(result, end)))
    favourite = int(result.ends[1] > result.ends[0])
    if result.ends[favourite]:
        ctx.say(f"The chance that {winners[favourite]}: {likelihood(shown(result, favourite))}.")
    if result.rounds is not None:
        counting = ", counting this one" if matchup.bout else ""
        ctx.say(f"It lasts {result.rounds:,.1f} rounds on average{counting}.")
    ctx.result = {
        "wins": {side[0]: result.ends[end] for end, side in enumerate(sides)},
        "draw": result.ends[DRAW],
        "endless": result.ends[ENDLESS],
        "rounds": result.rounds,
    }
    tell_method(ctx, matchup, [result])


def shown(result: Forecast, end: int) -> float:
    """A chance to show. What no trial gave, or rounding swallowed, may still happen."""
    chance = result.ends[end]
    if result.trials:
        return min(max(chance, _SLIM), 1 - _SLIM)
    is_certain = sum(map(bool, result.ends)) == 1
    return chance if is_certain else min(chance, 1 - _SLIM)


def without_end(result: Forecast) -> str:
    return f"it outlasts {MOST_ROUNDS} rounds" if result.trials else "it never ends"


def tell_method(ctx: CommandContext, matchup: Matchup, results: Sequence[Forecast]) -> None:
    """Say whether the results were solved or simulated, how closely, and what they assume."""
    error = max(result.error for result in results)
    trials = min((result.trials for result in results if result.trials), default=0)
    if trials:
        method = f"Simulated from {trials:,} fights: ±{error * 100:.1f} points at 95% confidence."
    elif any(result.is_cut_off for result in results):
        method = "Solved exactly, but for runs of explosions that are too rare to count."
    else:
        method = "Solved exactly."
    notes = _assumptions(ctx, matchup)
    ctx.say(" ".join([method, *notes]), "aside")
    ctx.result |= {"method": "simulated" if trials else "solved", "error": error, "assumes": notes}


def _assumptions(ctx: CommandContext, matchup: Matchup) -> list[str]:
    file = matchup.rules.file
    ours, theirs = (side[0] for side in matchup.sides)
    if ours.verbs == theirs.verbs:
        notes = [f"Assumes that everyone uses {_moves(ours)}."]
    else:
        notes = [f"Assumes that {each.name}'s side uses {_moves(each)}." for each in (ours, theirs)]
    moves = [file.moves[verb] for verb in matchup.verbs]
    if any(move.costs or move.requires or move.uses or move.cooldown for move in moves):
        notes.append("Whoever cannot do so passes.")
    if any(move.options or move.target_options for move in moves):
        notes.append("Options are left at their defaults.")
    if len(matchup.fighters) > 2:
        notes.append("Each goes for the first named enemy who is still up.")
    if matchup.bout:
        notes.append(f"The fight goes on from round {matchup.bout.round}.")
        if _has_open_move(ctx, matchup):
            notes.append("A move that awaits its answer counts as not yet rolled.")
    elif file.fight.order is None or not file.fight.turns:
        notes.append(f"They take turns, {ours.name} first.")
    if any(any(each.rolling.values()) or any(each.opposing.values()) for each in matchup.fighters):
        notes.append("The GM's conditions last throughout.")
    return notes


def _moves(fighter: Fighter) -> str:
    return ", or else ".join(fighter.verbs)


def _has_open_move(ctx: CommandContext, matchup: Matchup) -> bool:
    sheets = [sheet_of(ctx, fighter.name) for fighter in matchup.fighters]
    return any(not each.secret for sheet in sheets for each in challenges_of(ctx, sheet))
