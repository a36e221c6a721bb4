"""Going back to a backup. Play goes back, and who may get in stays as it is."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from rollbook.core.refusal import FileFault, Refusal
from rollbook.features.backups import carrying_access
from rollbook.features.backups.carrying_access import WaysIn
from rollbook.store import commit_stamps, files, migrations
from rollbook.store.backups import TIME_FORMAT, verify
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database, Schema
from rollbook.store.temporary_files import draft_in

_LOCK_WAIT = 1  # seconds, which is enough for a terminal's one line


class Outcome(NamedTuple):
    kept: Path | None  # the file that was replaced, if there was one
    knew_links: bool  # if the replaced file could not say which had ended, they all have
    returned: list[Campaign]  # those that the replaced file did not have


def go_back(path: Path, backup: Path, schema: Schema) -> Outcome:
    """Put a backup in the file's place, whole or not at all. The backup itself is only read."""
    path = path.resolve()
    with files.faults(str(backup), "read"):
        backup.open("rb").close()
        if path.exists() and backup.samefile(path):
            raise Refusal("file", f"{backup} is the campaign file itself. Name a backup.")
    with files.faults(str(path), "replaced"), _explaining(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_in(path.parent) as draft:
            _copy_backup(backup, draft, schema)
            if _opens(path, schema):
                return _overwrite(path, draft, schema)
            return _replace_unreadable(path, draft, schema)


def _copy_backup(backup: Path, draft: Path, schema: Schema) -> None:
    """Copy the backup, check the copy, and bring it up to this release's format."""
    address = f"{backup.resolve().as_uri()}?mode=ro"
    with _explaining(backup), closing(sqlite3.connect(address, uri=True)) as source:
        (application,) = source.execute("PRAGMA application_id").fetchone()
        if application != migrations.APPLICATION_ID:
            raise Refusal("file", f"{backup} is not a Rollbook file. Nothing was changed.")
        _copy(source, draft)
    try:
        verify(draft)
        Database(draft, schema).close()
    except Refusal as refusal:
        cause = refusal.cause.replace(str(draft), "It")
        raise Refusal(refusal.kind, f"{backup} cannot be used. {cause}") from refusal


def _opens(path: Path, schema: Schema) -> bool:
    """False if it is missing, empty or damaged. Any other fault is a refusal."""
    if not path.exists() or not path.stat().st_size:
        return False
    try:
        Database(path, schema).close()
    except FileFault as fault:
        if _is_damage(fault.__cause__):
            return False
        raise
    return True


def _overwrite(path: Path, draft: Path, schema: Schema) -> Outcome:
    """Keep a copy of the file, and then write the draft over it, under one lock."""
    with closing(sqlite3.connect(path, timeout=_LOCK_WAIT, isolation_level=None)) as file:
        # Leaving WAL mode fails while any other program has the file open, even an idle one.
        # The lock then keeps them all out until this connection closes.
        file.execute("PRAGMA locking_mode = EXCLUSIVE")
        file.execute("PRAGMA journal_mode = DELETE")
        file.execute("BEGIN EXCLUSIVE")
        file.execute("COMMIT")

        present = _ways_into(file)
        returned = _impose(present or WaysIn(), draft, schema)
        kept = _name_to_keep(path)
        with files.writing(str(kept), overwrite=False, spare=path) as copy:
            _copy(file, copy)
        with closing(sqlite3.connect(draft)) as source:
            source.backup(file)
    return Outcome(kept, knew_links=present is not None, returned=returned)


def _replace_unreadable(path: Path, draft: Path, schema: Schema) -> Outcome:
    """Move aside what is left of the file, and give the draft its name. Every link ends."""
    returned = _impose(WaysIn(), draft, schema)
    with draft.open("rb+") as file:
        os.fsync(file)
    kept = _name_to_keep(path)
    for ending in ("", "-wal", "-shm", "-journal"):
        part = Path(f"{path}{ending}")
        if part.exists():
            part.rename(f"{kept}{ending}")
    draft.rename(path)
    return Outcome(kept if kept.exists() else None, knew_links=False, returned=returned)


def _ways_into(file: sqlite3.Connection) -> WaysIn | None:
    """Who can get into the file, or None if it is too damaged to say."""
    try:
        return carrying_access.read(file)
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return None
        raise


def _impose(present: WaysIn, draft: Path, schema: Schema) -> list[Campaign]:
    """Give the draft today's links. Returns the campaigns that only the draft has."""
    with closing(Database(draft, schema)) as database:
        returned = carrying_access.impose(present, database)
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        commit_stamps.renew(connection, fork=True)  # so that no other file's -wal fits it
    return returned


def _copy(source: sqlite3.Connection, path: Path) -> None:
    """Copy page by page, so that even a damaged file is copied as it is."""
    with closing(sqlite3.connect(path)) as target:
        source.backup(target)


def _name_to_keep(path: Path) -> Path:
    start = f"{path.name}.before-{datetime.now(UTC).strftime(TIME_FORMAT)}"
    kept = path.with_name(f"{start}.db")
    number = 1
    while kept.exists():
        number += 1
        kept = path.with_name(f"{start}-{number}.db")
    return kept


def _code_of(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: BaseException | None) -> bool:
    return _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about this file into refusals."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _code_of(error) == sqlite3.SQLITE_BUSY:
            cause = f"{path} is in use. Stop the server, the bots and any prompt, and try again."
        else:
            cause = f"{path} cannot be used: {error}."
        raise FileFault("file", f"{cause} Nothing was changed.") from error
