"""What the softcode in docs/mush.md relays to the bot.

Anyone can make the bot hear anything, by a pose, a page or an emit. So the bot keeps a random key
on itself, where only the command object can read it, and heeds no line without that key.
"""

import re
from secrets import token_hex

from msgspec import Struct

PLATFORM = "mush"

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Request(Struct, frozen=True):
    dbref: str
    room: str
    is_player: bool
    born: str  # a destroyed player's dbref goes to the next object that is made
    present: list[str]  # who is connected in that room
    name: str
    line: str | None  # None if the server cut it short
    on_penn: bool = False  # the server is PennMUSH


class Relay:
    """It holds one connection's key, and picks out the requests that carry it."""

    def __init__(self) -> None:
        self._key = token_hex(16)
        self._on_penn = False
        self._request = re.compile(rf"{self._key} (#\d+) (#\d+) (\w+) ([^=]*)=([^=]*)=([^=]*)=(.*)")

    @property
    def opening(self) -> list[str]:
        """The commands that set the key, and ask for a sign that it is set and for the version."""
        return [f"&RB_KEY me={self._key}", f"think {self._key} ready [version()]"]

    def is_ready(self, heard: str) -> bool:
        """Say whether this is the sign that the key is set, and note which server gave it."""
        _, sign, version = heard.partition(f"{self._key} ready")
        self._on_penn = "PennMUSH" in version
        return bool(sign)

    def request(self, heard: str) -> Request | None:
        match = self._request.search(_COLOUR.sub("", heard))
        if match is None:
            return None
        dbref, room, kind, born, present, name, rest = match.groups()
        line, _, end = rest.rpartition("=")
        is_whole = end == self._key  # the softcode puts the key last as well
        return Request(
            dbref=dbref,
            room=room,
            is_player=kind == "PLAYER",
            born=born,
            present=present.split(),
            name=name,
            line=line if is_whole else None,
            on_penn=self._on_penn,
        )
