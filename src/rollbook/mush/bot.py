"""What `rollbook mush` runs: staying connected, answering players and bringing them news."""

import asyncio
import logging
from collections.abc import Iterator

from rollbook.chat.news import refused
from rollbook.core.refusal import Refusal
from rollbook.hosting.server import surviving_faults
from rollbook.mush.connection import Connection, Login, connected
from rollbook.mush.handler import MushHandler, tell
from rollbook.mush.relay import Request

TICK = 2  # seconds between looks at the file
LONGEST_WAIT = 120  # seconds between tries to connect
STEADY = 60  # seconds; a connection that lasts this long starts the waits afresh

log = logging.getLogger(__name__)


def waits() -> Iterator[int]:
    """Give the seconds to wait before each new try to connect."""
    seconds = 1
    while True:
        yield seconds
        seconds = min(seconds * 2, LONGEST_WAIT)


async def run(handler: MushHandler, login: Login) -> None:
    """Stay connected until this is cancelled, or the MUSH refuses the login."""
    clock = asyncio.get_running_loop().time
    backoff = waits()
    while True:
        start = clock()
        try:
            async with connected(login) as connection:
                log.info("Connected as %s, for the campaign %r.", login, handler.campaign.name)
                await _serve(handler, connection)
        except* OSError as errors:
            if clock() - start > STEADY:
                backoff = waits()
            seconds = next(backoff)
            cause = str(errors.exceptions[0]) or "no answer"
            log.warning("Not connected as %s: %s. Trying again in %d s.", login, cause, seconds)
        await asyncio.sleep(seconds)


async def _serve(handler: MushHandler, connection: Connection) -> None:
    """Answer players for as long as the connection lasts."""
    waiting: set[str] = set()  # the players who have asked something slow

    async def answer_slowly(request: Request) -> None:
        await connection.send(*await handler.answer(request))
        waiting.remove(request.dbref)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(connection.keep_alive())
        tasks.create_task(_bring_news(handler, connection))
        async for request in connection.requests():
            if not handler.is_slow(request):
                await connection.send(*await handler.answer(request))
            elif request.dbref in waiting:
                busy = Refusal("limit", "Your last question is still being worked out.")
                await connection.send(*tell(request.dbref, refused(busy)))
            else:
                waiting.add(request.dbref)
                tasks.create_task(answer_slowly(request))


async def _bring_news(handler: MushHandler, connection: Connection) -> None:
    while True:
        news = []
        with surviving_faults():
            news = await handler.news()
        await connection.send(*news)
        await asyncio.sleep(TICK)
