"""The rate limit. Litestar's own rewrites a list of timestamps on every request, which is slow."""

from collections import Counter
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address
from time import monotonic

from litestar.exceptions import TooManyRequestsException

from rollbook.features.seats.finding import seat_held_by
from rollbook.referee.lobby import Lobby
from rollbook.web.common.host_keys import Badge
from rollbook.web.common.keyring import seat_cookie, tokens_in
from rollbook.web.common.page_requests import AnyRequest
from rollbook.web.server_site import ServerSite

REQUESTS_A_MINUTE = 3_000  # for one link, or for one address without a link that works


class Rates:
    def __init__(self, site: ServerSite) -> None:
        self._site = site
        self._counts = Counter[str]()  # this minute's requests, by sender
        self._until = 0.0  # when this minute ends

    async def count(self, request: AnyRequest) -> None:
        """Count a request, and refuse it if its sender has made too many this minute."""
        now = monotonic()
        if now >= self._until:
            self._counts.clear()
            self._until = now + 60
        sender = await self._key(request) or _address(request)
        self._counts[sender] += 1
        if self._counts[sender] > REQUESTS_A_MINUTE:
            raise TooManyRequestsException(
                f"One link may make {REQUESTS_A_MINUTE:,} requests a minute. Wait a little.",
                headers={"Retry-After": f"{self._until - now + 1:.0f}"},
            )

    async def _key(self, request: AnyRequest) -> str | None:
        """The key that a request is counted under, if it has one that works.

        Anyone can make a key up, so each is looked up once a minute.
        """
        keys = [key for key in self._claimed_keys(request) if key]
        if not keys:
            return None
        for key in keys:
            if _sender(key) in self._counts:
                return _sender(key)
        return await self._site.read(lambda lobby: _working_sender(lobby, keys))

    def _claimed_keys(self, request: AnyRequest) -> list[str]:
        if request.scope["path"].startswith("/api/"):
            _, _, token = request.headers.get("authorization", "").partition(" ")
            return [token.strip()]
        cookie = request.cookies.get(seat_cookie(request.path_params.get("slug", "")), "")
        badge = Badge.among(request.cookies, self._site.cookie)
        return [*tokens_in(cookie), badge.host_key, *badge.group_tokens]


def _sender(key: str) -> str:
    """The prefix keeps a key that is made up from being counted as someone's address."""
    return f"key {key}"


def _working_sender(lobby: Lobby, keys: list[str]) -> str | None:
    """The sender for the first of these keys that is a seat's, the host's or a group's."""
    for key in keys:
        if seat_held_by(lobby, key) or Badge(key, (key,)).groups(lobby):
            return _sender(key)
    return None


def _address(request: AnyRequest) -> str:
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        address = ip_address(host)
        if isinstance(address, IPv6Address) and not address.ipv4_mapped:
            return str(IPv6Network((int(address), 64), strict=False))  # one home has that many
    return host
