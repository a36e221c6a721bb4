"""A server's connections to its file. They work in threads, so SQLite holds up no event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import LifoQueue
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from rollbook.core.refusal import FileFault
from rollbook.features.registry import FEATURES
from rollbook.store.database import Database

T = TypeVar("T")
DatabaseWork = Callable[[Database], T]


class Connection:
    """Any thread may use it, but only one at a time."""

    def __init__(self, path: Path, *, read_only: bool) -> None:
        self._database = Database(path, FEATURES.schema, shared=True)
        self._database.set_read_only(read_only)
        self._lock = Lock()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Database]:
        with self._lock, self._database.transaction(write=write):
            yield self._database

    def settle_if_idle(self) -> None:
        if self._lock.acquire(blocking=False):
            try:
                self._database.settle(if_quiet=True)
            finally:
                self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._database.close()


class Readers:
    """Reads run side by side, one on each connection."""

    def __init__(self, connections: list[Connection]) -> None:
        self._threads = ThreadPoolExecutor(len(connections), "reader")
        # The one that was used last has the most pages in its cache.
        self._idle = LifoQueue[Connection]()
        for connection in connections:
            self._idle.put(connection)

    async def run(self, work: DatabaseWork[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._read, work)

    def close(self) -> None:
        self._threads.shutdown()

    def _read(self, work: DatabaseWork[T]) -> T:
        connection = self._idle.get()
        try:
            with connection.transaction(write=False) as database:
                return work(database)
        finally:
            self._idle.put(connection)


class _Outcome(NamedTuple):
    value: Any = None
    error: BaseException | None = None


class _Waiting(NamedTuple):
    work: DatabaseWork[Any]
    outcome: asyncio.Future[_Outcome]


class Writer:
    """Writes that wait together share one commit, and are answered after it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Waiting] = []
        self._runner: asyncio.Task[None] | None = None

    async def run(self, work: DatabaseWork[T]) -> T:
        waiting = _Waiting(work, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_batches())
        outcome = await waiting.outcome
        if outcome.error:
            raise outcome.error
        value: T = outcome.value
        return value

    def run_now(self, work: DatabaseWork[T]) -> T:
        with self._connection.transaction(write=True) as database:
            return work(database)

    def close(self) -> None:
        self._thread.shutdown()

    async def _run_batches(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch = self._waiting
            self._waiting = []
            try:
                outcomes = await loop.run_in_executor(self._thread, self._commit, batch)
            except Exception as error:
                outcomes = [_Outcome(error=error)] * len(batch)
            for waiting, outcome in zip(batch, outcomes, strict=True):
                if not waiting.outcome.cancelled():
                    waiting.outcome.set_result(outcome)
            # Those answers go out first, or they would contend with the next batch for the GIL.
            await asyncio.sleep(0)

    def _commit(self, batch: list[_Waiting]) -> list[_Outcome]:
        with self._connection.transaction(write=True) as database:
            return [_write_part(database, waiting.work) for waiting in batch]


def _write_part(database: Database, work: DatabaseWork[Any]) -> _Outcome:
    """Work that fails is taken back alone, unless the file failed and took the others with it."""
    try:
        with database.transaction(write=True):
            value = work(database)
    except BaseException as error:
        if not database.in_transaction:
            raise
        return _Outcome(error=error)
    if not database.in_transaction:  # the work caught the file's failure itself
        raise FileFault("file", f"{database.label} cannot be written. Nothing was changed.")
    return _Outcome(value)
