"""`rollbook mush`."""

import asyncio
import logging
from collections.abc import Iterator

from rollbook.campaign.office import chore
from rollbook.chat.news import refused
from rollbook.core.refusal import Refusal
from rollbook.mush.connection import Connection, Login, connected
from rollbook.mush.relay import Request
from rollbook.mush.steward import Steward, is_ponderous, tell

TICK = 2  # seconds between looks at the file
LONGEST_WAIT = 120  # seconds between tries to connect
STEADY = 60  # seconds; a connection that lasts this long starts the waits afresh

log = logging.getLogger(__name__)


def waits() -> Iterator[int]:
    seconds = 1
    while True:
        yield seconds
        seconds = min(seconds * 2, LONGEST_WAIT)


async def run(steward: Steward, login: Login) -> None:
    """Until it is cancelled, or the MUSH refuses the login."""
    clock, backoff = asyncio.get_running_loop().time, waits()
    while True:
        start = clock()
        try:
            async with connected(login) as connection:
                log.info("Connected as %s, for the campaign %r.", login, steward.campaign.name)
                await _Shift(steward, connection).work()
        except* OSError as errors:
            backoff = waits() if clock() - start > STEADY else backoff
            seconds, cause = next(backoff), str(errors.exceptions[0]) or "no answer"
            log.warning("Not connected as %s: %s. Trying again in %d s.", login, cause, seconds)
        await asyncio.sleep(seconds)


class _Shift:
    """The time that one connection lasts."""

    def __init__(self, steward: Steward, connection: Connection) -> None:
        self._steward, self._connection = steward, connection
        self._pondering: set[str] = set()  # players who are waiting for a slow answer

    async def work(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._connection.keep_alive())
            tasks.create_task(self._bring_news())
            async for request in self._connection.requests():
                if not is_ponderous(request):
                    await self._answer(request)
                elif request.dbref in self._pondering:
                    busy = Refusal("limit", "Your last question is still being worked out.")
                    await self._connection.send(*tell(request, refused(busy)))
                else:
                    self._pondering.add(request.dbref)
                    tasks.create_task(self._ponder(request))

    async def _ponder(self, request: Request) -> None:
        await self._answer(request)
        self._pondering.remove(request.dbref)

    async def _answer(self, request: Request) -> None:
        await self._connection.send(*await self._steward.answer(request))

    async def _bring_news(self) -> None:
        while True:
            news = []
            with chore():
                news = await self._steward.news()
            await self._connection.send(*news)
            await asyncio.sleep(TICK)
