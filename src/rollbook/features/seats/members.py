"""Members: the accounts on Discord or a MUSH that hold a campaign's seats."""

from msgspec import Struct

from rollbook.core.names import unused
from rollbook.core.refusal import Refusal
from rollbook.features.seats.model import Account
from rollbook.features.seats.storage import Seats, holder_of
from rollbook.referee.seat import Seat
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.campaigns import Campaign, CampaignRows
from rollbook.store.database import Database
from rollbook.store.tokens import digest


class Member(Struct, frozen=True):
    account: str
    seat: int


def invited(database: Database, invitation: str) -> tuple[Campaign, Seat]:
    if held := holder_of(database, _token(invitation)):
        return held
    raise Refusal("forbidden", "That invitation is unknown, revoked or replaced. Ask the GM.")


def _token(invitation: str) -> str:
    """The token in an invitation, which may be a whole link or only the token."""
    return invitation.strip(" <>/").rpartition("/")[2]


class Members(CampaignRows):
    def __init__(self, database: Database, campaign: Campaign) -> None:
        super().__init__(database, campaign)
        self._seats = Seats(database, campaign)

    def seat_of(self, account: Account) -> Seat | None:
        """The account's seat, or None for a newcomer. One whose seat has ended is refused."""
        found = self._held("account = ?", account.id)
        if None in found.values():
            raise Refusal("forbidden", "Your seat has ended. Ask the GM for an invitation.")
        return found.get(account.id)

    def held_by(self, account: Account) -> Seat | None:
        """The account's seat, or None if it has none or its seat has ended."""
        return self._held("account = ?", account.id).get(account.id)

    def on(self, platform: str) -> dict[str, Seat]:
        """The seats held there, by account, without the platform's name."""
        found = self._held("account GLOB ?", f"{platform} *")
        return {account.partition(" ")[2]: seat for account, seat in found.items() if seat}

    def starting(self, start: str) -> list[str]:
        """The accounts that have ever sat, whose id begins with `start`."""
        return list(self._held("account GLOB ?", f"{start}*"))

    def admit(self, account: Account, role: str = "player") -> Seat:
        """Give the account a new seat. Anyone can take a name, so none leads to an old seat."""
        seats = self._seats.ever()
        person = unused(account.person, [seat.person for seat in seats if not seat.revoked])
        seat = Seat(len(seats) + 1, person, role)
        with self._database.transaction(write=True):
            self._seats.save(seat)
            self.save(Member(account.id, seat.number))
        return seat

    def link_of(self, invitation: str) -> str:
        """The digest by which an invitation is stored."""
        return digest(_token(invitation))

    def claim(self, account: Account, invitation: str) -> Seat:
        """Give the account the seat that the invitation is to."""
        campaign, seat = invited(self._database, invitation)
        if campaign != self._campaign:
            raise Refusal("forbidden", "That invitation is to another campaign.")
        self.save(Member(account.id, seat.number), self.link_of(invitation))
        return seat

    def uninvited(self) -> list[Member]:
        """Those who sat without an invitation. An export holds no tokens, so it keeps only them."""
        sql = "SELECT account, seat FROM members WHERE campaign = ? AND token IS NULL ORDER BY 1"
        return [Member(*row) for row in self._run(sql)]

    def save(self, member: Member, token: str | None = None) -> None:
        row = (self._campaign.id, member.account, member.seat, token)
        self._database.write("REPLACE INTO members VALUES (?, ?, ?, ?)", *row)

    def _held(self, where: str, value: str) -> dict[str, Seat | None]:
        """The seat of each matching account, or None where that seat has ended."""
        sql = f"SELECT account, seat, token FROM members WHERE campaign = ? AND {where}"
        rows = self._run(sql, value)
        return {account: self._seats.in_force(seat, token) for account, seat, token in rows}


def reachable_seats(store: CampaignStore) -> set[int]:
    """The numbers of the seats that someone can sit in, by a link or from a chat."""
    from_a_chat = {member.seat for member in store.rows(Members).uninvited()}
    return store.rows(Seats).linked() | from_a_chat
