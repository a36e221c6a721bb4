"""Files that are still being written, and clearing away those that a killed process left.

Each has a folder of its own, with a lock that ends when its process does. The lock is SQLite's,
which works alike on every system.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

_NAMES = f".rollbook-{'[0-9a-f]' * 8}.part"
_DRAFT = "draft"


@contextmanager
def draft_in(parent: Path) -> Iterator[Path]:
    """An empty file, which is deleted at the end unless it has been moved."""
    clear_abandoned(parent)
    folder = parent / f".rollbook-{token_hex(4)}.part"
    folder.mkdir(mode=0o700)
    try:
        with _lock(folder):
            draft = folder / _DRAFT
            draft.touch()
            yield draft
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_abandoned(parent: Path) -> None:
    """Delete the unfinished files in a folder that no process is writing any more."""
    for found in [*parent.glob(_NAMES), *parent.glob(f"{_NAMES}-journal")]:
        with suppress(OSError):  # it may be another user's
            if not found.is_dir():
                found.unlink()  # version 0.2 left bare files
            elif _is_abandoned(found):
                shutil.rmtree(found)


def _is_abandoned(folder: Path) -> bool:
    # Until the draft is there, its writer may be about to take the lock.
    if not (folder / _DRAFT).exists():
        return False
    with _lock(folder) as is_ours:
        return is_ours


@contextmanager
def _lock(folder: Path) -> Iterator[bool]:
    """Try to lock a folder, and give whether that worked. On some network drives it never does."""
    path = folder / "lock"
    if not path.exists():
        path.touch()  # so that a fault of the disk is an OSError, like the draft's own
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        is_ours = False
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
            is_ours = True
        yield is_ours
