"""What a sheet takes into a scene apart, and what comes back. Pools are its wounds."""

from copy import deepcopy

from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.file import Number
from rollbook.books.own.rules.sheet import filled_in, start_of, value_of
from rollbook.books.own.standings import store
from rollbook.kit import CommandContext, SheetCopies


class OwnCopies(SheetCopies):
    wounds = ("pools", "lasting")
    passing = ("fight", "challenges", "uses", "cooldowns", "fresh", "day", "moves_that_day")
    replaced = ("pools", "lasting", "full")
    together = (("traits", "halves"),)

    def add(self, ctx: CommandContext, sheet: Sheet, origin: Sheet, copy: Sheet) -> None:
        before = deepcopy(sheet)
        super().add(ctx, sheet, origin, copy)
        file = sheet.rules.file
        for stat in file.stats:
            sheet.write_stat(stat, before.stat(stat) + copy.stat(stat) - origin.stat(stat))
        for pool in before.full.keys() & origin.full.keys() & copy.full.keys():
            sheet.full[pool] = max(0, before.full[pool] + copy.full[pool] - origin.full[pool])
        sheet.pools = dict(before.pools)
        for pool in copy.pools.keys() & file.pools.keys():
            sheet.pools[pool] = value_of(sheet.rules, sheet.standing, pool) + _moved(copy, pool)
        store(sheet, filled_in(sheet.rules, sheet.standing))


def _moved(copy: Sheet, pool: str) -> Number:
    """How far a pool is from its start, where every copy began."""
    standing = copy.standing
    return value_of(copy.rules, standing, pool) - start_of(copy.rules, standing, pool)
