"""A campaign file that is kept open where there are no threads or processes, as in a browser."""

from collections.abc import Callable
from inspect import signature
from pathlib import Path
from typing import TypeVar

from rollbook.campaign.lobby import Lobby
from rollbook.campaign.runtime import Job, Runtime
from rollbook.campaign.storage.database import Database
from rollbook.core.context import Progress, unwatched

T = TypeVar("T")
MOST_KEPT = 500  # outcomes


class InlineService:
    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        self._path = path
        self._database = Database(path)
        self._progress = progress
        self._runtime = Runtime(offload=self._outcome, has_seats=False)
        self._kept: dict[str, object] = {}

    def run_now(self, work: Callable[[Lobby], T]) -> T:
        with self._database.transaction(write=True):
            outcome = work(lobby := Lobby(self._database, self._runtime))
            for campaign in lobby.remains():  # of one that was deleted
                while lobby.discard_a_piece(campaign):
                    pass
            return outcome

    def stamp(self) -> object:
        """It changes with every commit."""
        return self._database.stamp()

    def content(self) -> bytes:
        """The whole file."""
        self._database.settle()
        return self._path.read_bytes()

    def close(self) -> None:
        self._database.close()

    def _outcome(self, job: Job) -> object:
        if job.key in self._kept:
            return self._kept[job.key]
        outcome = self._do(job)
        if job.key:
            self._kept[job.key] = outcome
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return outcome

    def _do(self, job: Job) -> object:
        """A job is made to be sent to another process, so it comes with nobody to report to."""
        call = signature(job.function).bind(self._database, *job.arguments)
        if "progress" in call.signature.parameters:
            call.arguments["progress"] = self._progress
        return job.function(*call.args, **call.kwargs)
