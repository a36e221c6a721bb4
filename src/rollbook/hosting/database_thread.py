"""A thread with its own connection to the file, so that SQLite never holds up an event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Any, TypeVar

from rollbook.core.refusal import FileFault
from rollbook.features.registry import FEATURES
from rollbook.store.database import QUIET, Database

T = TypeVar("T")
Work = Callable[[Database], T]


class DatabaseWorker:
    def __init__(self, path: Path, *, writes: bool) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._database = self._thread.submit(Database, path, FEATURES.schema, shared=True).result()
        self._database.only_reads = not writes
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._runner: asyncio.Task[None] | None = None
        self._closing = Event()
        self._settler = Thread(target=self._keep_settling, daemon=True)
        self._settler.start()

    async def run(self, work: Work[T]) -> T | BaseException:
        """Writes that wait together share one commit, and are answered after it."""
        answer: asyncio.Future[T | BaseException] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, answer))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_all())
        return await answer

    def wait_for(self, work: Work[T]) -> T:
        return self._thread.submit(work, self._database).result()

    def close(self) -> None:
        self._closing.set()
        self._settler.join()
        self.wait_for(Database.close)
        self._thread.shutdown()

    async def _run_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await loop.run_in_executor(self._thread, self._together, batch)
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if not answer.cancelled():
                    answer.set_result(outcome)
            # Those answers go out first, or they would contend with the next batch for the GIL.
            await asyncio.sleep(0)

    def _together(self, batch: list[tuple[Work[Any], Any]]) -> list[Any]:
        database, outcomes = self._database, []
        writes = not database.only_reads
        with database.transaction(write=writes):
            for work, _ in batch:
                try:
                    with database.transaction(write=writes):
                        outcomes.append(work(database))
                except BaseException as error:
                    if writes and not database.in_transaction:
                        raise  # the file failed, and took the others with it
                    outcomes.append(error)
                if writes and not database.in_transaction:  # the work caught such a failure itself
                    cause = f"{database.label} cannot be written. Nothing was changed."
                    raise FileFault("file", cause)
        return outcomes

    def _keep_settling(self) -> None:
        while not self._closing.wait(QUIET):
            self.wait_for(partial(Database.settle, if_quiet=True))
