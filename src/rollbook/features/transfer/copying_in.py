"""Bringing a campaign in, or clearing one away, a little at a time, so that play goes on.

Until it is whole, its row holds the time of its latest piece, and nothing lists it.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from rollbook.core.context import Progress
from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.refusal import FileFault, Refusal
from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.deletion import _GIVEN_UP, MOST_LETTERS, MOST_ROWS, _tables, discard_a_piece

Row = tuple[Any, ...]


def require_free(database: Database, name: str) -> None:
    if campaigns.called(database, name):
        raise Refusal(
            "illegal",
            f"There is already a campaign {name}.",
            Hint("restore", "FILE name=NEW", "For another name"),
        )


def bring(
    source: Database, made: Campaign, database: Database, now: datetime, progress: Progress
) -> Campaign:
    """`made` is the only campaign in `source`."""
    with database.transaction(write=True):
        # Its key is one that no name has, since the name is not taken until the end.
        sql = """INSERT INTO campaigns (id, key, name, book, slug, chosen, arriving)
            VALUES (?5, ' ' || ?3, ?1, ?2, ?3, 0, ?4)"""
        id = campaigns.new_id(database)
        database.run(sql, made.name, made.book, made.slug, time.time(), id)
    campaign = Campaign(id, made.name, made.book, made.slug)
    try:
        _copy(source, database, campaign, progress)
        with database.transaction(write=True):
            _go_on(database, campaign)
            require_free(database, campaign.name)
            sql = "UPDATE campaigns SET key = ?, arriving = NULL WHERE id = ?"
            database.run(sql, fold(campaign.name), id)
            campaigns.start_clock(database, campaign, now)
    except BaseException:
        with suppress(Refusal):  # what stays is cleared away later
            while discard_a_piece(database, campaign):
                pass
        raise
    return campaign


def _copy(source: Database, database: Database, campaign: Campaign, progress: Progress) -> None:
    tables = _tables(source)
    whole, done = sum(source.value(f"SELECT count(*) FROM {table}") for table in tables), 0
    for table in tables:
        sql = "SELECT name FROM pragma_table_info(?) WHERE name != 'campaign'"
        columns = [name for (name,) in source.run(sql, table)]
        names, marks = ", ".join(columns), ", ?" * len(columns)
        insert = f"INSERT INTO {table} (campaign, {names}) VALUES (?{marks})"
        for piece in _pieces(source.run(f"SELECT {names} FROM {table}")):
            began = time.monotonic()
            with database.transaction(write=True):
                _go_on(database, campaign)
                for row in piece:
                    database.run(insert, campaign.id, *row)
            # SQLite has no queue for its lock. Whoever waits gets it only by finding it free.
            time.sleep(2 * (time.monotonic() - began))
            progress((done := done + len(piece)) / whole)


def _pieces(rows: Iterator[Row]) -> Iterator[list[Row]]:
    piece: list[Row] = []
    letters = 0
    for row in rows:
        piece.append(row)
        letters += sum(len(value) for value in row if isinstance(value, str))
        if len(piece) == MOST_ROWS or letters > MOST_LETTERS:
            yield piece
            piece, letters = [], 0
    if piece:
        yield piece


def _go_on(database: Database, campaign: Campaign) -> None:
    sql = "UPDATE campaigns SET arriving = ? WHERE slug = ? AND arriving > ?"
    if not database.run(sql, time.time(), campaign.slug, _GIVEN_UP).rowcount:
        raise FileFault("file", "The restore was held up for too long. Nothing was restored.")
