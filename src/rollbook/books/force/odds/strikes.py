"""One round's strikes, against what is known of everyone else: their tactics."""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from rollbook.books.force.commands import Advance, Declare, Set
from rollbook.books.force.fight import Fight
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.rounds import on_tactics
from rollbook.books.force.play.stances import Stance, stance_of, vetted
from rollbook.books.force.rules import combat
from rollbook.books.force.sheet import Sheet
from rollbook.core.chances import D20, Chances, bar, exact, likelihood
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.report import total_of
from rollbook.core.table import Table, die_term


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
        line = Set(sheet.name, attack="SUM", defense="SUM")
        raise Refusal("illegal", f"{sheet.name} has no tactics to work from. Type: {line}")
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


def declare(table: Table, order: Declare) -> None:
    sheet, house = guards.ready(table, order.name), table.rules(House)
    fight = guards.fight_to_declare_in(table, sheet)
    own = stance_of(sheet, fight, vetted(sheet, fight, order, sheet.tactics, house), house)
    sheets = (table.character(Sheet, name) for name in fight.enemies_of(sheet.name))
    enemies = {
        enemy.name: seen or known_stance(enemy, fight, house)
        for enemy in sheets
        if not table.hides(enemy.name)
        and ((seen := seen_stance(enemy, fight, house)) or enemy.tactics.complete)
    }
    table.title = f"Odds: {sheet.name} in round {fight.round}"
    table.discreet = not table.hides(sheet.name)
    strikes = {}
    if own.target in enemies:
        strikes[sheet.name] = _strike(table, own, enemies[own.target], house)
    else:
        _show(table, own, "attack")
        _show(table, own, "defense")
        table.say(f"{own.target}'s tactics are not known, so the chance to hit is not either.")
    for name, enemy in enemies.items():
        if enemy.target == sheet.name:
            strikes[name] = _strike(table, enemy, own, house)
    if strikes:
        table.say("Assumes that each enemy keeps to their tactics and their target.", "aside")
    table.result = {"hit": strikes.get(sheet.name, {}).get("hit"), "strikes": strikes}


def _show(table: Table, stance: Stance, roll: str) -> None:
    action = "attacks" if roll == "attack" else "defends"
    given_up = ", with no d20," if roll in stance.given_up else ""
    table.show_modifiers(stance.sheet.name, stance.terms[roll], action=f"{action}{given_up} at")


def advance(table: Table, command: Advance) -> None:
    fight = guards.fight_to_declare_in(table, table.character(Sheet, command.fighter))
    house = table.rules(House)
    stances = {
        s.name: seen_stance(s, fight, house) or known_stance(s, fight, house)
        for s in guards.fighters(table, fight)
    }
    table.title = f"Odds: round {fight.round} of {fight}"
    strikes = {n: _strike(table, one, stances[one.target], house) for n, one in stances.items()}
    table.say("Assumes that sealed declarations keep to the tactics.", "aside")
    table.result = {"strikes": strikes}


def _strike(table: Table, attacker: Stance, target: Stance, house: House) -> Data:
    name, chances = attacker.sheet.name, margins(attacker, target)
    stamina = chances.map(lambda m: attacker.options_against(target, m, house).get("stamina", 0))
    hit, counter = 1 - stamina[0], chances.that(combat.counter_bonus)
    choice = chances.that(lambda margin: len(attacker.options_against(target, margin, house)) > 1)
    _show(table, attacker, "attack")
    _show(table, target, "defense")
    table.tell(
        bar("a hit, with a choice of damage", choice),
        bar("a hit for 1 stamina", hit - choice),
        bar("nothing", 1 - hit - counter),
        bar(f"a counter bonus for {attacker.target}", counter),
    )
    if attacker.withheld:
        table.say(f"{name}'s attack is not delivered: {attacker.withheld}.")
    else:
        table.say(f"The chance that {name} hits {attacker.target}: {likelihood(hit)}.")
    return {
        "target": attacker.target,
        "hit": exact(hit),
        "counter": exact(counter),
        "stamina": {str(n): exact(stamina[n]) for n in sorted(stamina.ways) if n},
    }
