"""A server's application: the table, and all that comes with having other people at it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.config.allowed_hosts import AllowedHostsConfig

from rollbook.core.refusal import Refusal
from rollbook.web.api.server_pages import OPENAPI
from rollbook.web.assembly import assemble
from rollbook.web.common import static_files
from rollbook.web.common.page_requests import AnyRequest
from rollbook.web.live.streams import Live
from rollbook.web.notices import push
from rollbook.web.notices.notifier import Notifier
from rollbook.web.rate_limit import Rates
from rollbook.web.routes import routes_for_a_server
from rollbook.web.server_site import ServerSite


def create_app(site: ServerSite, hosts: list[str]) -> Litestar:
    site.write_now(push.make_key)
    rates = Rates(site)
    updates = Live(site)

    async def admit(request: AnyRequest) -> None:
        await rates.count(request)
        _refuse_other_sites(request)

    @asynccontextmanager
    async def watching(app: Litestar) -> AsyncIterator[None]:
        watchers = (site, updates, Notifier(site, updates.is_looking), site.backups)
        tasks = [asyncio.create_task(watcher.watch()) for watcher in watchers]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    app = assemble(
        site,
        [*routes_for_a_server(), static_files.asset],
        lifespan=[watching],
        allowed_hosts=AllowedHostsConfig(hosts, www_redirect=False),
        before_request=admit,
        openapi_config=OPENAPI,
    )
    app.state.live = updates
    return app


def _refuse_other_sites(request: AnyRequest) -> None:
    """Another port on this machine can set our cookies, which would defeat the CSRF token."""
    elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if elsewhere and request.method == "POST":
        raise Refusal("forbidden", "That form came from another site.")
