"""The seats that one browser holds at a campaign, so that trying a player's link loses nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from rollbook.campaign.lobby import Lobby
from rollbook.campaign.model import Campaign, Seat
from rollbook.web.host_keys import Badge

AS_HOST = "host"  # in place of a token, for the host or the group that started the campaign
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
    held = badge.holding(lobby, slug) if token == AS_HOST else lobby.holder_of(token)
    return held if held and held[0].slug == slug else None


class Keyring:
    """Its cookie lists tokens, with the one in use first."""

    def __init__(self, lobby: Lobby, slug: str, cookie: str, badge: Badge) -> None:
        self._tokens = list(dict.fromkeys([*tokens_in(cookie), AS_HOST]))
        self.keys: list[Key] = []
        for token in self._tokens:
            if held := held_by(lobby, slug, token, badge):
                self.keys.append(Key(token, *held))

    def key(self, seat: str = "") -> Key | None:
        """A page names its seat, since another tab may have switched. Only a GM's is a fallback."""
        if seat:
            return next((key for key in self.keys if str(key.seat.number) == seat), None)
        return next((k for k in self.keys if k.token == self._tokens[0] or k.seat.is_gm), None)

    def cookie(self, first: str = "", without: str = "") -> str:
        """A GM's key is the last to be pushed out."""
        keys = sorted(self.keys, key=lambda key: not key.seat.is_gm) if first else self.keys
        tokens = dict.fromkeys([first, *(key.token for key in keys)])
        return ".".join([token for token in tokens if token not in ("", without)][:_MOST_KEYS])
