"""How the host gets in. A link is traded for the browser's own key, which outlasts restarts."""

from collections.abc import Callable, Mapping
from secrets import compare_digest
from typing import NamedTuple

from rollbook.campaign.lobby import Lobby
from rollbook.campaign.model import OWNER, VISITING_HOST, Campaign, Seat
from rollbook.core.tokens import digest, new_token

_LINK, _KEYS = "host link", "host keys"
_MOST_KEYS = 20


class Badge(NamedTuple):
    """What a browser holds besides seats: the host's key, or a group's link."""

    host_key: str
    group_token: str

    @classmethod
    def among(cls, cookies: Mapping[str, str], named: Callable[[str], str]) -> "Badge":
        """`named` gives the site's name for a cookie."""
        return cls(cookies.get(named("host"), ""), cookies.get(named("group"), ""))

    def is_host(self, lobby: Lobby) -> bool:
        return bool(self.host_key) and digest(self.host_key) in digests(lobby)

    def group(self, lobby: Lobby) -> str | None:
        """For which it may start campaigns. The host's has no name."""
        if self.is_host(lobby):
            return ""
        return lobby.groups.holder_of(self.group_token) if self.group_token else None

    def holding(self, lobby: Lobby, slug: str) -> tuple[Campaign, Seat] | None:
        """The seat that it gives at a campaign, if any."""
        if not (any(self) and (campaign := lobby.at_address(slug))):
            return None
        if campaign.group and lobby.groups.holder_of(self.group_token) == campaign.group:
            return campaign, OWNER
        seat = VISITING_HOST if campaign.group else OWNER
        return (campaign, seat) if self.is_host(lobby) else None


def new_link(lobby: Lobby, *, sign_out: bool = False) -> str:
    """It replaces the last link. Browsers that are signed in stay so, unless `sign_out`."""
    lobby.remember(_LINK, digest(token := new_token()))
    if sign_out:
        lobby.remember(_KEYS, "")
        lobby.forget_hosts_notices()
    return f"{lobby.site_url()}/host/{token}"


def sign_in(lobby: Lobby, token: str) -> str | None:
    if not compare_digest(digest(token), lobby.recall(_LINK) or ""):
        return None
    lobby.remember(_KEYS, " ".join([digest(key := new_token()), *digests(lobby)][:_MOST_KEYS]))
    return key


def digests(lobby: Lobby) -> list[str]:
    return (lobby.recall(_KEYS) or "").split()
