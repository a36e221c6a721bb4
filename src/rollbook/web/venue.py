"""What the pages need of whatever runs them, which is a server or else a browser alone."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Protocol, TypeVar

from rollbook.referee.lobby import Lobby

T = TypeVar("T")


class Venue(Protocol):
    url: str  # where others reach it
    base: str  # the path that all of its addresses start with
    is_served: bool  # if not, there are no seats, receipts, notices or live updates
    has_safe_home: bool  # whether a campaign that is started here will last
    secure: bool
    secret: str
    scratch: Path  # the folder in which files are written that are needed only for a moment

    def cookie(self, purpose: str) -> str: ...

    async def run(
        self, work: Callable[[Lobby], T], gone: Callable[[], Awaitable[object]] | None = None
    ) -> T: ...
