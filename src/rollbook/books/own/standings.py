"""Writing back on sheets what the rules made of them."""

from collections.abc import Mapping

from rollbook.books.own.formulas.numbers import plain
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.sheet import View
from rollbook.books.own.rules.standing import Standing
from rollbook.kit import CommandContext, fold


def sheet_of(ctx: CommandContext, name: str) -> Sheet:
    """Take a character's sheet, as the class that knows this campaign's rules."""
    sheet = ctx.get(ctx.book.sheet, fold(name))
    assert isinstance(sheet, Sheet)
    return sheet


def store(sheet: Sheet, standing: Standing) -> None:
    """Write a standing on its sheet.

    A pool at its start is left out, so that someone unhurt stays so when their full value rises.
    """
    rules = sheet.rules
    for name, value in standing.stats.items():
        sheet.write_stat(name, value)
    view = View(rules, standing)
    for name in rules.file.pools:
        if name in standing.pools and standing.pools[name] != plain(view.start(name)):
            sheet.pools[name] = standing.pools[name]
        else:
            sheet.pools.pop(name, None)
    unknown = {name: n for name, n in sheet.lasting.items() if name not in rules.file.conditions}
    sheet.lasting = unknown | _above_zero(standing.conditions)
    sheet.cooldowns = _above_zero(standing.cooldowns)
    # Only a fight limits uses, and only some moves have a limit.
    limited = [verb for verb, move in rules.file.moves.items() if move.uses is not None]
    counted = limited if sheet.fight else []
    sheet.uses = {verb: n for verb, n in standing.used.items() if verb in counted}
    sheet.fresh = standing.fresh


def store_all(ctx: CommandContext, standings: Mapping[str, Standing]) -> None:
    for name, standing in standings.items():
        store(sheet_of(ctx, name), standing)


def _above_zero(counts: Mapping[str, int]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if count > 0}
