"""`advise`: what each choice that a fighter now has is worth."""

from collections.abc import Callable, Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.force.commands import Advise, Deal, Declare
from rollbook.books.force.fight import Declaration, Fight
from rollbook.books.force.house import House
from rollbook.books.force.odds.fights import hedged, tell_method
from rollbook.books.force.odds.forecast import assumptions, compare, lineup_of
from rollbook.books.force.odds.model import Lineup, Work
from rollbook.books.force.odds.strikes import known_stance
from rollbook.books.force.open_questions import Hit
from rollbook.books.force.play import guards
from rollbook.books.force.play.hits import land
from rollbook.books.force.play.rounds import pay_and_gain
from rollbook.books.force.play.stances import GIVEN_UP, Stance, stance_of, vetted
from rollbook.books.force.play.wording import GIVING_UP
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Refusal, bar

MOST_TARGETS = 4  # each takes a share of the trials


class Choice(Struct, frozen=True):
    line: Deal | Declare
    label: str
    lineup: Lineup
    effects: list[str]
    pressed: Deal | Declare  # the command as a button sends it, to find the button to mark
    valued: bool = True  # whether the win chance counts all that it does in the fight


def advise(ctx: CommandContext, command: Advise) -> None:
    sheet = ctx.character(Sheet, command.name)
    fight = guards.fight_of(ctx, sheet)
    hit = sheet.question(Hit)
    ctx.secret_from_sender = guards.has_secret_hit(ctx, fight)
    if ctx.secret_from_sender:
        return
    choices = list(_blows(ctx, sheet, hit) if hit else _orders(ctx, sheet))
    notes = assumptions(
        [replace(s, questions=[]) if s is sheet else s for s in guards.fighters(ctx, fight)]
    )
    work = Work(ctx.progress, len(choices))
    side = int(sheet.name in fight.sides[1])
    results, beats = compare([choice.lineup for choice in choices], side, work)
    wins = [result.wins[side] for result in results]

    ctx.title = f"Advice: {sheet.name}'s chance to win"
    for choice, win, result in zip(choices, wins, results, strict=True):
        effects = f" ({'; '.join(choice.effects)})" if choice.effects else ""
        ctx.tell(bar(choice.label + effects, hedged(win, result)))
    best = _best(choices, wins, beats)
    if best:
        ctx.say(f"For winning alone, the best is to {best.label}.", hint=best.pressed.hint())
    else:
        ctx.say("No choice is clearly the best for winning.")
    worth = "Attunement, weapons, taint and mercy are not valued or ranked: weigh them yourself."
    ctx.result = {
        "best": str(best.line) if best else None,
        "options": [
            {
                "line": str(choice.line),
                "win": min(1.0, win),
                "dies": result.dies[fight.fighters.index(sheet.name)],
                "effects": choice.effects,
                "ranked": choice.valued,
            }
            for choice, win, result in zip(choices, wins, results, strict=True)
        ],
    }
    tell_method(ctx, results, [*notes, worth])


def _best(
    choices: list[Choice], wins: list[float], beats: Callable[[int, int], bool]
) -> Choice | None:
    """The choice that clearly beats every other, if one does."""
    valued = [at for at, choice in enumerate(choices) if choice.valued]
    best, *others = sorted(valued, key=lambda at: -wins[at])
    return choices[best] if all(beats(best, other) for other in others) else None


def _blows(ctx: CommandContext, sheet: Sheet, hit: Hit) -> Iterator[Choice]:
    """A choice for each way to deal the hit."""
    victim = ctx.character(Sheet, hit.target)
    for damage, amount in hit.options.items():
        trial = ctx.afresh()
        attacker = trial.character(Sheet, sheet.name)
        struck = trial.character(Sheet, hit.target)
        attacker.questions.remove(hit)
        land(trial, attacker, hit, damage)
        effects = _changes(sheet, attacker)
        if struck.state != victim.state:
            effects.append(f"{'kills' if struck.state == 'dead' else 'knocks out'} {victim.name}")
        if drained := victim.attunement - struck.attunement:
            effects.append(f"{victim.name} loses {drained} attunement")
        valued = damage in ("stamina", "health")
        line = Deal(sheet.name, damage)
        yield Choice(
            line,
            "destroy the weapon" if damage == "weapon" else f"deal {amount} {damage}",
            lineup_of(trial, guards.fight_of(trial, attacker)),
            effects if valued else [*effects, "its worth is not counted"],
            line,
            valued,
        )


def _orders(ctx: CommandContext, sheet: Sheet) -> Iterator[Choice]:
    """A choice for each declaration that is worth weighing, and that the rules allow."""
    fight = guards.fight_to_declare_in(ctx, guards.ready(ctx, sheet.name))
    house = ctx.rules(House)
    guards.require_undecided(fight, sheet)
    target = known_stance(sheet, fight, house).target
    enemies = fight.enemies_of(sheet.name)
    named_target = target if len(enemies) > 1 else None
    bonus_places = ("attack", "defense") if sheet.bonus else (None,)
    orders = [
        Declare(sheet.name, target=named_target, give_up=give_up, bonus=bonus)
        for give_up, bonus in product(GIVEN_UP, bonus_places)
    ]
    orders += [
        Declare(sheet.name, target=other) for other in enemies[:MOST_TARGETS] if other != target
    ]
    legal = []
    refusals = []
    for order in orders:
        try:
            legal.append(vetted(sheet, fight, order, sheet.tactics, house))
        except Refusal as refusal:  # such as an attack that they cannot pay for
            refusals.append(refusal)
    if not legal:
        raise refusals[0]
    if refusals:
        ctx.say(f"Some choices are left out. {refusals[0].message}", "aside")
    return (_order(ctx, fight, declaration) for declaration in legal)


def _order(ctx: CommandContext, fight: Fight, declaration: Declaration) -> Choice:
    trial = ctx.afresh()
    order = declaration.order
    assert isinstance(order, Declare)
    sheet = trial.character(Sheet, order.name)
    stance = stance_of(sheet, fight, declaration, ctx.rules(House))
    lineup = lineup_of(trial, fight, {sheet.name: stance})
    pay_and_gain(trial, stance)
    effects = _changes(ctx.character(Sheet, order.name), sheet)
    return Choice(order, _in_words(order, stance), lineup, effects, _as_on_a_button(order, stance))


def _in_words(order: Declare, stance: Stance) -> str:
    if order.give_up:
        words = f"give up {GIVING_UP[order.give_up]} against {stance.target}"
    elif stance.withheld:
        words = f"only defend against {stance.target}"
    else:
        words = f"attack {stance.target}"
    if order.bonus:
        words += f", with +{stance.sheet.bonus} on {order.bonus}"
    return words


def _as_on_a_button(order: Declare, stance: Stance) -> Declare:
    """The order as a button sends it: with its target, and without a bonus's default place."""
    usual_place = "defense" if stance.withheld else "attack"
    bonus = None if order.bonus == usual_place else order.bonus
    return replace(order, target=stance.target, bonus=bonus)


def _changes(before: Sheet, after: Sheet) -> list[str]:
    changes = {
        "attunement": after.attunement - before.attunement,
        "taint": after.taint - before.taint,
    }
    return [f"{points:+} {name}" for name, points in changes.items() if points]
