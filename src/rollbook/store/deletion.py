"""Deleting a campaign. It is hidden at once, and its rows go a few at a time as play goes on.

A hidden campaign is one whose `arriving` is not null. Format 2 marked a half-restored campaign in
the same way, so what it left of one is cleared away too.
"""

from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database

MOST_ROWS = 500  # in one piece
_WAYS_IN = ("seats", "members", "channels", "excerpts", "listeners")


def dismiss(database: Database, campaign: Campaign) -> None:
    """Hide a campaign, free its name, and remove every way into it."""
    with database.transaction(write=True):
        campaigns.new_id(database)  # which notes the highest id, before it can go
        sql = """UPDATE campaigns SET key = ' ' || slug, arriving = 0, due = NULL, checked = NULL,
            revision = revision + 1 WHERE id = ?"""
        database.run(sql, campaign.id)
        for table in _WAYS_IN:
            database.run(f"DELETE FROM {table} WHERE campaign = ?", campaign.id)


def dismissed(database: Database) -> list[Campaign]:
    """The hidden campaigns whose rows are still in the file."""
    sql = f"SELECT {campaigns.COLUMNS} FROM campaigns WHERE arriving IS NOT NULL"
    return [Campaign(*row) for row in database.run(sql)]


def discard_a_piece(database: Database, campaign: Campaign) -> bool:
    """Delete some rows of a hidden campaign. Returns whether there may be more."""
    with database.transaction(write=True):
        sql = "SELECT 1 FROM campaigns WHERE slug = ? AND arriving IS NOT NULL"
        if not database.value(sql, campaign.slug):
            return False
        for table in campaign_tables(database):
            sql = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
            key = ", ".join(name for (name,) in database.run(sql, table)) or "rowid"
            some = f"SELECT {key} FROM {table} WHERE campaign = ? LIMIT {MOST_ROWS}"
            if database.run(f"DELETE FROM {table} WHERE ({key}) IN ({some})", campaign.id).rowcount:
                return True
        database.run("DELETE FROM campaigns WHERE id = ?", campaign.id)
    return False


def campaign_tables(database: Database) -> list[str]:
    """The tables that hold a campaign's rows."""
    sql = """SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c
        WHERE m.type = 'table' AND c.name = 'campaign'"""
    return [name for (name,) in database.run(sql)]
