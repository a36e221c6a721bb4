"""The seats that one browser holds at a campaign, so that trying a player's link loses nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from rollbook.features.seats.finding import groups_seat, hosts_seat, seat_held_by
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER, Seat
from rollbook.store.campaigns import Campaign
from rollbook.web.common.host_keys import Badge

# These stand in place of a token, for the seats that a badge gives.
AS_HOST = "host"
AS_GROUP = "group"
_MOST_KEYS = 8


class Key(NamedTuple):
    token: str
    campaign: Campaign
    seat: Seat


def seat_cookie(slug: str) -> str:
    return f"seat-{slug}"


def tokens_in(cookie: str) -> list[str]:
    return [token for token in cookie.split(".")[:_MOST_KEYS] if token]


def slugs_in(cookies: Iterable[str]) -> list[str]:
    return [name.removeprefix("seat-") for name in cookies if name.startswith("seat-")]


def held_by(lobby: Lobby, slug: str, token: str, badge: Badge) -> tuple[Campaign, Seat] | None:
    """The campaign at this address and the seat that a token holds there, if it holds one."""
    if token in (AS_HOST, AS_GROUP):
        return _held_by_badge(lobby, slug, token, badge)
    held = seat_held_by(lobby, token)
    return held if held and held[0].slug == slug else None


def _held_by_badge(
    lobby: Lobby, slug: str, token: str, badge: Badge
) -> tuple[Campaign, Seat] | None:
    if not (badge.host_key or badge.group_tokens):
        return None
    campaign = lobby.at_address(slug)
    if campaign is None:
        return None
    if token == AS_HOST:
        return (campaign, hosts_seat(lobby, campaign)) if badge.is_host(lobby) else None
    seat = groups_seat(lobby, campaign)
    if seat and campaign.group in badge.groups(lobby):
        return campaign, seat
    return None


class Keyring:
    """A browser's keys to one campaign. Its cookie lists their tokens, the one in use first."""

    def __init__(self, lobby: Lobby, slug: str, cookie: str, badge: Badge) -> None:
        listed = tokens_in(cookie)
        self.tokens = listed
        self._in_use = listed[0] if listed else None
        self.keys: list[Key] = []
        for token in dict.fromkeys([*listed, AS_HOST, AS_GROUP]):
            if held := held_by(lobby, slug, token, badge):
                self.keys.append(Key(token, *held))
        # A host who also has the group's link starts in the seat that started the campaign.
        self.keys.sort(key=lambda key: key.token not in listed and key.seat != OWNER)

    def key(self, seat: str = "") -> Key | None:
        """The key of the seat with this number, or else the one in use, or else a GM's.

        A page names its seat, since another tab may have switched.
        """
        for key in self.keys:
            if seat:
                if str(key.seat.number) == seat:
                    return key
            elif key.token == self._in_use or key.seat.is_gm:
                return key
        return None

    def cookie(self, first: str = "", without: str = "", last: str = "") -> str:
        """The cookie's value, with `first` put in use, `without` left out or `last` added."""
        tokens = [key.token for key in self.keys]
        if last:
            tokens = [*tokens[: _MOST_KEYS - 1], last]
        if first:
            # A GM's key is the last to be pushed out.
            gms = [key.token for key in self.keys if key.seat.is_gm]
            tokens = [first, *gms, *tokens]
        kept = [token for token in dict.fromkeys(tokens) if token != without]
        return ".".join(kept[:_MOST_KEYS])
