"""Standing orders, which repeat a declaration until something happens."""

from collections.abc import Iterable

from rollbook.books.force.commands import Advance, Declare, Meditate
from rollbook.books.force.fight import Declaration, Fight
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.stances import UNPAID, stance_of
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Refusal

MOST_ROUNDS = 20  # on one command


def require_no_dice(command: Declare | Meditate | Advance) -> None:
    if not isinstance(command, Meditate) and command.until and command.dice:
        raise Refusal(
            "illegal", "The referee rolls rounds that go on by themselves, so they take no faces."
        )


def has_lost_health(ctx: CommandContext, fight: Fight) -> bool:
    """Whether this command has taken health from any of the fighters."""
    for sheet in guards.fighters(ctx, fight):
        was = ctx.as_stored(sheet)
        if was and sheet.health < was.health:
            return True
    return False


def is_seen_to_be_hurt(ctx: CommandContext, sheet: Sheet) -> bool:
    """Whether this command has taken health or stamina from a fighter whose sheet is open.

    Only a hit ends a hidden fighter's order, since being awaited would tell of any other wound.
    """
    was = ctx.as_stored(sheet)
    if was is None or sheet.hidden:
        return False
    return sheet.health_lost > was.health_lost or sheet.stamina_lost > was.stamina_lost


def end_for_wounds(ctx: CommandContext, fight: Fight) -> None:
    """End the orders that this command's wounds have overtaken."""
    if not fight.has_standing_orders:
        return
    if has_lost_health(ctx, fight):
        fight.end_orders_until_a_hit()
    for sheet in guards.fighters(ctx, fight):
        order = fight.declarations.get(sheet.name)
        if order and order.lasts and is_seen_to_be_hurt(ctx, sheet):
            fight.end_order(sheet.name)


def end_for_forum_dice(ctx: CommandContext, fight: Fight, played: Iterable[Declaration]) -> None:
    """Have those whose faces came from the forum awaited, so that nobody rolls their next ones."""
    known = [die for declaration in played for die in declaration.dice]
    entered = {die.who for die in [*known, *ctx.dice.used] if die.by_hand}
    if not entered or not ctx.forum_dice():
        return
    for sheet in guards.fighters(ctx, fight):
        if sheet.name in entered:
            fight.end_order(sheet.name)
            if sheet.auto:  # They are never awaited, so the others' orders would roll for them.
                fight.end_every_order()


def cannot_pay(ctx: CommandContext, fight: Fight, sheet: Sheet, order: Declaration) -> bool:
    return stance_of(sheet, fight, order, ctx.rules(House)).withheld == UNPAID


def review(ctx: CommandContext, fight: Fight) -> None:
    """End the orders that a wound, or a want of attunement, has overtaken."""
    end_for_wounds(ctx, fight)
    for sheet in guards.fighters(ctx, fight):
        order = fight.declarations.get(sheet.name)
        if order and order.repeated and cannot_pay(ctx, fight, sheet, order):
            fight.end_order(sheet.name)
            ctx.say(f"{sheet.name} cannot pay for their standing order.", "aside", sheet.name)
