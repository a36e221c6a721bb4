"""A move that is awaited, with its time and its people."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from rollbook.core.moves import Move
from rollbook.referee.seat import Seat


class Deadline(Struct, frozen=True):
    warning: datetime  # when those who are awaited are told that it is near
    due: datetime


Urgency = Literal["in time", "near", "overdue"]


class Wait(Struct, frozen=True):
    move: Move
    since: datetime
    deadline: Deadline | None
    urgency: Urgency
    scene: int
    post: int  # that asked for it, or 0 if the seat may not read that
    players: list[Seat]  # who can answer it; if nobody, it is the GM's
    is_mention: bool = False  # a post asks for it, and not the rules

    @property
    def due(self) -> datetime | None:
        return self.deadline.due if self.deadline else None

    @property
    def is_overdue(self) -> bool:
        return self.urgency == "overdue"

    @property
    def is_answered_on_the_forum(self) -> bool:
        return any(player.on_forum for player in self.players)

    def absences(self, now: datetime) -> list[str]:
        """A clause for each of its players who is away."""
        return [f"{seat.person} is {seat.absence}" for seat in self.players if seat.away(now)]

    def is_asked_of(self, seat: Seat) -> bool:
        if not self.players:
            return seat.is_gm
        return any(seat.number == player.number for player in self.players)

    def falls_to(self, seat: Seat) -> bool:
        """A move that is overdue is the GM's too. Its player may still make it."""
        return self.is_asked_of(seat) or (self.is_overdue and seat.is_gm)
