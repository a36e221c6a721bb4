"""A side's chance to win as each round began."""

from collections.abc import Iterable
from itertools import chain

from rollbook.core.boards import Board
from rollbook.core.names import fold
from rollbook.core.records import Character, Data, is_of
from rollbook.core.report import Bar
from rollbook.referee.context import SeatContext
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry, as_played


class Past:
    """The records as an entry left them: the sheets, and whatever that entry changed."""

    def __init__(self, store: CampaignStore, number: int) -> None:
        self._store = store
        self._log = store.log
        self._number = number
        self.starting = store.records.starting

    def get(self, key: str) -> Data | None:
        entries: Iterable[Entry] = [self._log.entry(self._number)]
        if is_of(key, Character):
            _, _, id = key.partition(":")
            entries = chain(entries, self._log.earlier(self._number, id))
        for entry in entries:
            changes = self._log.renames.applied(entry).changes
            if self._store.apart and entry.apart != self._store.apart:
                continue
            for change in as_played(changes, self._store.apart):
                if change.key == key:
                    return change.after
        return self._store.records.get(key)


def boards_after(ctx: SeatContext, name: str, entry: int) -> list[Board]:
    """The encounter that this character was in after that entry. The context stays in the past."""
    ctx.read_from(Past(ctx.store, entry))
    sheet = ctx.find(ctx.book.sheet, fold(name))
    return list(ctx.book.boards(ctx, [sheet] if sheet else []))


def chance_after(ctx: SeatContext, name: str, entry: int) -> Bar | None:
    """The first side's chance, after that entry, in the encounter that this character was in."""
    for board in boards_after(ctx, name, entry):
        ctx.book.odds()[type(board.odds)](ctx, board.odds)
    bars = [block for block in ctx.blocks if isinstance(block, Bar)]
    return bars[0] if bars else None
