"""Deleting a campaign a little at a time, so that play goes on."""

import time

from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database

PATIENCE = 60  # seconds without a piece, after which an arrival counts as interrupted
MOST_ROWS, MOST_LETTERS = 500, 250_000  # in one piece
_GIVEN_UP = 0  # in place of the time
_TABLES = """SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c
    WHERE m.type = 'table' AND c.name = 'campaign'"""


def dismiss(database: Database, campaign: Campaign) -> None:
    """Delete a campaign. Every way in goes at once, and the rest as an interrupted arrival does."""
    with database.transaction(write=True):
        campaigns.new_id(database)  # which notes the highest, before it can go
        sql = """UPDATE campaigns SET key = ' ' || slug, arriving = ?, due = NULL, checked = NULL,
            revision = revision + 1 WHERE id = ?"""
        database.run(sql, _GIVEN_UP, campaign.id)
        for table in ("seats", "members", "channels", "excerpts", "listeners"):
            database.run(f"DELETE FROM {table} WHERE campaign = ?", campaign.id)


def interrupted(database: Database) -> list[Campaign]:
    sql = f"""SELECT {campaigns.COLUMNS} FROM campaigns
        WHERE arriving IS NOT NULL AND abs(arriving - ?) > ?"""
    return [Campaign(*row) for row in database.run(sql, time.time(), PATIENCE)]


def discard_a_piece(database: Database, campaign: Campaign) -> bool:
    """Whether there may be more."""
    with database.transaction(write=True):
        sql = "UPDATE campaigns SET arriving = ? WHERE slug = ? AND arriving IS NOT NULL"
        if not database.run(sql, _GIVEN_UP, campaign.slug).rowcount:
            return False
        for table in _tables(database):
            sql = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
            key = ", ".join(name for (name,) in database.run(sql, table)) or "rowid"
            some = f"SELECT {key} FROM {table} WHERE campaign = ? LIMIT {MOST_ROWS}"
            if database.run(f"DELETE FROM {table} WHERE ({key}) IN ({some})", campaign.id).rowcount:
                return True
        database.run("DELETE FROM campaigns WHERE id = ?", campaign.id)
    return False


def _tables(database: Database) -> list[str]:
    """All that hold a campaign's rows."""
    return [name for (name,) in database.run(_TABLES)]
