"""The limit on a character's moves in one real day."""

from rollbook.books.own.records import Sheet
from rollbook.kit import CommandContext, Refusal, counted


def has_a_move_today(ctx: CommandContext, sheet: Sheet) -> bool:
    most = sheet.rules.file.daily_moves
    return most is None or _made_today(ctx, sheet) < most


def require_a_move_today(ctx: CommandContext, sheet: Sheet) -> None:
    if has_a_move_today(ctx, sheet):
        return
    made = counted(_made_today(ctx, sheet), "move")
    cause = (
        f"{sheet.name} has made {made} today, and the rules allow no more until "
        f"{sheet.rules.file.day_starts:02}:00 UTC, or until the GM refills them."
    )
    raise Refusal("illegal", cause)


def count_move(ctx: CommandContext, sheet: Sheet) -> None:
    if sheet.rules.file.daily_moves is not None:
        sheet.moves_that_day = _made_today(ctx, sheet) + 1
        sheet.day = _today(ctx, sheet)


def _made_today(ctx: CommandContext, sheet: Sheet) -> int:
    return sheet.moves_that_day if sheet.day == _today(ctx, sheet) else 0


def _today(ctx: CommandContext, sheet: Sheet) -> int:
    hours_since_1970 = ctx.played_at // 3600
    return (hours_since_1970 - sheet.rules.file.day_starts) // 24
