"""The groups that the host lets start campaigns of their own. Each is known by its name."""

from rollbook.core.names import exactly
from rollbook.referee.lobby import Lobby
from rollbook.store.tokens import digest, new_token


class Groups:
    def __init__(self, lobby: Lobby) -> None:
        self._database = lobby.database

    def every(self) -> dict[str, bool]:
        """Whether each has a link."""
        rows = self._database.run("SELECT name, token NOT NULL FROM groups")
        return {name: bool(linked) for name, linked in rows}

    def known_as(self, name: str) -> str | None:
        return exactly(name, self.every())

    def holder_of(self, token: str) -> str | None:
        name: str | None = self._database.value(
            "SELECT name FROM groups WHERE token = ?", digest(token)
        )
        return name

    def new_token(self, name: str) -> str:
        self._set(name, digest(token := new_token()))
        return token

    def revoke(self, name: str) -> None:
        """The name stays, with its campaigns, so that a new link can give them back."""
        self._set(name, None)

    def _set(self, name: str, hashed: str | None) -> None:
        with self._database.transaction(write=True):
            self._database.run("REPLACE INTO groups VALUES (?, ?)", name, hashed)
            own = "SELECT id, group_seat FROM campaigns WHERE of_group = ?"
            self._database.run(f"DELETE FROM listeners WHERE (campaign, seat) IN ({own})", name)
            # So that pages which were opened with the old link notice.
            self._database.run(
                "UPDATE campaigns SET revision = revision + 1 WHERE of_group = ?", name
            )
