"""`balance`: how strong to make an NPC."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from rollbook.books.force.commands import Balance, Set, StartFight
from rollbook.books.force.odds.fights import hedged, imagined, tell_method
from rollbook.books.force.odds.forecast import assumptions, forecast, lineup_of
from rollbook.books.force.odds.model import Forecast, Guard, Lineup, Work
from rollbook.books.force.play import guards
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, bar, listed, percent

MOST_SHIFT = 30
_NEIGHBOURS = 2
_FORECASTS = 10  # about as many as the search and the chart take


def balance(ctx: CommandContext, command: Balance) -> None:
    fight = imagined(ctx, StartFight(command.against, (command.name,)))
    notes = assumptions(guards.fighters(ctx, fight))
    lineup = lineup_of(ctx, fight)
    work = Work(ctx.progress, _FORECASTS)
    wanted = command.win / 100

    @cache
    def at(shift: int) -> Forecast:
        return forecast(_shifted(lineup, shift), work)

    best = _closest(lambda shift: at(shift).wins[0], wanted)
    shown = sorted({0, *range(best - _NEIGHBOURS, best + _NEIGHBOURS + 1)})

    ctx.title = f"The chance of {listed(command.against, most=4)} to beat {command.name}"
    for shift in shown:
        result = at(shift)
        risk = result.loses_someone[0]
        label = f"with {command.name} at {shift:+}" if shift else f"with {command.name} unchanged"
        if risk:
            label += f"; {percent(hedged(risk, result))} risk of a death"
        if result.endless:
            label += f"; {percent(hedged(result.endless, result))} never ends"
        ctx.tell(bar(label, hedged(result.wins[0], result)))
    npc = ctx.character(Sheet, command.name)
    line = Set(
        npc.name, attack=_plus(npc.tactics.attack, best), defense=_plus(npc.tactics.defense, best)
    )
    if best:
        ctx.say(f"Closest to {command.win}% is {best:+} on attack and defense.", hint=line.hint())
    else:
        ctx.say(f"No shift comes closer to {command.win}% than {npc.name} already is.")
    if abs(at(best).wins[0] - wanted) > 0.25:
        ctx.say(f"That is far from {command.win}%. Try other tactics or another party.", "bad")
    if npc.tactics.deal != "health":
        ctx.say("", "aside", hint=Set(npc.name, deal="health").hint("To see the risk of death"))
    ctx.result = {
        "shift": best,
        "line": str(line),
        "shifts": [
            {"shift": s, "win": min(1.0, at(s).wins[0]), "death": at(s).loses_someone[0]}
            for s in shown
        ],
    }
    tell_method(ctx, [at(shift) for shift in shown], notes)


def _closest(chance: Callable[[int], float], wanted: float) -> int:
    """The shift that brings the party's chance closest to the wanted one.

    The search walks out from 0, since fights that are far from even can be the slowest to simulate.
    """
    step = 1 if chance(0) > wanted else -1  # the party's chance falls as the NPC gets stronger

    def is_far_enough(shift: int) -> bool:
        return (chance(shift) - wanted) * step <= 0

    near = 0
    far = step
    while abs(far) < MOST_SHIFT and not is_far_enough(far):
        near = far
        stride = max(1, abs(far) // 2)
        far = step * min(MOST_SHIFT, abs(far) + stride)
    between = range(near, far + step, step)
    past = bisect_left(between, True, key=is_far_enough)
    candidates = (0, *between[max(0, past - 1) : past + 1])
    return min(candidates, key=lambda shift: (round(abs(chance(shift) - wanted), 3), abs(shift)))


def _shifted(lineup: Lineup, shift: int) -> Lineup:
    def moved(guard: Guard) -> Guard:
        return replace(guard, attack=guard.attack + shift, defense=guard.defense + shift)

    *party, npc = lineup.fighters
    npc = replace(npc, opening=moved(npc.opening), usual=moved(npc.usual))
    return replace(lineup, fighters=(*party, npc))


def _plus(tactic: str | None, shift: int) -> str:
    return f"{tactic} {'-' if shift < 0 else '+'} {abs(shift)}"
