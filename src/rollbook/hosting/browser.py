"""A campaign file that is kept open where there are no threads or processes, as in a browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, cast

from rollbook.core.context import Progress, unwatched
from rollbook.features.campaigns.managing import clear_a_piece, deleted_campaigns
from rollbook.features.registry import FEATURES
from rollbook.hosting.calls import KeptAnswers, Work
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Runtime
from rollbook.store.database import Database

T = TypeVar("T")
MOST_KEPT = 500  # answers


class BrowserHosting:
    """`Hosting` says what `read`, `write` and `job` promise. Here each runs in place."""

    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        self._path = path
        self._database = Database(path, FEATURES.schema)
        self._runtime = Runtime(FEATURES, progress=progress, has_links=False)
        self._lobby = Lobby(self._database, self._runtime)
        self._kept = KeptAnswers(MOST_KEPT)

    async def read(self, work: Work[T]) -> T:
        with self._read_only(True), self._database.transaction(write=False):
            return work(self._lobby)

    async def write(self, work: Work[T]) -> T:
        return self.write_now(work)

    async def job(self, job: Job[T]) -> T:
        if job.key in self._kept:
            return cast(T, self._kept[job.key])
        with self._read_only(not job.writes):
            answer = job.run(self._database, self._runtime)
        self._kept.keep(job, answer)
        return answer

    def write_now(self, work: Work[T]) -> T:
        """Nothing runs in the background here, so a deleted campaign is cleared away at once."""
        with self._database.transaction(write=True):
            outcome = work(self._lobby)
            for campaign in deleted_campaigns(self._lobby):
                while clear_a_piece(self._lobby, campaign):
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

    @contextmanager
    def _read_only(self, read_only: bool) -> Iterator[None]:
        self._database.set_read_only(read_only)
        try:
            yield
        finally:
            self._database.set_read_only(False)
