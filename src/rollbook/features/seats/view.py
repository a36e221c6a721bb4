"""Reading the seats for a page or a bot."""

from rollbook.features.seats.members import Members, reachable_seats
from rollbook.features.seats.storage import Seats
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session


class SeatView:
    """The seats, as one of them may see the others."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store
        self._secrecy = session.secrecy

    def has_links(self) -> bool:
        return bool(self._store.rows(Seats).linked())

    def linked_seats(self) -> set[int]:
        """The numbers of the seats that someone can sit in, by a link or from a chat."""
        return reachable_seats(self._store)

    def seats(self) -> list[Seat]:
        return list(map(self._secrecy.other_seat, self._store.rows(Seats).taken()))

    def playing(self, character: str) -> Seat | None:
        """The seat of whoever plays a character, given by whole name. The GM's own have none."""
        for seat in self.seats():
            if character in seat.plays:
                return seat
        return None

    def members(self, platform: str) -> dict[str, Seat]:
        """The seats held there, by account."""
        held = self._store.rows(Members).on(platform)
        return {account: self._secrecy.other_seat(seat) for account, seat in held.items()}
