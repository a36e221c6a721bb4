"""Taking characters out of play, and bringing them back."""

from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.wording import listed
from rollbook.features.retiring.verbs import Retire
from rollbook.referee.context import SeatContext


def retire(ctx: SeatContext, command: Retire) -> None:
    named = [ctx.character(ctx.book.sheet, name) for name in dict.fromkeys(command.cast)]
    sheets = [sheet for sheet in named if sheet.retired == command.back]
    if not sheets:
        state = "in play" if command.back else "retired"
        raise Refusal("illegal", f"Already {state}: {listed(command.cast)}.")
    for sheet in sheets:
        for there in ctx.in_every_time():
            _require_free(there, sheet.name, command)
        sheet.retired = not command.back
        ctx.tell(Fact(sheet.name, "back in play" if command.back else "retired", sheet.name))
    names = [sheet.name for sheet in sheets]
    ctx.plain_title = "Back in play" if command.back else "Retired"
    ctx.title = f"{ctx.plain_title}: {listed(names, most=8)}"
    ctx.result = {"characters": names}


def _require_free(ctx: SeatContext, name: str, command: Retire) -> None:
    sheet = ctx.character(ctx.book.sheet, name)
    awaited = ctx.book.awaited(ctx, [sheet])
    owed = [move for move in awaited if move.blocks and not move.optional]
    where = f" in {ctx.secrecy.scene(ctx.store.apart).title}" if ctx.store.apart else ""
    if others := ctx.book.opponents(ctx, sheet):
        raise Refusal("illegal", f"{name} still faces {listed(others)}{where}. End that first.")
    if owed and not command.back:
        raise Refusal("waiting", f"{name} cannot retire until {owed[0].what}{where}.")
