"""How the host gets in. A link is traded for the browser's own key, which outlasts restarts."""

from collections.abc import Callable, Mapping
from secrets import compare_digest
from typing import NamedTuple

from rollbook.features.groups.storage import Groups
from rollbook.features.notices.finding import forget_hosts_notices
from rollbook.referee.lobby import Lobby
from rollbook.store.tokens import digest, new_token

_LINK = "host link"
_KEYS = "host keys"
_MOST_KEYS = 20
_MOST_GROUPS = 50  # in one browser, whose cookie holds 4 kB


class Badge(NamedTuple):
    """What a browser holds besides seats: the host's key, and groups' links."""

    host_key: str
    group_tokens: tuple[str, ...]

    @classmethod
    def among(cls, cookies: Mapping[str, str], named: Callable[[str], str]) -> "Badge":
        """Read a badge from a request's cookies. `named` gives the site's name for a cookie."""
        tokens = cookies.get(named("group"), "").split(".")[:_MOST_GROUPS]
        return cls(cookies.get(named("host"), ""), tuple(filter(None, tokens)))

    def is_host(self, lobby: Lobby) -> bool:
        return bool(self.host_key) and digest(self.host_key) in digests(lobby)

    def groups(self, lobby: Lobby) -> list[str]:
        """The groups that this browser may start campaigns for. The host's own has no name."""
        holders = map(Groups(lobby).holder_of, self.group_tokens)
        named = [group for group in holders if group]
        return ["", *named] if self.is_host(lobby) else named

    def cookie_with(self, lobby: Lobby, token: str) -> str:
        """The groups' cookie with this link first, and without any that have ended."""
        working = filter(Groups(lobby).holder_of, self.group_tokens)
        tokens = list(dict.fromkeys([token, *working]))
        return ".".join(tokens[:_MOST_GROUPS])


def new_link(lobby: Lobby, *, sign_out: bool = False) -> str:
    """Replace the host's link. Browsers that are signed in stay so, unless `sign_out`."""
    token = new_token()
    lobby.remember(_LINK, digest(token))
    if sign_out:
        lobby.remember(_KEYS, "")
        forget_hosts_notices(lobby)
    return f"{lobby.site_url()}/host/{token}"


def sign_in(lobby: Lobby, token: str) -> str | None:
    """Trade the token of the host's link for a browser's own key. An old link gets none."""
    if not compare_digest(digest(token), lobby.recall(_LINK) or ""):
        return None
    key = new_token()
    newest_first = [digest(key), *digests(lobby)]
    lobby.remember(_KEYS, " ".join(newest_first[:_MOST_KEYS]))
    return key


def digests(lobby: Lobby) -> list[str]:
    """The digests of the keys that the host's browsers hold."""
    return (lobby.recall(_KEYS) or "").split()
