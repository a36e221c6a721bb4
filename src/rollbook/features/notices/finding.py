"""Finding the seats that want notices."""

from rollbook.books import installed
from rollbook.features.notices import storage
from rollbook.features.seats.storage import Seats
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import Session
from rollbook.store.campaigns import Campaign


def listeners_behind(lobby: Lobby) -> list[tuple[Campaign, int]]:
    """The seats whose notices may be out of date, each with its campaign."""
    behind = storage.behind(lobby.database, lobby.runtime.clock())
    return [(campaign, seat) for campaign, seat in behind if campaign.book in installed()]


def listening(lobby: Lobby, campaign: Campaign, seat: int) -> Session | None:
    """That seat's session, if it still wants notices."""
    if storage.Listeners(lobby.database, campaign).get(seat) is None:
        return None
    seats = Seats(lobby.database, campaign)
    if seat > 0:
        held = seats.in_force(seat, None)
    else:
        held = {each.number: each for each in seats.unlisted()}.get(seat)
    return lobby.sit(campaign, held) if held else None


def reader_of(lobby: Lobby, feed: str) -> Session | None:
    """The session of the seat whose feed has this token."""
    found = storage.of_feed(lobby.database, feed)
    return listening(lobby, *found) if found else None


def forget_hosts_notices(lobby: Lobby) -> None:
    storage.forget_hosts(lobby.database)
