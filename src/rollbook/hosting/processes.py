"""Slow work, in other processes. It holds neither the write lock nor the serving interpreter."""

import asyncio
from collections import Counter, OrderedDict
from contextlib import nullcontext
from pathlib import Path
from weakref import WeakValueDictionary

from rollbook.core.refusal import FileFault
from rollbook.hosting.worker_process import WorkerProcess
from rollbook.referee.runtime import Job

PROCESSES = 3  # of which one at a time may have a bulky job
NICENESS = 10  # pages and rolls come first, but a busy machine does not starve the rest
MOST_KEPT = 2_000  # outcomes


class Processes:
    """Each seat has one job done at a time, in turn, and a job that nobody awaits is ended."""

    def __init__(self, path: Path) -> None:
        self.kept = OrderedDict[str, object]()
        self._path, self._free, self._room = path, asyncio.Semaphore(PROCESSES), asyncio.Lock()
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._turns = WeakValueDictionary[object, asyncio.Lock]()
        self._running: dict[object, asyncio.Task[object]] = {}
        self._waiting = Counter[object]()

    async def outcome(self, job: Job) -> object:
        """What the job returns, or the error that it raises."""
        key = job.key or object()
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(job))
        self._waiting[key] += 1
        try:
            return await asyncio.shield(self._running[key])
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key]
                self._running.pop(key).cancel()

    def close(self) -> None:
        for process in (*self._idle, *self._busy):
            process.end()

    async def _run(self, job: Job) -> object:
        turn = self._turns.setdefault(job.owner, asyncio.Lock())
        async with turn, self._room if job.bulky else nullcontext(), self._free:
            self._busy.add(process := self._process_for(job))
            try:
                outcome = await asyncio.to_thread(process.outcome, job)
                if not job.bulky:
                    self._idle.append(process)
            finally:
                self._busy.remove(process)
                if process not in self._idle:
                    process.end()
        if job.key and not isinstance(outcome, FileFault):
            self.kept[job.key] = outcome
            if len(self.kept) > MOST_KEPT:
                self.kept.popitem(last=False)
        return outcome

    def _process_for(self, job: Job) -> WorkerProcess:
        if job.bulky:
            if len(self._idle) + len(self._busy) == PROCESSES:
                self._idle.pop().end()
            # It may take the write lock, and must not be kept waiting while it has it.
            return WorkerProcess(self._path, niceness=0)
        while self._idle:
            if (process := self._idle.pop()).is_alive:
                return process
            process.end()
        return WorkerProcess(self._path, NICENESS)
