"""What a seat may do. The referee asks before every command, whatever front end sent it."""

from rollbook.core.command import Command, Rolling, SheetCommand
from rollbook.core.refusal import Refusal
from rollbook.core.slots import slots
from rollbook.core.wording import listed
from rollbook.referee.character_lookup import named_in
from rollbook.referee.context import SeatContext
from rollbook.referee.seat import Seat
from rollbook.referee.settings import settings_at


def require_verb(seat: Seat, command: Command) -> None:
    """Refuse a verb or option that is not the seat's to use.

    It is asked before any name is looked up, so that a refusal cannot confirm one.
    """
    if not seat.may_use(type(command)):
        who = "the GM" if command.gm_only else "players and the GM"
        raise Refusal("forbidden", f"{command.verb()} is for {who}.")
    if seat.is_gm:
        return
    for slot in slots(type(command)):
        if slot.spec.for_gm and getattr(command, slot.field) != slot.default:
            raise Refusal("forbidden", f"“{slot.label}” is for the GM.")


def require_reach(ctx: SeatContext, command: Command) -> None:
    """Refuse what a player may not do, even with a verb that is open to them."""
    if command.others:
        raise Refusal("forbidden", "Only the GM acts for several characters in one step.")
    _require_own(ctx, command)
    if isinstance(command, Rolling):
        _require_open_dice(ctx, command)
    if isinstance(command, SheetCommand) and command.hidden is not None:
        raise Refusal("forbidden", "Only the GM hides or reveals a sheet.")
    if command.when_asked and command.actor:
        moves = ctx.book.awaited(ctx, [ctx.character(ctx.book.sheet, command.actor)])
        if not any(move.who == command.actor and move.verb == command.verb() for move in moves):
            raise Refusal("forbidden", f"{command.actor} owes no such roll. The GM can call one.")


def _require_own(ctx: SeatContext, command: Command) -> None:
    """Refuse a command that acts for someone else, takes their name or reads a hidden sheet."""
    seat = ctx.seat
    for holder in map(ctx.secrecy.characters.exactly, command.claims):
        if holder and not seat.acts_for(holder):
            raise Refusal("forbidden", f"The name {holder} is taken by someone else's character.")
    if not command.within_reach(seat.acts_for):
        own = f"You play {listed(seat.plays)}" if seat.plays else "You play nobody yet"
        raise Refusal("forbidden", f"{own}, and that acts for someone else. The GM can send it.")
    for slot, name in named_in(command):
        if not slot.spec.facing and ctx.hides(name):
            raise Refusal("forbidden", f"{name}'s sheet is hidden, so only the GM can send that.")


def _require_open_dice(ctx: SeatContext, command: Rolling) -> None:
    """Refuse dice entered by hand unless the table allows them, and a secret opposed roll."""
    if command.dice and not (ctx.seat.is_pasted or settings_at(ctx).player_dice):
        raise Refusal("forbidden", "Only the GM may enter dice at this table.")
    if command.secret and command.actor:
        sheet = ctx.character(ctx.book.sheet, command.actor)
        if command.opposed or ctx.book.opponents(ctx, sheet):
            raise Refusal("forbidden", "Only the GM can make an opposed roll secret.")
