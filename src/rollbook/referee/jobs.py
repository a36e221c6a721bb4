"""Slow work, described so that another process can do it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from rollbook.referee.runtime import Runtime
from rollbook.store.database import Database

T_co = TypeVar("T_co", covariant=True)


class Job(Struct, Generic[T_co], frozen=True):
    """Making one does nothing. It is pickled, so its function must be one that can be imported."""

    function: Callable[..., T_co]  # it is given a database, a runtime, and then the arguments
    arguments: tuple[object, ...]
    owner: object  # whose turn it takes
    key: str = ""  # if it has one, its answer is kept and shared
    bulky: bool = False  # it needs much memory, so its process does nothing else and then ends
    writes: bool = False  # otherwise its connection is read-only

    def run(self, database: Database, runtime: Runtime) -> T_co:
        """A job that writes opens its own transactions, to hold the lock as briefly as it can."""
        if self.writes:
            return self.function(database, runtime, *self.arguments)
        with database.transaction(write=False):
            return self.function(database, runtime, *self.arguments)
