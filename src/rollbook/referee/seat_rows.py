"""Reading the seats, which the referee needs in order to tell who is in an audience."""

from rollbook.referee.seat import Seat
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import load


class SeatRows(CampaignRows):
    def ever(self) -> list[Seat]:
        """Every seat that an invitation or a chat has given, even those that were revoked."""
        sql = "SELECT body FROM seats WHERE campaign = ? ORDER BY number"
        return [load(body, Seat) for (body,) in self._run(sql)]

    def taken(self) -> list[Seat]:
        return [seat for seat in self.ever() if not seat.revoked]
