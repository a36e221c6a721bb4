"""The table of listeners, which are the seats that want notices."""

from datetime import datetime

from rollbook.features.notices.model import Listener
from rollbook.referee.seat import VISITING_HOST
from rollbook.store.campaigns import COLUMNS, Campaign, CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.database import Database
from rollbook.store.tokens import digest

_FOUND = f"SELECT seat, {COLUMNS} FROM listeners JOIN campaigns ON id = campaign WHERE"


def behind(database: Database, now: datetime) -> list[tuple[Campaign, int]]:
    """The seats whose campaign has changed, or whose time has come."""
    sql = f"{_FOUND} listeners.revision != campaigns.revision OR wake <= ?"
    return [(Campaign(*row), seat) for seat, *row in database.run(sql, now.timestamp())]


def of_feed(database: Database, token: str) -> tuple[Campaign, int] | None:
    """The campaign and the seat whose feed has this token."""
    row = database.run(f"{_FOUND} feed = ?", digest(token)).fetchone()
    if row is None:
        return None
    seat, *campaign = row
    return Campaign(*campaign), seat


class Listeners(CampaignRows):
    def get(self, seat: int) -> Listener | None:
        sql = "SELECT body FROM listeners WHERE campaign = ? AND seat = ?"
        row = self._run(sql, seat).fetchone()
        return load(row[0], Listener) if row else None

    def save(self, listener: Listener, wake: datetime | None) -> None:
        """`wake` is when to look at its notices again, even if the campaign has not changed."""
        sql = """INSERT INTO listeners SELECT id, ?2, NULL, revision, ?3, ?4 FROM campaigns
            WHERE id = ?1 ON CONFLICT (campaign, seat)
            DO UPDATE SET revision = excluded.revision, wake = ?3, body = ?4"""
        seconds = int(wake.timestamp()) if wake else None
        self._run(sql, listener.seat, seconds, dump(listener))

    def set_feed(self, seat: int, hashed: str) -> None:
        self._run("UPDATE listeners SET feed = ?3 WHERE campaign = ?1 AND seat = ?2", seat, hashed)


def forget_hosts(database: Database) -> None:
    """End the notices of the host's own seat in every campaign."""
    own = "SELECT id FROM campaigns WHERE of_group = '' OR group_seat != 0"
    database.write(f"DELETE FROM listeners WHERE seat = 0 AND campaign IN ({own})")
    database.write("DELETE FROM listeners WHERE seat = ?", VISITING_HOST.number)
