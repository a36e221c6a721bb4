"""Pages that may have slow work, and so ask for a job between their reads and writes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from litestar import HttpMethod
from litestar.datastructures import FormMultiDict
from litestar.exceptions import ClientException
from litestar.handlers import HTTPRouteHandler
from litestar.types import Middleware

from rollbook.core.command import Command
from rollbook.core.report import Answer
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.web.common.page_requests import (
    LARGEST_REQUEST,
    AnyRequest,
    Page,
    PageRequest,
    SentValues,
    page_route,
)
from rollbook.web.site import Site

T = TypeVar("T")


class PageCalls(SentValues):
    """Hosting's three calls, for one request. Each read or write is given a `PageRequest`."""

    async def read(self, work: Callable[[PageRequest], T]) -> T:
        return await self.site.read(lambda lobby: work(self._visit(lobby)))

    async def write(self, work: Callable[[PageRequest], T]) -> T:
        return await self.site.write(lambda lobby: work(self._visit(lobby)))

    async def job(self, job: Job[T]) -> T:
        return await job_for_request(self.request, job)

    async def ask(self, query: Command) -> Answer:
        """Answer a command that only reads, by a job if it is slow."""
        outcome = await self.read(lambda visit: visit.session.submit_unless_slow(query))
        if isinstance(outcome, Job):
            return await self.job(outcome)
        return outcome

    def _visit(self, lobby: Lobby) -> PageRequest:
        return PageRequest(self.site, lobby, self.request, self.form)


async def job_for_request(request: AnyRequest, job: Job[T]) -> T:
    """The job is ended if whoever sent the request hangs up."""
    site: Site = request.app.state.site
    running = asyncio.create_task(site.job(job))
    hanging_up = asyncio.create_task(_hung_up(request))
    try:
        await asyncio.wait([running, hanging_up], return_when=asyncio.FIRST_COMPLETED)
        if not running.done():
            raise ClientException("Nobody is waiting for this any more.")
        return running.result()
    finally:
        running.cancel()
        hanging_up.cancel()


async def _hung_up(request: AnyRequest) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def page_with_jobs(
    *paths: str,
    method: HttpMethod = HttpMethod.GET,
    largest: int = LARGEST_REQUEST,
    middleware: Sequence[Middleware] = (),
) -> Callable[[Callable[[PageCalls], Awaitable[Page]]], HTTPRouteHandler]:
    """A page that may have slow work, and so makes its own calls."""

    def wrap(show: Callable[[PageCalls], Awaitable[Page]]) -> HTTPRouteHandler:
        async def respond(site: Site, request: AnyRequest, form: FormMultiDict) -> Page:
            return await show(PageCalls(site, request, form))

        name = f"{show.__module__}.{show.__name__}"
        return page_route(respond, name, paths, method, largest, middleware)

    return wrap
