"""One round's strikes, against what is known of everyone else: their tactics."""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from rollbook.books.force.commands import Advance, Declare, Set
from rollbook.books.force.fight import Fight
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.rounds import on_tactics
from rollbook.books.force.play.stances import ACTIONS, Stance, stance_of, vetted
from rollbook.books.force.rules import combat
from rollbook.books.force.sheet import Sheet
from rollbook.kit import (
    D20,
    Blank,
    Chances,
    CommandContext,
    Data,
    Refusal,
    bar,
    die_term,
    exact,
    likelihood,
    total_of,
)


@cache
def swing(attack_rolled: bool, defense_rolled: bool) -> Chances[int]:
    """What the dice add to a margin."""
    attacks, defenses = (D20 if rolled else [0] for rolled in (attack_rolled, defense_rolled))
    return Chances(Counter(attack - defense for attack in attacks for defense in defenses))


def margins(attacker: Stance, target: Stance) -> Chances[int]:
    lead = total_of(attacker.terms["attack"]) - total_of(target.terms["defense"])
    return swing("attack" in attacker.dice, "defense" in target.dice).map(lambda by: lead + by)


def known_stance(sheet: Sheet, fight: Fight, house: House) -> Stance:
    """How someone fights on their tactics. A sealed declaration is never looked at."""
    if not sheet.tactics.complete:
        line = Set(sheet.name, attack=Blank("SUM"), defense=Blank("SUM"))
        raise Refusal(
            "illegal",
            f"{sheet.name} has no tactics yet: their sheet needs an attack and a defense.",
            line.hint(),
        )
    return stance_of(sheet, fight, on_tactics(sheet), house)


def seen_stance(sheet: Sheet, fight: Fight, house: House) -> Stance | None:
    """What someone has declared and rolled this round, if they did so in the open."""
    declaration = fight.declarations.get(sheet.name)
    if declaration is None or not declaration.shown:
        return None
    stance = stance_of(sheet, fight, declaration, house)
    dice = {die.purpose: [die_term(die)] for die in declaration.dice if die.purpose in stance.dice}
    terms = {roll: dice.get(roll, []) + own for roll, own in stance.terms.items()}
    return replace(stance, terms=terms, rolled=tuple(dice))


def declare(ctx: CommandContext, order: Declare) -> None:
    sheet = guards.ready(ctx, order.name)
    house = ctx.rules(House)
    fight = guards.fight_to_declare_in(ctx, sheet)
    own = stance_of(sheet, fight, vetted(sheet, fight, order, sheet.tactics, house), house)
    enemies = {}
    for name in fight.enemies_of(sheet.name):
        other = ctx.character(Sheet, name)
        if ctx.hides(other.name):
            continue
        if seen := seen_stance(other, fight, house):
            enemies[other.name] = seen
        elif other.tactics.complete:
            enemies[other.name] = known_stance(other, fight, house)
    ctx.title = f"Odds: {sheet.name} in round {fight.round}"
    ctx.spares_hidden = not ctx.hides(sheet.name)
    strikes = {}
    if own.target in enemies:
        strikes[sheet.name] = _strike(ctx, own, enemies[own.target], house)
    else:
        _show(ctx, own, "attack")
        _show(ctx, own, "defense")
        ctx.say(f"{own.target}'s tactics are not known, so the chance to hit is not either.")
    for name, enemy in enemies.items():
        if enemy.target == sheet.name:
            strikes[name] = _strike(ctx, enemy, own, house)
    if strikes:
        ctx.say("Assumes that each enemy keeps to their tactics and their target.", "aside")
    ctx.result = {"hit": strikes.get(sheet.name, {}).get("hit"), "strikes": strikes}


def _show(ctx: CommandContext, stance: Stance, roll: str) -> None:
    given_up = ", with no d20," if roll in stance.given_up else ""
    ctx.show_modifiers(
        stance.sheet.name, stance.terms[roll], action=f"{ACTIONS[roll]}{given_up} at"
    )


def advance(ctx: CommandContext, command: Advance) -> None:
    fight = guards.fight_to_declare_in(ctx, ctx.character(Sheet, command.fighter))
    house = ctx.rules(House)
    stances = {
        s.name: seen_stance(s, fight, house) or known_stance(s, fight, house)
        for s in guards.fighters(ctx, fight)
    }
    ctx.title = f"Odds: round {fight.round} of {fight}"
    strikes = {n: _strike(ctx, one, stances[one.target], house) for n, one in stances.items()}
    ctx.say("Assumes that sealed declarations keep to the tactics.", "aside")
    ctx.result = {"strikes": strikes}


def _strike(ctx: CommandContext, attacker: Stance, target: Stance, house: House) -> Data:
    """Show the chances of one strike, and return them as data."""
    name = attacker.sheet.name
    chances = margins(attacker, target)
    stamina = chances.map(lambda m: attacker.options_against(target, m, house).get("stamina", 0))
    hit = 1 - stamina[0]
    counter = chances.that(combat.counter_bonus)
    choice = chances.that(lambda margin: len(attacker.options_against(target, margin, house)) > 1)
    _show(ctx, attacker, "attack")
    _show(ctx, target, "defense")
    ctx.tell(
        bar("a hit, with a choice of damage", choice),
        bar("a hit for 1 stamina", hit - choice),
        bar("nothing", 1 - hit - counter),
        bar(f"a counter bonus for {attacker.target}", counter),
    )
    if attacker.withheld:
        ctx.say(f"{name}'s attack is not delivered: {attacker.withheld}.")
    else:
        ctx.say(f"The chance that {name} hits {attacker.target}: {likelihood(hit)}.")
    return {
        "target": attacker.target,
        "hit": exact(hit),
        "counter": exact(counter),
        "stamina": {str(n): exact(stamina[n]) for n in sorted(stamina.ways) if n},
    }
