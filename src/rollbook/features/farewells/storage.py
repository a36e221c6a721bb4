"""What is left of a deleted campaign: its links' digests for a while, and a last push."""

from datetime import datetime, timedelta
from typing import NamedTuple

from rollbook.features.notices.model import Device, Listener
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.codec import dump, load
from rollbook.store.database import Database
from rollbook.store.tokens import digest

TABLES = (
    "CREATE TABLE deleted_links (token TEXT PRIMARY KEY, expires INTEGER NOT NULL)",
    "CREATE INDEX by_expiry ON deleted_links (expires)",
    "CREATE TABLE farewells (name TEXT NOT NULL, device TEXT NOT NULL)",
)
REMEMBERED = timedelta(days=90)
_LINKS = (
    ("seats", "token"),
    ("listeners", "feed"),
    ("application_links", "token"),
    ("applications", "token"),
)


class Farewell(NamedTuple):
    name: str  # of the campaign
    device: Device


def note_deletion(deleter: Viewpoint) -> None:
    database = deleter.store.database
    campaign = deleter.store.campaign
    expires = int((deleter.now + REMEMBERED).timestamp())
    for table, column in _LINKS:
        links = f"SELECT {column}, ? FROM {table} WHERE campaign = ? AND {column} NOT NULL"
        database.run(f"REPLACE INTO deleted_links {links}", expires, campaign.id)
    sql = "SELECT body FROM listeners WHERE campaign = ? AND seat != ?"
    devices: dict[str, Device] = {}
    for (body,) in database.run(sql, campaign.id, deleter.seat.number):
        listener: Listener = load(body, Listener)
        devices |= {each.endpoint: each for each in listener.devices if not each.has_ended}
    for device in devices.values():
        database.run("INSERT INTO farewells VALUES (?, ?)", campaign.name, dump(device))


def was_deleted(database: Database, token: str) -> bool:
    return bool(database.value("SELECT 1 FROM deleted_links WHERE token = ?", digest(token)))


def has_chores(database: Database, now: datetime) -> bool:
    sql = "SELECT 1 FROM farewells UNION ALL SELECT 1 FROM deleted_links WHERE expires <= ? LIMIT 1"
    return bool(database.value(sql, int(now.timestamp())))


def take(database: Database, now: datetime) -> list[Farewell]:
    """The pushes to send, which are forgotten at once, as are the links whose time is up."""
    with database.transaction(write=True):
        rows = database.run("SELECT name, device FROM farewells").fetchall()
        database.run("DELETE FROM farewells")
        database.run("DELETE FROM deleted_links WHERE expires <= ?", int(now.timestamp()))
    return [Farewell(name, load(device, Device)) for name, device in rows]
