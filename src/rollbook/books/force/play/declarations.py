"""Declaring a round."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollbook.books.force.commands import Declare, Meditate
from rollbook.books.force.fight import Declaration, Fight
from rollbook.books.force.house import House
from rollbook.books.force.play import guards, standing
from rollbook.books.force.play.fight_progress import play_rounds
from rollbook.books.force.play.meditation import meditate_at_peace, show_trance, with_full_name
from rollbook.books.force.play.posts import require_whole_post
from rollbook.books.force.play.rounds import all_declared, show_combat_roll
from rollbook.books.force.play.stances import ROLLS, Stance, stance_of, vetted, well_formed
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Die, Line, Refusal, RefusedPart, listed


def meditate(ctx: CommandContext, command: Meditate) -> None:
    require_whole_post(ctx, command)
    sheet = guards.ready(ctx, command.name)
    command = with_full_name(sheet, command, ctx.rules(House))
    if sheet.fight is None:
        meditate_at_peace(ctx, sheet, command)
    else:
        declare(ctx, command)


def declare(ctx: CommandContext, command: Declare | Meditate) -> None:
    house = ctx.rules(House)
    names = command.actors
    fight = guards.fight_to_declare_in(ctx, guards.ready(ctx, command.name))
    standing.require_no_dice(command)
    is_a_change = all(name in fight.declarations for name in names)
    had_orders = _have_standing_orders(fight, names)
    openly = house.declarations == "open"
    # Nobody asks each of a squad for a target, so those who have none spread their fire.
    is_squad = len(names) > 1
    check = well_formed if is_squad else vetted
    stances = []
    for order in _each(command):
        sheet = _undecided(ctx, fight, order.name)
        declaration = _aimed(fight, check(sheet, fight, order, sheet.tactics, house))
        stance = stance_of(sheet, fight, declaration, house)
        stances.append(stance)
        dice = _rolled(ctx, stance) if openly or ctx.dice.by_hand else ()
        shown = openly and not order.secret
        fight.declarations[sheet.name] = replace(declaration, dice=dice, shown=shown)

    if all_declared(ctx, fight):
        play_rounds(ctx, fight, ctx.dice.referee_rolls)
        return
    cancels = had_orders and not _have_standing_orders(fight, names)
    if cancels and all(fight.declarations[name].shown for name in names):
        act = "cancel their standing orders" if is_squad else "cancels the standing order"
    elif is_a_change:
        act = "change their declarations" if is_squad else "changes their declaration"
    else:
        act = "declare" if is_squad else "declares"
    ctx.title = f"Round {fight.round}: {listed(names, most=4)} {act}"
    ctx.only_news = is_squad
    if openly:
        for stance in stances:
            rolled = fight.declarations[stance.sheet.name].dice
            _show(ctx, stance, {die.purpose: die for die in rolled})
    else:
        ctx.sealed = True
        ctx.reason = ""
        ctx.announce("The declaration is sealed until everyone has made one.")
        if cancels:  # The title is for everyone, and the order was part of what is sealed.
            ctx.tell(Line("The standing order is cancelled after this round.", for_sender=True))


def _have_standing_orders(fight: Fight, names: Iterable[str]) -> bool:
    return all(name in fight.declarations and fight.declarations[name].stands for name in names)


def enter_part(ctx: CommandContext, fight: Fight, order: Declare | Meditate) -> None:
    """Enter one fighter's part of a whole round. With faces alone, their declaration stands."""
    guards.require_round_over(ctx, fight)
    sheet = _undecided(ctx, fight, order.name)
    house = ctx.rules(House)
    declaration = fight.declarations.get(sheet.name)
    try:
        standing.require_no_dice(order)
        if declaration is None or order != Declare(sheet.name, dice=order.dice):
            declaration = well_formed(sheet, fight, order, sheet.tactics, house)
        with ctx.dice.entering(order.dice):
            dice = _rolled(ctx, stance_of(sheet, fight, declaration, house))
    except Refusal as refusal:
        raise RefusedPart.of(sheet.name, refusal) from None
    fight.declarations[sheet.name] = replace(declaration, dice=dice)


def _each(command: Declare | Meditate) -> list[Declare | Meditate]:
    """An order for each fighter in a squad. Only the first keeps the reason, to say it once."""
    if not command.others:
        return [command]
    first, *rest = (command.for_all([name]) for name in command.actors)
    return [first, *(replace(order, reason="") for order in rest)]


def _undecided(ctx: CommandContext, fight: Fight, name: str) -> Sheet:
    """The sheet of a fighter who may still declare in this round."""
    sheet = guards.ready(ctx, name)
    if sheet.fight != fight.started:
        raise Refusal("illegal", f"{sheet.name} is not in this fight: {fight}.")
    guards.require_undecided(fight, sheet)
    return sheet


def _aimed(fight: Fight, declaration: Declaration) -> Declaration:
    """Fix the target if there is only one enemy, in case another joins before the roll."""
    order = declaration.order
    only, *others = fight.enemies_of(order.name)
    if others or isinstance(order, Meditate):
        return declaration
    return replace(declaration, order=replace(order, target=only))


def _rolled(ctx: CommandContext, stance: Stance) -> tuple[Die, ...]:
    return tuple(ctx.dice.roll(20, purpose, stance.sheet.name) for purpose in stance.dice)


def _show(ctx: CommandContext, stance: Stance, dice: dict[str, Die]) -> None:
    for roll in ROLLS:
        ctx.result[roll] = show_combat_roll(ctx, stance, roll, dice.get(roll))
    if stance.trance:
        show_trance(ctx, stance.trance, dice["meditation"])
    held = f"will not be delivered: {stance.withheld}" if stance.withheld else f"is {stance.arms}"
    ctx.say(f"The attack on {stance.target} {held}.")
