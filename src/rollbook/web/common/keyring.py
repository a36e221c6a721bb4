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
    if token in (AS_HOST, AS_GROUP):
        return _held_by_badge(lobby, slug, token, badge)
    held = seat_held_by(lobby, token)
    return held if held and held[0].slug == slug else None


def _held_by_badge(
    lobby: Lobby, slug: str, token: str, badge: Badge
) -> tuple[Campaign, Seat] | None:
    campaign = lobby.at_address(slug) if any(badge) else None
    if campaign is None:
        return None
    if token == AS_HOST:
        return (campaign, hosts_seat(lobby, campaign)) if badge.is_host(lobby) else None
    seat = groups_seat(lobby, campaign)
    return (campaign, seat) if seat and campaign.group in badge.groups(lobby) else None


class Keyring:
    """Its cookie lists tokens, with the one in use first."""

    def __init__(self, lobby: Lobby, slug: str, cookie: str, badge: Badge) -> None:
        listed = tokens_in(cookie)
        self._in_use = listed[0] if listed else None
        self.keys: list[Key] = []
        for token in dict.fromkeys([*listed, AS_HOST, AS_GROUP]):
            if held := held_by(lobby, slug, token, badge):
                self.keys.append(Key(token, *held))
        # A host who also has the group's link starts in the seat that started the campaign.
        self.keys.sort(key=lambda key: key.token not in listed and key.seat != OWNER)

    def key(self, seat: str = "") -> Key | None:
        """A page names its seat, since another tab may have switched. Only a GM's is a fallback."""
        if seat:
            return next((key for key in self.keys if str(key.seat.number) == seat), None)
        return next((k for k in self.keys if k.token == self._in_use or k.seat.is_gm), None)

    def cookie(self, first: str = "", without: str = "") -> str:
        """A GM's key is the last to be pushed out."""
        keys = sorted(self.keys, key=lambda key: not key.seat.is_gm) if first else self.keys
        tokens = dict.fromkeys([first, *(key.token for key in keys)])
        return ".".join([token for token in tokens if token not in ("", without)][:_MOST_KEYS])
