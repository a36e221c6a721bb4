"""`odds fight`: who is likely to win, and how the forecast was made."""

from rollbook.books.force.commands import StartFight
from rollbook.books.force.fight import Fight
from rollbook.books.force.odds.forecast import assumptions, forecast, lineup_of
from rollbook.books.force.odds.model import Forecast, Work
from rollbook.books.force.play import guards
from rollbook.books.force.play.fights import new_fight
from rollbook.kit import CommandContext, Refusal, bar, likelihood, listed, percent

_SLIM = 1e-9


def imagined(ctx: CommandContext, command: StartFight) -> Fight:
    """A fight between these sides, with the targets and open round of any that they are in."""
    fight = new_fight(command, ctx.entry)
    for sheet in guards.fighters(ctx, fight):
        if sheet.fight is not None and ctx.reads_scene_of(sheet.fight):
            real = guards.fight_of(ctx, sheet)
            fight.targets |= real.targets
            fight.declarations |= {name: d for name, d in real.declarations.items() if d.shown}
            fight.posting += real.posting
            ctx.secret_from_sender |= guards.has_secret_hit(ctx, real)
        elif sheet.state != "up":
            raise Refusal("illegal", f"{sheet.name} is {sheet.state}, and cannot fight.")
    return fight


def hedged(chance: float, result: Forecast) -> float:
    """A chance to show. What no trial gave, or rounding swallowed, may still happen."""
    if result.trials:
        return min(max(chance, _SLIM), 1 - _SLIM)
    ends = [end for end in (*result.wins, result.both_fall, result.endless) if end]
    if len(ends) == 1 and chance == ends[0]:
        return 1.0
    return min(chance, 1 - _SLIM) if result.error else chance


def tell_method(ctx: CommandContext, results: list[Forecast], notes: list[str]) -> None:
    """Say whether the results were solved or simulated, how closely, and what they assume."""
    error = max(r.error for r in results)
    trials = max(r.trials for r in results)
    if trials:
        method = f"Simulated from {trials:,} fights: ±{error * 100:.2f} points at 95% confidence."
    else:
        method = "Solved exactly." if error < _SLIM else f"Solved to within {error:.0e}."
    ctx.say(" ".join([method, *notes]), "aside")
    ctx.result |= {
        "method": "simulated" if trials else "solved",
        "error": error,
        "assumes": notes,
    }


def _length(result: Forecast) -> str:
    if result.rounds is None:
        if hedged(result.endless, result) == 1:
            return "Nobody can land a blow."
        return "It may never end." if result.endless else "It can drag on too long for an average."
    if not result.rounds:
        return "It is already decided."
    return f"It lasts {result.rounds:,.1f} more rounds on average."


def fight(ctx: CommandContext, command: StartFight) -> None:
    fight = imagined(ctx, command)
    notes = assumptions(guards.fighters(ctx, fight))
    result = forecast(lineup_of(ctx, fight), Work(ctx.progress))
    ctx.title = f"Odds: {fight}"
    winners = [
        f"{listed(side, most=4)} {'win' if len(side) > 1 else 'wins'}" for side in fight.sides
    ]
    for label, chance in zip(winners, result.wins, strict=True):
        ctx.tell(bar(label, hedged(chance, result)))
    for label, chance in (("both sides fall", result.both_fall), ("it never ends", result.endless)):
        if chance:
            ctx.tell(bar(label, hedged(chance, result)))
    favourite = int(result.wins[1] > result.wins[0])
    likely = likelihood(hedged(result.wins[favourite], result))
    ctx.say(f"The chance that {winners[favourite]}: {likely}.")
    ctx.say(_length(result))
    dies = dict(zip(fight.fighters, result.dies, strict=True))
    if risks := [f"{name} {percent(hedged(p, result))}" for name, p in dies.items() if p]:
        ctx.say(f"The risk of death: {', '.join(risks)}.", "bad")
    ctx.result = {
        "wins": {side[0]: min(1.0, p) for side, p in zip(fight.sides, result.wins, strict=True)},
        "both_fall": result.both_fall,
        "endless": min(1.0, result.endless),
        "rounds": result.rounds,
        "dies": dies,
    }
    tell_method(ctx, [result], notes)
