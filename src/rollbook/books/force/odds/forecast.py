"""From sheets to a forecast, by the best method that fits."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from rollbook.books.force.fight import Fight
from rollbook.books.force.house import House
from rollbook.books.force.odds.model import NOBODY, Fighter, Forecast, Guard, Lineup, Work
from rollbook.books.force.odds.strikes import known_stance, seen_stance
from rollbook.books.force.open_questions import Hit
from rollbook.books.force.play import guards
from rollbook.books.force.play.hits import land
from rollbook.books.force.play.perils import save_of
from rollbook.books.force.play.stances import Stance
from rollbook.books.force.rules.body import FALLEN
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Refusal, listed, total_of

LARGEST = 10_000  # of a modifier, a bonus, or health or stamina left
SECONDS_TO_SOLVE = 1.0
_NO_SAVE = 21


def forecast(lineup: Lineup, work: Work) -> Forecast:
    forecasts, _ = compare([lineup], 0, work)
    return forecasts[0]


def compare(
    lineups: Sequence[Lineup], side: int, work: Work
) -> tuple[list[Forecast], Callable[[int, int], bool]]:
    """Each line-up's forecast, and a test of whether one clearly beats another for that side."""
    from rollbook.books.force.odds import simulation  # numpy is slow to import

    solvers = [solver for solver in map(_solver, lineups) if solver]
    if len(solvers) < len(lineups):
        tallies = simulation.simulate(lineups, work)
        return [t.forecast() for t in tallies], lambda a, b: tallies[a].beats(tallies[b], side)
    solved = []
    for solve, lineup in zip(solvers, lineups, strict=True):
        work.advance(1)
        solved.append(solve(lineup))
    margin = 2 * max(result.error for result in solved)
    return solved, lambda a, b: solved[a].wins[side] - solved[b].wins[side] > margin


def _solver(lineup: Lineup) -> Callable[[Lineup], Forecast] | None:
    """A function that solves the line-up exactly, if it is a duel that can be solved quickly."""
    from rollbook.books.force.odds import duel, siege

    fighters = lineup.fighters
    if len(fighters) != 2 or any(fighter.save is not None for fighter in fighters):
        return None
    if foregone := _foregone(lineup):
        return lambda _: foregone
    method = duel if all(fighter.usual.delivers for fighter in fighters) else siege
    return method.solve if method.seconds(lineup) <= SECONDS_TO_SOLVE else None


def _foregone(lineup: Lineup) -> Forecast | None:
    """A duel that is already decided, or in which nobody attacks."""
    a, b = lineup.fighters
    if a.up and b.up and (a.usual.delivers or b.usual.delivers):
        return None
    dies = (float(a.health <= 0), float(b.health <= 0))
    return Forecast(
        wins=(float(a.up and not b.up), float(b.up and not a.up)),
        both_fall=float(not a.up and not b.up),
        endless=float(a.up and b.up),
        rounds=None if a.up and b.up else 0.0,
        dies=dies,
        loses_someone=dies,
        error=0.0,
    )


def lineup_of(
    ctx: CommandContext, fight: Fight, openings: Mapping[str, Stance] | None = None
) -> Lineup:
    """The fight as it stands, with open hits dealt as stamina. It changes the sheets in `ctx`."""
    house = ctx.rules(House)
    sheets = guards.fighters(ctx, fight)
    told = len(ctx.blocks)
    for sheet in sheets:
        hit = sheet.question(Hit)
        if hit and hit.target in fight.fighters:
            sheet.questions.remove(hit)
            land(ctx, sheet, hit, "stamina")
    del ctx.blocks[told:]
    fighters = (_fighter(s, fight, house, (openings or {}).get(s.name)) for s in sheets)
    return Lineup(tuple(fighters), house.past_25 == "cap", fight.rolled)


def _fighter(sheet: Sheet, fight: Fight, house: House, opening: Stance | None) -> Fighter:
    """The sheet as numbers. After the first round, they are assumed able to pay for attacks."""
    opening = opening or seen_stance(sheet, fight, house)
    tactics = opening.next_tactics if opening else sheet.tactics
    solvent = replace(sheet, tactics=tactics, attunement=max(1, tactics.cost))
    opening = opening or known_stance(solvent, fight, house)
    fighter = Fighter(
        name=sheet.name,
        side=int(sheet.name in fight.sides[1]),
        target=fight.fighters.index(opening.target) if opening.aimed else NOBODY,
        opening=_guard(opening),
        usual=_guard(known_stance(replace(solvent, bonus=0), fight, house)),
        deals_health=tactics.deal == "health",
        health=0 if sheet.state == "dead" else sheet.health - FALLEN,
        stamina=max(0, sheet.stamina - FALLEN),
        save=_save(sheet),
    )
    sizes = [fighter.usual.attack, fighter.usual.defense]
    if fighter.up:
        sizes += [sheet.health, sheet.stamina]
    if max(sheet.bonus, *map(abs, sizes)) > LARGEST:
        raise Refusal(
            "limit",
            f"The odds of a fight cover modifiers, bonuses, health and stamina up to {LARGEST:,}, "
            f"and {sheet.name} is past that.",
        )
    return fighter


def _guard(stance: Stance) -> Guard:
    return Guard(
        total_of(stance.terms["attack"]),
        total_of(stance.terms["defense"]),
        delivers=not stance.withheld,
        rolls_attack="attack" in stance.dice,
        rolls_defense="defense" in stance.dice,
    )


def _save(sheet: Sheet) -> int | None:
    """The lowest face that spares a crushed fighter a point; None if they are not crushed."""
    if sheet.peril is None or sheet.peril.kind == "pinned":
        return None
    if sheet.peril.kind == "limb":
        return _NO_SAVE
    terms, dc = save_of(sheet, sheet.peril)
    return max(-2 * LARGEST, min(_NO_SAVE, dc - total_of(terms)))


def assumptions(sheets: list[Sheet]) -> list[str]:
    """What the forecast takes for granted, where that could matter. Ask before `line_up`."""
    cases: dict[str, Callable[[Sheet], object]] = {
        "Assumes that {} deals the open hit as stamina.": lambda s: s.question(Hit),
        "Assumes that {} deals stamina, rather than attunement or a weapon.": (
            lambda s: s.tactics.deal in ("attunement", "weapon")
        ),
        "Assumes that {} can always pay for an attack.": (
            lambda s: s.tactics.cost or (s.tactics.arms == "force" and not s.attunement)
        ),
        "Assumes that nobody lifts the weight off {}.": lambda s: _save(s) is not None,
    }
    notes = [
        "Assumes that everyone keeps to their tactics, dealing stamina unless those say health."
    ]
    if len(sheets) > 2:
        notes.append("Whoever has no target takes the enemy with the fewest attackers.")
    for note, applies in cases.items():
        if names := [sheet.name for sheet in sheets if applies(sheet)]:
            notes.append(note.format(listed(names)))
    return notes
