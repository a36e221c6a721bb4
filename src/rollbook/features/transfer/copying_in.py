"""Copying a campaign that was built apart into the file, in one transaction."""

from datetime import datetime

from rollbook.core.context import Progress
from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.deletion import campaign_tables

_ROWS_AT_ONCE = 200  # between two reports of progress


def require_free(database: Database, name: str) -> None:
    if campaigns.called(database, name):
        raise Refusal(
            "illegal",
            f"There is already a campaign {name}.",
            Hint("restore", "FILE name=NEW", "For another name"),
        )


def copy_in(
    source: Database, built: Campaign, database: Database, now: datetime, progress: Progress
) -> Campaign:
    """`built` is the only campaign in `source`. Other writers wait until it is all there."""
    with database.transaction(write=True):
        require_free(database, built.name)
        campaign = Campaign(campaigns.new_id(database), built.name, built.book, built.slug)
        sql = "INSERT INTO campaigns (id, key, name, book, slug, chosen) VALUES (?, ?, ?, ?, ?, 0)"
        database.run(sql, campaign.id, fold(built.name), built.name, built.book, built.slug)
        _copy_rows(source, database, campaign, progress)
        campaigns.start_clock(database, campaign, now)
    return campaign


def _copy_rows(source: Database, database: Database, into: Campaign, progress: Progress) -> None:
    tables = campaign_tables(source)
    total = sum(source.value(f"SELECT count(*) FROM {table}") for table in tables)
    copied = 0
    for table in tables:
        sql = "SELECT name FROM pragma_table_info(?) WHERE name != 'campaign'"
        columns = [name for (name,) in source.run(sql, table)]
        names = ", ".join(columns)
        marks = ", ".join("?" for _ in columns)
        insert = f"INSERT INTO {table} (campaign, {names}) VALUES (?, {marks})"
        found = source.run(f"SELECT ?, {names} FROM {table}", into.id)
        while rows := found.fetchmany(_ROWS_AT_ONCE):
            database.run_for_each(insert, rows)
            copied += len(rows)
            progress(copied / total)
