"""One campaign's rows: its present records and its log."""

from collections.abc import Iterator

from msgspec import Struct

from rollbook.campaign.codec import dump, load
from rollbook.campaign.database import Database
from rollbook.campaign.entry import Entry
from rollbook.core.names import fold
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal

# What has taken entry `e` out of force: an undo, or an amend that was not itself undone.
_REVERSED_BY = """coalesce(
    (SELECT number FROM entries WHERE campaign = e.campaign AND undoes = e.number),
    (SELECT number FROM entries a WHERE campaign = e.campaign AND amends = e.number
        AND NOT EXISTS (SELECT 1 FROM entries WHERE campaign = e.campaign AND undoes = a.number))
)"""


class Campaign(Struct, frozen=True):
    id: int
    name: str
    book: str


def campaigns(database: Database) -> list[Campaign]:
    """All campaigns, the one in use first."""
    rows = database.run("SELECT id, name, book FROM campaigns ORDER BY chosen DESC")
    return [Campaign(*row) for row in rows]


def create_campaign(database: Database, name: str, book: str) -> Campaign:
    if other := database.value("SELECT name FROM campaigns WHERE key = ?", fold(name)):
        raise Refusal("illegal", f"There is already a campaign {other}. Type: use {other}")
    sql = "INSERT INTO campaigns (key, name, book, chosen) VALUES (?, ?, ?, 0) RETURNING id"
    return Campaign(database.value(sql, fold(name), name, book), name, book)


def choose_campaign(database: Database, campaign: Campaign) -> None:
    sql = "UPDATE campaigns SET chosen = (SELECT max(chosen) + 1 FROM campaigns) WHERE id = ?"
    database.run(sql, campaign.id)


class Store:
    """To be used inside a transaction of the database."""

    def __init__(self, database: Database, campaign: Campaign) -> None:
        self._database = database
        self._id = campaign.id

    def get(self, key: str) -> Data | None:
        sql = "SELECT body FROM records WHERE campaign = ? AND key = ?"
        body = self._database.value(sql, self._id, key)
        return None if body is None else load(body)

    def starting(self, prefix: str) -> Iterator[Data]:
        sql = "SELECT body FROM records WHERE campaign = ? AND key BETWEEN ? AND ? ORDER BY key"
        rows = self._database.run(sql, self._id, prefix, prefix + "\U0010ffff" * 2)
        return (load(body) for (body,) in rows.fetchall())

    def append(self, entry: Entry, request: str | None = None) -> None:
        """The only write: log an entry, and bring the records in line with it."""
        run = self._database.run
        row = (self._id, entry.number, request, entry.undoes, entry.amends, dump(entry))
        run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", *row)
        for name in entry.cast:
            run("INSERT INTO appearances VALUES (?, ?, ?)", self._id, fold(name), entry.number)
        for change in entry.changes:
            if change.after is None:
                run("DELETE FROM records WHERE campaign = ? AND key = ?", self._id, change.key)
            else:
                run(
                    "REPLACE INTO records VALUES (?, ?, ?)",
                    self._id,
                    change.key,
                    dump(change.after),
                )

    def length(self) -> int:
        sql = "SELECT max(number) FROM entries WHERE campaign = ?"
        return self._database.value(sql, self._id) or 0

    def entry(self, number: int) -> Entry:
        if entry := next(self._entries("number = ?", number), None):
            return entry
        length = self.length()
        end = f"The log ends at #{length}." if length else "The log is empty."
        raise Refusal("unknown", f"There is no entry #{number}. {end}")

    def requested(self, request: str) -> Entry | None:
        return next(self._entries("request = ?", request), None)

    def in_force(self, after: int = 0) -> Iterator[Entry]:
        """Later entries that still count, newest first. An undo only cancels, so it does not."""
        standing = f"undoes IS NULL AND {_REVERSED_BY} IS NULL"
        return self._entries(f"number > ? AND {standing} ORDER BY number DESC", after)

    def reversed_by(self, number: int) -> Entry | None:
        sql = f"SELECT {_REVERSED_BY} FROM entries e WHERE campaign = ? AND number = ?"
        by = self._database.value(sql, self._id, number)
        return None if by is None else self.entry(by)

    def page(self, before: int, size: int, who: str | None = None) -> list[Entry]:
        """The last entries before a number, oldest first."""
        if who is None:
            where = "number < ? ORDER BY number DESC LIMIT ?"
            return list(self._entries(where, before, size))[::-1]
        where = """number IN (
            SELECT entry FROM appearances WHERE campaign = ? AND who = ? AND entry < ?
            ORDER BY entry DESC LIMIT ?
        ) ORDER BY number"""
        return list(self._entries(where, self._id, fold(who), before, size))

    def _entries(self, where: str, *values: object) -> Iterator[Entry]:
        sql = f"SELECT body FROM entries e WHERE campaign = ? AND {where}"
        return (load(body, Entry) for (body,) in self._database.run(sql, self._id, *values))
