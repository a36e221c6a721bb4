"""Listing the characters whom a seat may see."""

from rollbook.core.hints import ADD_SOMEONE
from rollbook.core.records import Character
from rollbook.core.report import State
from rollbook.features.sheets.verbs import Characters
from rollbook.referee.context import SeatContext


def visible_sheets(ctx: SeatContext, *, retired: bool = False) -> list[Character]:
    """The sheets that the seat may read, either of those in play or of the retired."""
    sheets = (sheet for sheet in ctx.every(ctx.book.sheet) if sheet.retired == retired)
    return ctx.secrecy.open_sheets(sheets)


def characters(ctx: SeatContext, command: Characters) -> None:
    sheets = visible_sheets(ctx)
    ctx.title = "Characters"
    ctx.result = {"characters": [sheet.name for sheet in sheets]}
    ctx.tell(*(State(sheet.name, ctx.book.condition(sheet)) for sheet in sheets))
    if not sheets:
        ctx.say("None yet.", hint=ADD_SOMEONE)
