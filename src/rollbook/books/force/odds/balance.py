"""`balance`: how strong to make an NPC."""

from bisect import bisect_left
from functools import cache

from msgspec.structs import replace

from rollbook.books.force.commands import Balance, Set, StartFight
from rollbook.books.force.odds.fights import hedged, imagined, tell_method
from rollbook.books.force.odds.forecast import assumptions, forecast, line_up
from rollbook.books.force.odds.model import Forecast, Guard, Lineup, Work
from rollbook.books.force.play import guards
from rollbook.books.force.sheet import Sheet
from rollbook.core.chances import bar, percent
from rollbook.core.table import Table
from rollbook.core.wording import listed

SHIFTS = range(-30, 31)
_NEIGHBOURS = 2
_FORECASTS = 10  # about as many as the search and the chart take


def balance(table: Table, command: Balance) -> None:
    fight = imagined(table, StartFight(command.against, (command.name,)))
    notes = assumptions(guards.fighters(table, fight))
    lineup, work, wanted = (
        line_up(table, fight),
        Work(table.progress, _FORECASTS),
        command.win / 100,
    )

    @cache
    def at(shift: int) -> Forecast:
        return forecast(_shifted(lineup, shift), work)

    # The party's chance falls as the NPC's modifiers rise.
    past = bisect_left(SHIFTS, True, key=lambda shift: at(shift).wins[0] < wanted)
    best = min(SHIFTS[max(0, past - 1) : past + 1], key=lambda s: abs(at(s).wins[0] - wanted))
    shown = sorted({0, *(s for s in SHIFTS if abs(s - best) <= _NEIGHBOURS)})

    table.title = f"The chance of {listed(command.against, most=4)} to beat {command.name}"
    for shift in shown:
        result = at(shift)
        risk = result.loses_someone[0]
        death = f", with {percent(hedged(risk, result))} risk of a death" if risk else ""
        label = f"at {shift:+}" if shift else "as they stand"
        table.tell(bar(label + death, hedged(result.wins[0], result)))
    npc = table.character(Sheet, command.name)
    line = Set(
        npc.name, attack=_plus(npc.tactics.attack, best), defense=_plus(npc.tactics.defense, best)
    )
    if best:
        table.say(f"Closest to {command.win}% is {best:+} on attack and defense. Type: {line}")
    else:
        table.say(f"{npc.name} is already as close to {command.win}% as a whole shift can come.")
    if npc.tactics.deal != "health":
        notes.append(f"To see the risk of death, type: {Set(npc.name, deal='health')}")
    table.result = {
        "shift": best,
        "line": str(line),
        "shifts": [
            {"shift": s, "win": min(1.0, at(s).wins[0]), "death": at(s).loses_someone[0]}
            for s in shown
        ],
    }
    tell_method(table, [at(shift) for shift in shown], notes)


def _shifted(lineup: Lineup, shift: int) -> Lineup:
    def moved(guard: Guard) -> Guard:
        return replace(guard, attack=guard.attack + shift, defense=guard.defense + shift)

    *party, npc = lineup.fighters
    npc = replace(npc, opening=moved(npc.opening), usual=moved(npc.usual))
    return replace(lineup, fighters=(*party, npc))


def _plus(tactic: str | None, shift: int) -> str:
    return f"{tactic} {'-' if shift < 0 else '+'} {abs(shift)}"
