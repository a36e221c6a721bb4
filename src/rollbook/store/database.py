"""The SQLite file: opening it safely, and its transactions."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

from rollbook.core.refusal import FileFault, Refusal
from rollbook.store import commit_stamps, files, migrations
from rollbook.store.file_watch import Fate, FileWatch

QUIET = 0.1  # seconds without a write, after which the file alone is made whole
LOCK_WAIT = 10  # seconds in one try for a lock, during which even Ctrl+C is not heard
# The largest import is judged for a few seconds before it writes, and longer on a small machine.
LOCK_TRIES = 6

_CAUSES = {
    sqlite3.SQLITE_NOTADB: "is not a Rollbook file",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_FULL: "cannot grow, because its disk is full",
    sqlite3.SQLITE_IOERR: "cannot be written or read; its disk may be full",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
}


class Schema(NamedTuple):
    steps: Sequence[tuple[str, ...]]  # the statements that make each format of the one before
    reindex: Callable[["Database"], None]  # works out all that no step has to fill in
    after_post: Callable[..., None]  # the features' hook, which `PostStore` calls


class Database:
    def __init__(
        self, path: Path | None, schema: Schema, *, spills: bool = False, shared: bool = False
    ) -> None:
        """Opens the file, making it if need be. None gives a database in memory.

        One that `spills` goes on in a temporary file, which even a kill does not leave behind.
        One that is `shared` serves other people, so once it is open its errors leave out its path.
        It may also be passed between threads.
        """
        self.path = path
        self.schema = schema
        self.label = str(path or "A temporary file")
        self._cursors = WeakSet[sqlite3.Cursor]()
        self._read_only = False
        self._watch: FileWatch | None = None
        self._fate: Fate | None = None
        self._wal_seen: object = None
        with self._faults(), files.faults(str(path), "opened"):
            watch = FileWatch(path) if path else None
            if watch and watch.has_foreign_wal():
                raise FileFault(
                    "file",
                    f"{watch.wal} holds the last changes to a file that {path} no longer is. "
                    "Both were left untouched. Stop any Rollbook that is running. Then put the "
                    "earlier file back, or delete the -wal to go on without those changes.",
                )
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            unnamed = "" if spills else ":memory:"
            self._connection = sqlite3.connect(
                path.absolute() if path else unnamed,
                timeout=LOCK_WAIT,
                isolation_level=None,
                check_same_thread=not shared,
            )
            try:
                self._prepare()
                self._watch = watch
                self._require_file()
            except BaseException:
                self.close()
                raise
        if shared:
            self.label = "The campaign file"

    @property
    def in_transaction(self) -> bool:
        return not self._fate and self._connection.in_transaction

    def set_read_only(self, read_only: bool) -> None:
        """While this is on, SQLite itself refuses every write on this connection."""
        self._read_only = read_only
        if not self._fate:  # or the connection is closed already
            self.run(f"PRAGMA query_only = {read_only}")

    def close(self) -> None:
        self.settle()
        self._watch = None
        self._connection.close()

    def settle(self, *, if_quiet: bool = False) -> None:
        """Move the -wal into the file, so that the file alone is whole even after a kill.

        It is quiet if nobody has written since the last call. What fails is safe in the -wal.
        """
        if self._watch is None or self.in_transaction:
            return
        with suppress(Refusal, OSError, sqlite3.DatabaseError):
            self._require_file()
            if self._read_only:
                return
            seen = self._wal_seen
            self._wal_seen = self._watch.wal_version()
            if self._wal_seen and (seen == self._wal_seen or not if_quiet):
                self._checkpoint(wait=0)
                self._require_file()  # to note how far the file has come

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """The rows can be read only until the transaction ends."""
        cursor = self._connection.execute(sql, values)
        if cursor.description:
            self._cursors.add(cursor)
        return cursor

    def run_for_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(sql, rows)

    def write(self, sql: str, *values: object) -> None:
        with self.transaction(write=True):
            self.run(sql, *values)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.run(sql, *values).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """All or nothing. A writer takes the lock first, so what it reads cannot go stale.

        Inside another transaction it is a part of that one, and is on disk only when that is.
        """
        with self._faults():
            if self.in_transaction:
                with self._savepoint(keep=True) if write else nullcontext():
                    yield
                return
            self._require_file()
            self._close_cursors()
            changes = self._connection.total_changes
            stamp = None
            if write:
                self._take_write_lock()
            else:
                self.run("BEGIN")
            try:
                yield
                if write and self._connection.total_changes != changes:
                    self._require_file()  # the wait for the lock, or the work, may have been long
                    stamp = commit_stamps.renew(self._connection)
                self.run("COMMIT")
                if stamp and self._watch:
                    self._watch.written = stamp
            finally:
                self._close_cursors()
                if self.in_transaction:
                    self._connection.rollback()

    def _take_write_lock(self) -> None:
        """A write that keeps adding to the -wal is waited for however long it takes."""
        progress = self._wal_version()
        tries_left = LOCK_TRIES
        while True:
            try:
                self.run("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                earlier = progress
                progress = self._wal_version()
                tries_left = tries_left - 1 if progress == earlier else LOCK_TRIES
                if _code_of(error) != sqlite3.SQLITE_BUSY or not tries_left:
                    raise
            else:
                return

    def _wal_version(self) -> object:
        return self._watch.wal_version() if self._watch else None

    def _close_cursors(self) -> None:
        """A half-read cursor would keep this connection looking at the file as it was then."""
        if not self._fate:  # or the connection is closed already
            for cursor in list(self._cursors):
                cursor.close()
        self._cursors.clear()

    def stamp(self) -> object:
        """It changes with every commit."""
        with self.transaction(write=False):
            return self.value("SELECT CAST(value AS BLOB) FROM server WHERE key = 'stamp'")

    def copy_to(self, path: Path) -> None:
        """One moment's state, even while others write."""
        with self._faults(f"The copy of {self.path}"):
            self._require_file()
            self.run("VACUUM INTO ?", str(path.absolute()))
            # Its pages are laid out afresh, so no -wal of this file fits it.
            with closing(sqlite3.connect(path.absolute(), isolation_level=None)) as copy:
                commit_stamps.renew(copy, fork=True)

    def rehearsal(self) -> AbstractContextManager[None]:
        """Within a transaction: whatever is written here is taken back."""
        return self._savepoint(keep=False)

    @contextmanager
    def _savepoint(self, *, keep: bool) -> Iterator[None]:
        self.run("SAVEPOINT part")
        finished = False
        try:
            yield
            finished = True
        finally:
            if self._connection.in_transaction:  # a full disk ends the whole transaction
                if not (keep and finished):
                    self.run("ROLLBACK TO part")
                self.run("RELEASE part")

    def _checkpoint(self, wait: float) -> None:
        self.run(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
        try:
            self.run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            self.run(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")

    def _require_file(self) -> None:
        if self._watch and not self._fate:
            with files.faults(self.label, "used"):
                self._fate = self._watch.fate()
            if self._fate:
                with closing(self._connection), suppress(OSError, sqlite3.DatabaseError):
                    self._close_replaced_file(self._watch)
        if self._fate:
            raise FileFault(
                "file",
                f"{self.label} was {self._fate} while Rollbook had it open. Nothing was changed. "
                "Start Rollbook again, on the file that you want.",
            )

    def _close_replaced_file(self, watch: FileWatch) -> None:
        """Leave the file that was open whole, and whatever has taken its name unharmed."""
        self._connection.rollback()
        if not watch.owns_wal():
            return
        if self._fate == "overwritten":
            os.truncate(watch.wal, 0)  # or closing would write its pages into the newcomer
        else:
            self._checkpoint(wait=LOCK_WAIT)

    def _prepare(self) -> None:
        with self.transaction(write=False):
            version = self._version()
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA foreign_keys = ON")
        self.run("PRAGMA temp_store = MEMORY")
        self.run("PRAGMA secure_delete = ON")  # so that erased prose is not left in free pages
        if version < len(self.schema.steps):
            if version and self.path:
                copy = f"{self.path}.format-{version}.bak"
                with files.writing(copy, overwrite=True, spare=self.path) as draft:
                    self.copy_to(draft)
            self._migrate()
        # The first switch needs the file to itself, and SQLite does not wait for that. Whoever
        # finds it busy plays on with a rollback journal, which is as safe, until another succeeds.
        with suppress(sqlite3.OperationalError):
            self.run("PRAGMA journal_mode = WAL")
            self.value("PRAGMA user_version")  # a read opens the -wal, which can then be watched

    def _version(self) -> int:
        """The file's format, found before anything is written to it; 0 for an empty file."""
        version: int = self.value("PRAGMA user_version")
        ours = self.value("PRAGMA application_id") == migrations.APPLICATION_ID
        if not ours and self.path and self.path.stat().st_size:
            raise Refusal("file", f"{self.path} is not a Rollbook file. It was left untouched.")
        if version > len(self.schema.steps):
            raise Refusal(
                "file",
                f"{self.path} is from a newer release of Rollbook (format {version}; this one "
                f"reads up to {len(self.schema.steps)}). It was left untouched. "
                "Upgrade Rollbook to open it.",
            )
        return version

    def _migrate(self) -> None:
        with self.transaction(write=True):
            # Read again under the lock: another process may have just done this.
            for step in self.schema.steps[self.value("PRAGMA user_version") :]:
                for statement in step:
                    self.run(statement)
            self.schema.reindex(self)
            commit_stamps.renew(self._connection)
            self.run(f"PRAGMA application_id = {migrations.APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(self.schema.steps)}")
        self._checkpoint(wait=0)

    @contextmanager
    def _faults(self, subject: str = "") -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            cause = _CAUSES.get(_code_of(error), f"cannot be used: {error}")
            message = f"{subject or self.label} {cause}. Nothing was changed."
            raise FileFault("file", message) from error


def _code_of(error: sqlite3.DatabaseError) -> int:
    """SQLite's primary result code, without the bits that extend it."""
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF
