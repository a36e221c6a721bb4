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
        self._site, self._counts, self._until = site, Counter[str](), 0.0

    async def count(self, request: AnyRequest) -> None:
        if (now := monotonic()) >= self._until:
            self._counts, self._until = Counter(), now + 60
        sender = await self._key(request) or _address(request)
        self._counts[sender] += 1
        if self._counts[sender] > REQUESTS_A_MINUTE:
            raise TooManyRequestsException(
                f"One link may make {REQUESTS_A_MINUTE:,} requests a minute. Wait a little.",
                headers={"Retry-After": f"{self._until - now + 1:.0f}"},
            )

    async def _key(self, request: AnyRequest) -> str | None:
        """Anyone can make a key up, so each is looked up once a minute."""
        if request.scope["path"].startswith("/api/"):
            claimed = [request.headers.get("authorization", "").partition(" ")[2].strip()]
        else:
            cookie = request.cookies.get(seat_cookie(request.path_params.get("slug", "")), "")
            badge = Badge.among(request.cookies, self._site.cookie)
            claimed = [*tokens_in(cookie), badge.host_key, *badge.group_tokens]
        if not (keys := [key for key in claimed if key]):
            return None
        if known := next((f"key {key}" for key in keys if f"key {key}" in self._counts), None):
            return known
        return await self._site.read(
            lambda lobby: next((f"key {key}" for key in keys if _works(lobby, key)), None)
        )


def _works(lobby: Lobby, key: str) -> bool:
    return bool(seat_held_by(lobby, key) or Badge(key, (key,)).groups(lobby))


def _address(request: AnyRequest) -> str:
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if isinstance(address := ip_address(host), IPv6Address) and not address.ipv4_mapped:
            return str(IPv6Network((int(address), 64), strict=False))  # one home has that many
    return host
