"""Standing orders, which repeat a declaration until something happens."""

from rollbook.books.force.commands import Advance, Declare, Meditate
from rollbook.books.force.fight import Fight
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.stances import UNPAID, stance_of
from rollbook.kit import CommandContext, Refusal

MOST_ROUNDS = 20  # on one command


def require_no_dice(command: Declare | Meditate | Advance) -> None:
    if not isinstance(command, Meditate) and command.until and command.dice:
        raise Refusal(
            "illegal", "The referee rolls rounds that go on until a hit, so they take no faces."
        )


def has_lost_health(ctx: CommandContext, fight: Fight) -> bool:
    """Whether this command has taken health from any of the fighters."""
    for sheet in guards.fighters(ctx, fight):
        was = ctx.as_stored(sheet)
        if was and sheet.health < was.health:
            return True
    return False


def review(ctx: CommandContext, fight: Fight) -> None:
    """End the orders that a wound, or a want of attunement, has overtaken."""
    if fight.has_standing_orders and has_lost_health(ctx, fight):
        fight.end_standing_orders()
    for sheet in guards.fighters(ctx, fight):
        order = fight.declarations.get(sheet.name)
        if order is None or not order.repeated:
            continue
        if stance_of(sheet, fight, order, ctx.rules(House)).withheld == UNPAID:
            del fight.declarations[sheet.name]
            ctx.say(f"{sheet.name} cannot pay for their standing order.", "aside", sheet.name)
