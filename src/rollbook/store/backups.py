"""Copies of the campaign file, which a server makes by itself."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rollbook.core.refusal import Refusal
from rollbook.store import files
from rollbook.store.database import Database, Schema
from rollbook.store.temporary_files import clear_abandoned

KEPT = 14
TICK = 60.0  # seconds
_DAY = timedelta(days=1)
_RETRY = timedelta(hours=1)
TIME_FORMAT = "%Y-%m-%d-%H%M%S"


class Backups:
    """Makes a copy each day if the file has changed, and keeps `KEPT` of them."""

    def __init__(self, path: Path, schema: Schema, clock: Callable[[], datetime]) -> None:
        self._schema = schema
        self._path = path
        self._clock = clock
        self.folder = path.absolute().with_name("backups")
        self.failure = ""  # why the latest attempt failed, if it did
        self._stamp: object = None  # of the file when it was last copied
        self._tried: datetime | None = None

    def copies(self) -> dict[Path, datetime]:
        """Each copy with its time, oldest first. Whatever else is in the folder is left out."""
        named = re.compile(rf"{re.escape(self._path.name)}-(\d{{4}}-\d\d-\d\d-\d{{6}})\.db")
        copies = {}
        for file in sorted(self.folder.glob("*.db")):
            if found := named.fullmatch(file.name):
                with suppress(ValueError):  # its digits are no date
                    copies[file] = datetime.strptime(found[1], TIME_FORMAT).replace(tzinfo=UTC)
        return copies

    def latest(self) -> datetime | None:
        """When the last copy was made, ignoring any from before the clock was put back."""
        now = self._clock()
        return max((at for at in self.copies().values() if at <= now), default=None)

    async def watch(self) -> None:
        while True:
            now = self._clock().astimezone(UTC)
            if self._is_due(now):
                self._tried = now
                await asyncio.to_thread(self._attempt, now)
            await asyncio.sleep(TICK)

    def _is_due(self, now: datetime) -> bool:
        if self._tried is None:
            return True
        interval = _RETRY if self.failure else _DAY
        return abs(now - self._tried) >= interval  # the clock may have been put back

    def _attempt(self, now: datetime) -> None:
        try:
            with files.faults(str(self.folder), "written"):
                self._make(now)
            self.failure = ""
        except Refusal as refusal:
            self.failure = refusal.cause
            logging.getLogger(__name__).error("A backup failed: %s", refusal.cause)

    def _make(self, now: datetime) -> None:
        clear_abandoned(self.folder)
        self._path.stat()  # if it has gone, opening it would make an empty one to copy
        name = self.folder / f"{self._path.name}-{now.strftime(TIME_FORMAT)}.db"
        with closing(Database(self._path, self._schema)) as database:
            stamp = database.stamp()
            if stamp == self._stamp:
                return
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with files.writing(str(name), overwrite=True, spare=self._path) as draft:
                database.copy_to(draft)
                verify(draft)
        self._stamp = stamp
        self._prune(name, now)

    def _prune(self, newest: Path, now: datetime) -> None:
        """Delete the copies that are too many.

        A day's later copies go first, so that many restarts cannot push out the earlier days.
        Next go those that are dated in the future, which would otherwise never grow old.
        """
        others = {file: at for file, at in self.copies().items() if file != newest}
        first_of_day = {at.date(): file for file, at in reversed(others.items())}

        def worth(file: Path) -> tuple[bool, bool, datetime]:
            at = others[file]
            is_first_of_day = first_of_day[at.date()] == file
            is_past = at <= now
            return is_first_of_day, is_past, at

        for file in sorted(others, key=worth)[: -(KEPT - 1)]:
            file.unlink()


def verify(copy: Path) -> None:
    """Refuse a copy that fails SQLite's own check."""
    try:
        with closing(sqlite3.connect(copy)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Refusal("damaged", f"The copy did not pass its check: {verdict}.")
