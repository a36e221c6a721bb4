"""Rolling a round, once everyone has declared."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict, replace

from rollbook.books.force.commands import Declare, Set
from rollbook.books.force.fight import Declaration, Fight
from rollbook.books.force.house import House
from rollbook.books.force.open_questions import Hit
from rollbook.books.force.play import guards
from rollbook.books.force.play.exchanges import Exchange
from rollbook.books.force.play.hits import land
from rollbook.books.force.play.meditation import resolve_meditation
from rollbook.books.force.play.stances import ACTIONS, Stance, stance_of, vetted, well_formed
from rollbook.books.force.play.targets import own_target, spread
from rollbook.books.force.rules import combat
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Die

Roller = Callable[[int, str, str], Die]
"""Given the sides, the purpose and whose it is, returns a die."""


class Strike(Struct, frozen=True):
    target: str
    attack: int
    defense: int
    margin: int
    options: dict[str, int]
    counter: int
    delivered: bool


def undeclared(ctx: CommandContext, fight: Fight) -> list[Sheet]:
    """The fighters whom the round waits for. The referee needs tactics to declare for one."""
    return [
        sheet
        for sheet in guards.fighters(ctx, fight)
        if sheet.name not in fight.declarations and not (sheet.auto and sheet.tactics.complete)
    ]


def all_declared(ctx: CommandContext, fight: Fight) -> bool:
    """Someone must have declared, or a fight of `auto` fighters would run to its end at once."""
    return any(name in fight.declarations for name in fight.fighters) and not undeclared(ctx, fight)


def on_tactics(sheet: Sheet) -> Declaration:
    return Declaration(Declare(sheet.name), sheet.tactics)


def declarations_of(ctx: CommandContext, fight: Fight) -> dict[str, Declaration]:
    """What each fighter does this round, whether or not they have said."""
    return {sheet.name: _declaration(ctx, fight, sheet) for sheet in guards.fighters(ctx, fight)}


def roll_round(
    ctx: CommandContext, fight: Fight, declarations: dict[str, Declaration], roll: Roller
) -> list[Exchange]:
    """Roll every strike, pay for it, and deal the hits that need no choice."""
    house = ctx.rules(House)
    fight.targets = spread(fight, (each.order for each in declarations.values()))
    stances: dict[str, Stance] = {}
    dice: dict[str, dict[str, Die]] = {}
    for sheet in guards.fighters(ctx, fight):
        declaration = declarations[sheet.name]
        stance = stance_of(sheet, fight, declaration, house)
        stances[sheet.name] = stance
        known = {die.purpose: die for die in declaration.dice}
        dice[sheet.name] = {use: known.get(use) or roll(20, use, sheet.name) for use in stance.dice}

    strikes = {
        name: _strike(ctx, stance, stances[stance.target], dice, house)
        for name, stance in stances.items()
    }
    ctx.result.pop("meditations", None)  # of an earlier round on this command
    for name, stance in stances.items():
        counters = [strike.counter for strike in strikes.values() if strike.target == name]
        stance.sheet.bonus = max(counters, default=0)
        _attune(ctx, fight, stance, dice[name])
    declared = set(fight.declarations)
    fight.declarations = {name: each.again() for name, each in declarations.items() if each.stands}
    exchanges = []
    for name, strike in strikes.items():
        hit = bool(strike.options)
        rolled = (dice[name].get("attack"), dice[strike.target].get("defense"))
        may_ask = name in declared and declarations[name].asks_about_hits
        dealt = _hit(ctx, stances[name], strike, may_ask) if hit else ""
        exchanges.append(Exchange(stances[name], strike.attack, strike.defense, rolled, hit, dealt))

    fight.posting = fight.fighters
    ctx.result |= {
        "round": fight.round,
        "strikes": {name: asdict(strike) for name, strike in strikes.items()},
    }
    return exchanges


def _declaration(ctx: CommandContext, fight: Fight, sheet: Sheet) -> Declaration:
    """What the fighter declared, or else their tactics, with any amendment applied."""
    declaration = fight.declarations.get(sheet.name) or on_tactics(sheet)
    order = ctx.amended(declaration.order)
    if order != declaration.order:
        asked = sheet.name in fight.declarations and own_target(fight, order)
        check = vetted if asked else well_formed
        mended = check(sheet, fight, order, declaration.tactics, ctx.rules(House))
        declaration = replace(mended, dice=declaration.dice)
    ctx.secret_from_sender |= order.secret and order.name != ctx.actor
    if order.reason:
        if ctx.reason == order.reason:  # It is this fighter's reason, and not the round's.
            ctx.reason = ""
        ctx.announce(f"{sheet.name}: {order.reason}", "aside")
    return declaration


def show_combat_roll(ctx: CommandContext, stance: Stance, roll: str, die: Die | None) -> int:
    action = ACTIONS[roll] + (" (given up)" if roll in stance.given_up else "")
    return ctx.show_roll(stance.sheet.name, action, die, stance.terms[roll])


def _strike(
    ctx: CommandContext,
    stance: Stance,
    target: Stance,
    dice: dict[str, dict[str, Die]],
    house: House,
) -> Strike:
    """Show one attack against its target's defense, and say what comes of it."""
    name = stance.sheet.name
    attack = show_combat_roll(ctx, stance, "attack", dice[name].get("attack"))
    defense = show_combat_roll(ctx, target, "defense", dice[stance.target].get("defense"))
    margin = attack - defense
    options = stance.options_against(target, margin, house)
    counter = combat.counter_bonus(margin)
    if options:
        by = {"force": " with the Force", "unarmed": " unarmed", "lethal": ""}[stance.arms]
        ctx.announce(f"{name} hits {stance.target}{by} by {margin}.", "good")
    elif counter:
        ctx.announce(f"{stance.target} turns it aside by {-margin}: a counter bonus of +{counter}.")
    elif stance.withheld:
        ctx.say(f"The attack is not delivered: {stance.withheld}.", about=name)
    else:
        ctx.announce(f"No hit: {margin:+}, where a hit takes +{combat.GRAY_AREA + 1}.")
    if stance.arms != stance.tactics.arms and not stance.withheld:
        ctx.say(
            f"{name} is disarmed, so this counts as unarmed: drop any weapon techniques.",
            "aside",
            name,
            hint=Set(name, disarmed=False).hint("Once they are armed again"),
        )
    return Strike(stance.target, attack, defense, margin, options, counter, not stance.withheld)


