"""A campaign file that a server or a bot keeps open, with threads and worker processes."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import TypeVar

from rollbook.core.dice import Source
from rollbook.core.refusal import Refusal
from rollbook.features.campaigns.managing import clear_a_piece, deleted_campaigns
from rollbook.features.registry import FEATURES
from rollbook.features.waits.deadline_sweep import campaigns_due, enforce_deadlines
from rollbook.hosting.calls import Work
from rollbook.hosting.database_connections import Connection, Readers, Writer
from rollbook.hosting.processes import Processes
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Clock, Runtime, system_clock, system_die
from rollbook.store.database import QUIET, Database

T = TypeVar("T")
READERS = 3
_CLEARING_TICK = 5  # seconds


class ServerHosting:
    """`Hosting` says what `read`, `write` and `job` promise."""

    def __init__(self, path: Path, dice: Source = system_die, clock: Clock = system_clock) -> None:
        self._runtime = Runtime(FEATURES, dice, clock)
        # They are closed in the opposite order, so a job that has the write lock is ended first.
        with ExitStack() as resources:
            writing = resources.enter_context(closing(Connection(path, read_only=False)))
            reading = [
                resources.enter_context(closing(Connection(path, read_only=True)))
                for _ in range(READERS)
            ]
            resources.enter_context(_kept_settled([writing, *reading]))
            self._writer = resources.enter_context(closing(Writer(writing)))
            self._readers = resources.enter_context(closing(Readers(reading)))
            self._processes = resources.enter_context(closing(Processes(path.absolute())))
            self._resources = resources.pop_all()

    async def read(self, work: Work[T]) -> T:
        return await self._readers.run(partial(self._in_lobby, work))

    async def write(self, work: Work[T]) -> T:
        return await self._writer.run(partial(self._in_lobby, work))

    async def job(self, job: Job[T]) -> T:
        return await self._processes.run(job)

    def write_now(self, work: Work[T]) -> T:
        """For starting up, before there is an event loop to keep free."""
        return self._writer.run_now(partial(self._in_lobby, work))

    async def enforce_deadlines(self) -> None:
        for campaign in await self.read(campaigns_due):
            with surviving_faults():
                await self.write(partial(enforce_deadlines, campaign=campaign))

    async def watch(self) -> None:
        while True:
            with surviving_faults():
                await self.clear_deleted_campaigns()
            await asyncio.sleep(_CLEARING_TICK)

    async def clear_deleted_campaigns(self) -> None:
        for campaign in await self.read(deleted_campaigns):
            while await self.write(partial(clear_a_piece, campaign=campaign)):
                pass

    def close(self) -> None:
        self._resources.close()

    def _in_lobby(self, work: Work[T], database: Database) -> T:
        return work(Lobby(database, self._runtime))


@contextmanager
def _kept_settled(connections: list[Connection]) -> Iterator[None]:
    """Keep the file whole by itself, and let each connection notice if it has been replaced."""
    stopping = Event()

    def keep_settling() -> None:
        while not stopping.wait(QUIET):
            for connection in connections:
                connection.settle_if_idle()

    thread = Thread(target=keep_settling, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


@contextmanager
def surviving_faults() -> Iterator[None]:
    """For one turn of work that is repeated for ever, and must outlive any fault."""
    try:
        yield
    except Refusal:
        pass  # a locked or full file may be fine at the next turn
    except Exception:
        logging.getLogger(__name__).exception("A background task failed, and will be tried again.")
