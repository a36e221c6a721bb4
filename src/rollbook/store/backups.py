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
_DAY, _RETRY = timedelta(days=1), timedelta(hours=1)
TIME_FORMAT = "%Y-%m-%d-%H%M%S"


class Backups:
    def __init__(self, path: Path, schema: Schema, clock: Callable[[], datetime]) -> None:
        self._schema = schema
        self.folder, self.failure = path.absolute().with_name("backups"), ""
        self._path, self._clock = path, clock
        self._stamp: object = None
        self._tried: datetime | None = None

    def copies(self) -> dict[Path, datetime]:
        """Oldest first. Whatever else is in the folder is left alone."""
        named = re.compile(rf"{re.escape(self._path.name)}-(\d{{4}}-\d\d-\d\d-\d{{6}})\.db")
        copies = {}
        for file in sorted(self.folder.glob("*.db")):
            if found := named.fullmatch(file.name):
                with suppress(ValueError):  # its digits are no date
                    copies[file] = datetime.strptime(found[1], TIME_FORMAT).replace(tzinfo=UTC)
        return copies

    def latest(self) -> datetime | None:
        """A copy that is dated in the future was made before the clock was put back."""
        now = self._clock()
        return max((at for at in self.copies().values() if at <= now), default=None)

    async def watch(self) -> None:
        while True:
            now = self._clock().astimezone(UTC)
            if not self._tried or abs(now - self._tried) >= (_RETRY if self.failure else _DAY):
                self._tried = now
                await asyncio.to_thread(self._attempt, now)
            await asyncio.sleep(TICK)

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
            if (stamp := database.stamp()) == self._stamp:
                return
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with files.writing(str(name), overwrite=True, spare=self._path) as draft:
                database.copy_to(draft)
                verify(draft)
        self._stamp = stamp
        self._prune(name, now)

    def _prune(self, newest: Path, now: datetime) -> None:
        """A day's later copies go first, so that many restarts cannot push out the earlier days.

        Next go those that are dated in the future, which would otherwise never grow old.
        """
        others = {file: at for file, at in self.copies().items() if file != newest}
        first_of_day = {at.date(): file for file, at in reversed(others.items())}

        def worth(file: Path) -> tuple[bool, bool, datetime]:
            at = others[file]
            return first_of_day[at.date()] == file, at <= now, at

        for file in sorted(others, key=worth)[: -(KEPT - 1)]:
            file.unlink()


def verify(copy: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Refusal("damaged", f"The copy did not pass its check: {verdict}.")