def _attune(ctx: CommandContext, fight: Fight, stance: Stance, dice: dict[str, Die]) -> None:
    """Pay and gain attunement, and keep what was declared as the fighter's tactics."""
    sheet = stance.sheet
    if stance.trance:
        outcome = resolve_meditation(ctx, stance.trance, dice["meditation"])
        ctx.result.setdefault("meditations", {})[sheet.name] = outcome
        if outcome["success"]:
            fight.meditated.append(sheet.name)
        return
    sheet.tactics = stance.next_tactics
    pay_and_gain(ctx, stance)


def pay_and_gain(ctx: CommandContext, stance: Stance) -> None:
    """Pay for a delivered attack, and gain attunement for the rolls that were given up."""
    sheet = stance.sheet
    if stance.tactics.cost and not stance.withheld:
        sheet.change_attunement(-stance.tactics.cost)
        ctx.say(f"{sheet.name}'s attack costs {stance.tactics.cost} attunement.", about=sheet.name)
    earned = combat.attunement_for_giving_up(sheet.willpower, len(stance.given_up))
    if gained := sheet.change_attunement(earned):
        ctx.say(f"{sheet.name} gains {gained} attunement for what they gave up.", about=sheet.name)


def _hit(ctx: CommandContext, stance: Stance, strike: Strike, may_ask: bool) -> str:
    """Deal a hit and return what it dealt, in words for anyone, or else ask the attacker."""
    sheet = stance.sheet
    tactic = stance.next_tactics.deal
    hit = Hit(
        ctx.entry,
        strike.target,
        strike.options,
        stance.restraint,
        stance.arms == "force",
    )
    has_a_choice = may_ask and not sheet.auto and len(hit.options) > 1
    if tactic == "ask" and has_a_choice:
        sheet.questions.append(hit)
        return ""
    damage = tactic if tactic in hit.options else "stamina"
    amount = land(ctx, sheet, hit, damage, min(stance.less, hit.most_restraint(damage)))
    return {"weapon": "their weapon", "attunement": "attunement"}.get(damage, f"{amount} {damage}")
