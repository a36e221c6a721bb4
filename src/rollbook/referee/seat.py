"""A seat: someone's place at a campaign."""

from datetime import datetime, timedelta

from msgspec import Struct

from rollbook.core.command import Command
from rollbook.core.wording import listed


class Absence(Struct, frozen=True, omit_defaults=True):
    """A time away. It is kept after it ends, since deadlines that paused count from then."""

    ends: datetime
    plays_on: bool = False  # the referee plays for them meanwhile; otherwise deadlines pause

    @property
    def meanwhile(self) -> str:
        return "Rollbook plays for them" if self.plays_on else "their deadlines pause"

    def __str__(self) -> str:
        last_day = self.ends - timedelta(days=1)
        return f"away until {last_day:%Y-%m-%d}"


class Seat(Struct, frozen=True, omit_defaults=True):
    number: int
    person: str
    role: str
    plays: tuple[str, ...] = ()
    revoked: bool = False  # the row stays, so that its number is never given to another
    on_forum: bool = False  # they play on the forum, and were given no link on purpose
    is_pasted: bool = False  # the GM is entering their line from the forum; it is never stored
    absence: Absence | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def away(self, now: datetime) -> Absence | None:
        """Their absence, while it lasts."""
        return self.absence if self.absence and now < self.absence.ends else None

    def acts_for(self, name: str) -> bool:
        return self.is_gm or name in self.plays

    def may_use(self, kind: type[Command]) -> bool:
        if self.is_gm:
            return True
        if kind.gm_only:
            return False
        return self.role == "player" or not kind.logged

    def __str__(self) -> str:
        role = "GM" if self.is_gm else self.role
        return f"plays {listed(self.plays)}" if self.plays else role


OWNER = Seat(0, "GM", "gm")
"""The seat of whoever holds the file."""
PUBLIC = Seat(-1, "Anyone", "spectator")
DEADLINE = Seat(-2, "The deadline", "gm")
VISITING_HOST = Seat(-3, "The host", "gm")  # at a group's campaign, where its founder is the owner
