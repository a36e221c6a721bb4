"""Finding the seat that a link, an account or the host holds."""

from rollbook.features.seats import members, storage
from rollbook.features.seats.members import Members
from rollbook.features.seats.storage import Seats
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import Seat
from rollbook.store.campaigns import Campaign


def seat_held_by(lobby: Lobby, token: str) -> tuple[Campaign, Seat] | None:
    return storage.holder_of(lobby.database, token)


def seat_invited_by(lobby: Lobby, invitation: str) -> tuple[Campaign, Seat]:
    """The seat that an invitation gives. It may be a whole link, or only its token."""
    return members.invited(lobby.database, invitation)


def members_of(lobby: Lobby, campaign: Campaign) -> Members:
    return Members(lobby.database, campaign)


def is_seated(lobby: Lobby, campaign: Campaign, number: int, link: str | None) -> bool:
    """Whether someone still has a seat. `link` is the digest of any token that they sat with."""
    return Seats(lobby.database, campaign).in_force(number, link) is not None


def hosts_seat(lobby: Lobby, campaign: Campaign) -> Seat:
    return Seats(lobby.database, campaign).of_host()


def groups_seat(lobby: Lobby, campaign: Campaign) -> Seat | None:
    return Seats(lobby.database, campaign).of_group()
