"""A campaign file that is kept open where there are no threads or processes, as in a browser."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from rollbook.core.context import Progress, unwatched
from rollbook.features.campaigns.managing import clear_a_piece, deleted_campaigns
from rollbook.features.registry import FEATURES
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Job, Runtime
from rollbook.store.database import Database

T = TypeVar("T")
MOST_KEPT = 500  # outcomes


class InlineService:
    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        self._path = path
        self._database = Database(path, FEATURES.schema)
        self._progress = progress
        self._runtime = Runtime(FEATURES, offload=self._outcome, has_seats=False)
        self._kept: dict[str, object] = {}

    def run_now(self, work: Callable[[Lobby], T]) -> T:
        with self._database.transaction(write=True):
            outcome = work(lobby := Lobby(self._database, self._runtime))
            for campaign in deleted_campaigns(lobby):  # of one that was deleted
                while clear_a_piece(lobby, campaign):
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
        outcome = job.function(
            self._database, Runtime(FEATURES, progress=self._progress), *job.arguments
        )
        if job.key:
            self._kept[job.key] = outcome
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return outcome
