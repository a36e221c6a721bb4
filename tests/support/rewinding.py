"""A server's site that keeps its file in memory, so that a test can go back to any moment."""

import re
import sqlite3
from contextlib import closing
from threading import RLock

from rollbook.features.registry import FEATURES
from rollbook.hosting.calls import KeptAnswers
from rollbook.hosting.server import ServerHosting
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Runtime
from rollbook.store.backups import Backups
from rollbook.store.database import Database
from rollbook.web.server_site import ServerSite
from tests.support.helpers import seeded

_DIGEST = re.compile(r"[0-9a-f]{64}")


class _HostingInMemory(ServerHosting):
    """Every call runs in place, one at a time, on dice that start again with each rewind."""

    def __init__(self, path, dice, clock):
        self._database = Database(None, FEATURES.schema, shared=True)
        self._connection = self._database.run("SELECT 1").connection
        self._runtime = Runtime(FEATURES, self._die, clock)
        self._lock = RLock()
        self._kept = KeptAnswers(100)
        self._roll = seeded(0)
        self.dice_rolled = 0

    def _die(self, sides):
        self.dice_rolled += 1
        return self._roll(sides)

    async def read(self, work):
        with self._lock, self._database.transaction(write=False):
            return work(Lobby(self._database, self._runtime))

    async def write(self, work):
        return self.write_now(work)

    async def job(self, job):
        if job.key in self._kept:
            return self._kept[job.key]
        with self._lock:
            answer = job.run(self._database, self._runtime)
        self._kept.keep(job, answer)
        return answer

    def write_now(self, work):
        with self._lock, self._database.transaction(write=True):
            return work(Lobby(self._database, self._runtime))

    async def watch(self):
        """Nothing is cleared away in the background, so only a request changes the file."""

    async def enforce_deadlines(self):
        """Nor does a deadline fall."""

    def close(self):
        self._database.close()

    def moment(self):
        with self._lock:
            return self._connection.serialize()

    def rewind(self, moment):
        # SQLite can crash in json_each on a connection that was itself deserialized into.
        with self._lock, closing(sqlite3.connect(":memory:")) as earlier:
            earlier.deserialize(moment)
            earlier.backup(self._connection)
            self._roll = seeded(0)
            self.dice_rolled = 0

    def rows(self):
        """Each table's rows. A link is random, so the digests of all links look alike here."""
        with self._lock:
            run = self._connection.execute
            names = run("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            tables = {}
            for (name,) in names:
                columns = [column[1] for column in run(f"PRAGMA table_info({name})")]
                # A revision only tells open pages to look again.
                kept = [f'"{column}"' for column in columns if column != "revision"]
                rows = run(f"SELECT {', '.join(kept)} FROM {name}").fetchall()
                tables[name] = _DIGEST.sub("a digest", repr(rows))
        del tables["server"]  # it has the stamp of the latest commit
        return tables

    def counts(self):
        """How much has been played or made."""
        tables = ("entries", "posts", "scenes", "seats", "campaigns", "groups")
        with self._lock:
            return {name: self._database.value(f"SELECT count(*) FROM {name}") for name in tables}


class _NoBackups(Backups):
    async def watch(self):
        """There is no file to copy."""


class RewindingSite(ServerSite, _HostingInMemory):
    def __init__(self, path, url, dice, clock):
        super().__init__(path, url, dice, clock)
        self.backups = _NoBackups(path, FEATURES.schema, clock)
