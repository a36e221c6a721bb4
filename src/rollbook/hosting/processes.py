"""Sharing a few worker processes among jobs, so that slow work holds up no page and no roll."""

import asyncio
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from rollbook.hosting.calls import KeptAnswers
from rollbook.hosting.worker_process import WorkerProcess
from rollbook.referee.jobs import Job

T = TypeVar("T")
PROCESSES = 3  # of which one at a time may have a bulky job
NICENESS = 10  # pages and rolls come first, but a busy machine does not starve the rest
MOST_KEPT = 2_000  # answers


class Processes:
    """Each seat has one job done at a time, in turn, and a job that nobody awaits is ended."""

    def __init__(self, path: Path) -> None:
        self.kept = KeptAnswers(MOST_KEPT)
        self._path = path
        self._free_process = asyncio.Semaphore(PROCESSES)
        self._bulky_turn = asyncio.Lock()
        self._owners_turns = WeakValueDictionary[object, asyncio.Lock]()
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._running: dict[object, asyncio.Task[object]] = {}
        self._callers = Counter[object]()

    async def run(self, job: Job[T]) -> T:
        """Callers whose jobs have the same key share one run."""
        if job.key in self.kept:
            return cast(T, self.kept[job.key])
        key = job.key or object()
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run_in_turn(job))
        self._callers[key] += 1
        try:
            return cast(T, await asyncio.shield(self._running[key]))
        finally:
            self._callers[key] -= 1
            if not self._callers[key]:
                del self._callers[key]
                self._running.pop(key).cancel()

    def close(self) -> None:
        for process in (*self._idle, *self._busy):
            process.end()

    async def _run_in_turn(self, job: Job[object]) -> object:
        owners_turn = self._owners_turns.setdefault(job.owner, asyncio.Lock())
        bulky_turn = self._bulky_turn if job.bulky else nullcontext()
        async with owners_turn, bulky_turn, self._free_process:
            process = self._process_for(job)
            self._busy.add(process)
            is_reusable = False
            try:
                outcome = await asyncio.to_thread(process.outcome, job)
                is_reusable = not job.bulky
            finally:
                self._busy.remove(process)
                if is_reusable:
                    self._idle.append(process)
                else:
                    process.end()
        if isinstance(outcome, BaseException):
            raise outcome
        self.kept.keep(job, outcome)
        return outcome

    def _process_for(self, job: Job[object]) -> WorkerProcess:
        if job.bulky:
            if len(self._idle) + len(self._busy) == PROCESSES:
                self._idle.pop().end()
            # It may take the write lock, and must not be kept waiting while it has it.
            return WorkerProcess(self._path, niceness=0)
        while self._idle:
            process = self._idle.pop()
            if process.is_alive:
                return process
            process.end()
        return WorkerProcess(self._path, NICENESS)
