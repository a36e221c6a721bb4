"""A campaign file that a server or a bot keeps open. It alone decides where work runs.

Work starts on a connection that only reads, and so waits for no lock. If it comes to a write, it
starts again under the write lock. If it comes to something slow, that is done apart, and the work
starts again with the outcome at hand. So work must change nothing outside the file until its end.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar, cast

from rollbook.core.dice import Source
from rollbook.core.refusal import Refusal
from rollbook.features.campaigns.managing import clear_a_piece, deleted_campaigns
from rollbook.features.registry import FEATURES
from rollbook.features.waits.deadline_sweep import campaigns_due, enforce_deadlines
from rollbook.hosting.database_thread import DatabaseWorker
from rollbook.hosting.processes import Processes
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Clock, Job, Runtime, system_clock, system_die
from rollbook.store.database import Database, NeedsWriter

T = TypeVar("T")
_CLEARING_TICK = 5  # seconds


class _Offloaded(BaseException):
    """Work has come to the slow job that is its argument."""


class CampaignService:
    def __init__(self, path: Path, dice: Source = system_die, clock: Clock = system_clock) -> None:
        self._dice, self._clock, self._processes = dice, clock, Processes(path.absolute())
        with ExitStack() as resources:
            self._reader = resources.enter_context(closing(DatabaseWorker(path, writes=False)))
            self._writer = resources.enter_context(closing(DatabaseWorker(path, writes=True)))
            resources.callback(self._processes.close)
            self._resources = resources.pop_all()

    async def run(
        self,
        work: Callable[[Lobby], T],
        gone: Callable[[], Awaitable[object]] | None = None,
        *,
        writes: bool = False,
    ) -> T:
        """`gone` returns once nobody awaits the answer, and then any slow job is dropped.

        Work that most likely `writes` is spared its start on the reader.
        """
        worker, done = self._writer if writes else self._reader, dict[object, object]()
        while True:
            match await worker.run(partial(self._attempt, work, done)):
                case NeedsWriter():
                    worker = self._writer
                case _Offloaded(args=(place, job)):
                    done[place] = await _unless(gone, self._processes.outcome(job))
                case BaseException() as error:
                    raise error
                case outcome:
                    return outcome

    async def enforce_deadlines(self) -> None:
        for campaign in await self.run(campaigns_due):
            with surviving_faults():
                await self.run(partial(enforce_deadlines, campaign=campaign))

    async def watch(self) -> None:
        while True:
            with surviving_faults():
                await self.clear_remains()
            await asyncio.sleep(_CLEARING_TICK)

    async def clear_remains(self) -> None:
        for campaign in await self.run(deleted_campaigns):
            while await self.run(partial(clear_a_piece, campaign=campaign), writes=True):
                pass

    def run_now(self, work: Callable[[Lobby], T]) -> T:
        """For starting up, before there is an event loop to keep free."""

        def in_transaction(database: Database) -> T:
            with database.transaction(write=True):
                return self._attempt(work, {}, database)

        return self._writer.wait_for(in_transaction)

    def close(self) -> None:
        self._resources.close()

    def _attempt(
        self, work: Callable[[Lobby], T], done: dict[object, object], database: Database
    ) -> T:
        places = count()

        def offload(job: Job) -> object:
            place = job.key or next(places)
            outcome = done.get(place, self._processes.kept.get(job.key, _Offloaded(place, job)))
            if isinstance(outcome, BaseException):
                raise outcome.with_traceback(None)
            return outcome

        return work(Lobby(database, Runtime(FEATURES, self._dice, self._clock, offload=offload)))


async def _unless(gone: Callable[[], Awaitable[object]] | None, outcome: Awaitable[T]) -> T:
    tasks = [asyncio.ensure_future(outcome), *([asyncio.ensure_future(gone())] if gone else [])]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if not tasks[0].done():
            raise Refusal("stale", "Nobody is waiting for this any more.")
        return cast(T, tasks[0].result())
    finally:
        for task in tasks:
            task.cancel()


@contextmanager
def surviving_faults() -> Iterator[None]:
    """For one turn of work that is repeated for ever, and must outlive any fault."""
    try:
        yield
    except Refusal:
        pass  # a locked or full file may be fine at the next turn
    except Exception:
        logging.getLogger(__name__).exception("A background task failed, and will be tried again.")
