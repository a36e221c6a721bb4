"""The tables of chat channels, and of posts shown in them. The bot decides what a body holds."""

from typing import TypeVar

from rollbook.referee.lobby import Lobby
from rollbook.store.campaigns import COLUMNS, Campaign
from rollbook.store.codec import dump, load

T = TypeVar("T")


class Channels:
    def __init__(self, lobby: Lobby) -> None:
        self._database = lobby.database

    def every(self, kind: type[T], id: str | None = None) -> list[tuple[Campaign, T]]:
        """Each channel's campaign and body, or only those of the channel with this id."""
        sql = f"SELECT {COLUMNS}, body FROM channels JOIN campaigns ON campaigns.id = campaign"
        if id:
            rows = self._database.run(f"{sql} WHERE channels.id = ?", id)
        else:
            rows = self._database.run(sql)
        return [(Campaign(*campaign), load(body, kind)) for *campaign, body in rows]

    def save(self, id: str, campaign: Campaign, body: object) -> None:
        self._database.write("REPLACE INTO channels VALUES (?, ?, ?)", id, campaign.id, dump(body))

    def drop(self, id: str) -> None:
        self._database.write("DELETE FROM channels WHERE id = ?", id)


class Excerpts:
    """Where a post's prose is shown, with the number of changes that it does not show yet."""

    def __init__(self, lobby: Lobby) -> None:
        self._database = lobby.database

    def add(self, id: str, campaign: Campaign, post: int, changes: int, body: object) -> None:
        row = (id, campaign.id, post, changes, dump(body))
        self._database.write("INSERT INTO excerpts VALUES (?, ?, ?, ?, ?)", *row)

    def outdated(self) -> list[str]:
        """The ids of the excerpts whose post has changed since they were shown."""
        sql = "SELECT id FROM excerpts INDEXED BY by_changes WHERE changes > 0"
        return [id for (id,) in self._database.run(sql)]

    def find(self, id: str, kind: type[T]) -> tuple[T, int]:
        """An excerpt's body, and the number of changes that it does not show."""
        sql = "SELECT body, changes FROM excerpts WHERE id = ?"
        body, changes = self._database.run(sql, id).fetchone()
        return load(body, kind), changes

    def save(self, id: str, body: object, shown: int) -> None:
        """Changes are counted off, not cleared, since another may have come meanwhile."""
        sql = "UPDATE excerpts SET body = ?, changes = changes - ? WHERE id = ?"
        self._database.write(sql, dump(body), shown, id)
