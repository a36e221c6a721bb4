"""Every character in one table."""

from rollbook.core.character_cards import Cell
from rollbook.core.sheets import upkeep_rows
from rollbook.features.seats.storage import Seats
from rollbook.features.sheets.handlers import visible_sheets
from rollbook.features.sheets.model import Overview, OverviewRow
from rollbook.referee.context import SeatContext


def overview(ctx: SeatContext) -> Overview:
    """A row for each character whom the seat may see, without the columns that are empty."""
    players: dict[str, list[str]] = {}
    for seat in ctx.store.rows(Seats).taken():
        for name in seat.plays:
            players.setdefault(name, []).append(seat.person)
    last_posts = ctx.secrecy.last_posts()
    rows = []
    for sheet in visible_sheets(ctx):
        cells: dict[str, Cell] = {
            "Player": ", ".join(players.get(sheet.name, ())),
            "State": ctx.book.condition(sheet),
            **ctx.book.columns(sheet),
            **upkeep_rows(sheet),
        }
        rows.append(OverviewRow(sheet.name, cells, last_posts.get(sheet.id)))
    labels = dict.fromkeys(label for row in rows for label in row.cells)
    filled = [label for label in labels if any(row.cells.get(label, "") != "" for row in rows)]
    return Overview(filled, rows)
