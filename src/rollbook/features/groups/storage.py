"""The table of groups. Each is known by its name, and may have a link."""

from rollbook.core.names import exactly
from rollbook.referee.lobby import Lobby
from rollbook.store.tokens import digest, new_token


class Groups:
    def __init__(self, lobby: Lobby) -> None:
        self._database = lobby.database

    def every(self) -> dict[str, bool]:
        """The name of each group, with whether it has a link."""
        rows = self._database.run("SELECT name, token NOT NULL FROM groups")
        return {name: bool(linked) for name, linked in rows}

    def known_as(self, name: str) -> str | None:
        """The stored spelling of a group's name, if there is such a group."""
        return exactly(name, self.every())

    def holder_of(self, token: str) -> str | None:
        """The name of the group whose link has this token."""
        name: str | None = self._database.value(
            "SELECT name FROM groups WHERE token = ?", digest(token)
        )
        return name

    def new_token(self, name: str) -> str:
        """Give a group a link, which ends any earlier one."""
        token = new_token()
        self._set_link(name, digest(token))
        return token

    def revoke(self, name: str) -> None:
        """End a group's link. Its campaigns stay, so that a new link can give them back."""
        self._set_link(name, None)

    def _set_link(self, name: str, hashed: str | None) -> None:
        with self._database.transaction(write=True):
            self._database.run("REPLACE INTO groups VALUES (?, ?)", name, hashed)
            own = "SELECT id, group_seat FROM campaigns WHERE of_group = ?"
            self._database.run(f"DELETE FROM listeners WHERE (campaign, seat) IN ({own})", name)
            # A new revision makes the pages that were opened with the old link check it again.
            self._database.run(
                "UPDATE campaigns SET revision = revision + 1 WHERE of_group = ?", name
            )
