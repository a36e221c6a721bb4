"""A MUSH player's account, which is named by their dbref and the time that they were created."""

from datetime import datetime, timedelta

from rollbook.features.seats.finding import members_of
from rollbook.features.seats.model import Account
from rollbook.mush.relay import PLATFORM, Request
from rollbook.referee.lobby import Lobby
from rollbook.store.campaigns import Campaign

ZONE_STEP = timedelta(minutes=15)
WIDEST_ZONES = timedelta(hours=26)


def account_of(lobby: Lobby, campaign: Campaign, request: Request) -> Account:
    """Give the account of the player who sent a request."""
    start = f"{PLATFORM} {request.dbref} "
    known = [account.removeprefix(start) for account in members_of(lobby, campaign).starting(start)]
    return Account(start + _time_born(request, known), f"{request.name} ({request.dbref})")


def dbref_of(account: str) -> str:
    """Give the dbref from an account's id, which comes here without its platform."""
    return account.split()[0]


def _time_born(request: Request, known: list[str]) -> str:
    """TinyMUX stores a time of creation as text, but PennMUSH shows it in its present zone."""
    if request.on_penn and request.born not in known:
        for time in known:
            if _differ_by_a_zone(time, request.born):
                return time
    return request.born


def _differ_by_a_zone(one: str, other: str) -> bool:
    try:
        gap = _read_time(one) - _read_time(other)
    except ValueError:
        return False
    return abs(gap) <= WIDEST_ZONES and gap % ZONE_STEP == timedelta(0)


def _read_time(text: str) -> datetime:
    return datetime.strptime(f"{text} Z", "%a %b %d %H:%M:%S %Y %z")
