"""What the pages need of whatever runs them, which is a server or else a browser alone."""

from pathlib import Path
from typing import Protocol

from rollbook.hosting.calls import Hosting


class Site(Hosting, Protocol):
    url: str  # where others reach it
    base: str  # the path that all of its addresses start with
    is_served: bool  # if not, there are no links, receipts, notices or live updates
    has_safe_home: bool  # whether a campaign that is started here will last
    secure: bool
    secret: str
    scratch: Path  # the folder in which files are written that are needed only for a moment

    def cookie(self, purpose: str) -> str: ...
