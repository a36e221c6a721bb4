"""A side's chance to win as each round began."""

from itertools import chain

from rollbook.core.names import fold
from rollbook.core.records import Character, Data, is_of
from rollbook.core.report import Bar
from rollbook.referee.context import SeatContext
from rollbook.store.log import LogStore


class Past:
    """The records as an entry left them: the sheets, and whatever that entry changed."""

    def __init__(self, log: LogStore, number: int) -> None:
        self._log, self._number = log, number
        self.starting = log.starting

    def get(self, key: str) -> Data | None:
        own = (
            self._log.earlier(self._number, key.partition(":")[2]) if is_of(key, Character) else ()
        )
        entries = map(self._log.renames.applied, chain([self._log.entry(self._number)], own))
        change = next((c for entry in entries for c in entry.changes if c.key == key), None)
        return change.after if change else self._log.get(key)


def chance_after(ctx: SeatContext, name: str, entry: int) -> Bar | None:
    """For the first side of the encounter that this character was then in."""
    ctx.read_from(Past(ctx.store.log, entry))
    sheet = ctx.find(ctx.book.sheet, fold(name))
    for board in ctx.book.boards(ctx, [sheet] if sheet else []):
        ctx.book.odds()[type(board.odds)](ctx, board.odds)
    return next((block for block in ctx.blocks if isinstance(block, Bar)), None)
