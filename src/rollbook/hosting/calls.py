"""The three calls by which a front end uses a campaign file. Each runs its work exactly once."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Protocol, TypeVar

from rollbook.books import installed
from rollbook.features.own_rules.move_names import may_be_a_move
from rollbook.features.registry import FEATURES
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import writes

T = TypeVar("T")
Work = Callable[[Lobby], T]


class Hosting(Protocol):
    async def read(self, work: Work[T]) -> T:
        """The work sees one moment's state, waits for no lock, and cannot write."""

    async def write(self, work: Work[T]) -> T:
        """The work happens whole or not at all, and is on disk before this returns."""

    async def job(self, job: Job[T]) -> T:
        """Do slow work. On a server nobody else waits for it, and cancelling the call ends it."""


def verb_writes(verb: str) -> bool:
    """Whether a line with this verb needs `write` rather than `read`.

    The line's book is not known until the file is read, so every book is asked.
    """
    if may_be_a_move(verb):
        return True
    catalogues = map(FEATURES.catalogue, installed())
    kinds = [each.verbs[verb] for each in catalogues if verb in each.verbs]
    if not kinds:  # Only a book that is made from a campaign's rules may have it.
        return bool(verb)
    return any(map(writes, kinds))


class KeptAnswers(OrderedDict[str, object]):
    """What the latest jobs that have keys returned. An error is never kept."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def keep(self, job: Job[object], answer: object) -> None:
        if job.key:
            self[job.key] = answer
        if len(self) > self._most:
            self.popitem(last=False)
