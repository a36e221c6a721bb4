"""Noticing what other programs do to a campaign file and its -wal."""

import os
from itertools import islice
from pathlib import Path
from typing import Literal

from rollbook.store import commit_stamps

Fate = Literal["deleted or renamed", "replaced", "overwritten", "parted from its -wal file"]


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path = Path(os.path.realpath(path))  # SQLite puts the -wal beside a link's target
        self.wal = Path(f"{self._path}-wal")
        self.written = commit_stamps.Stamp()  # of this connection's last commit
        self._stamp = commit_stamps.Stamp()  # the latest that the file itself is known to hold
        self._file: os.stat_result | None = None
        self._wal: os.stat_result | None = None

    def has_foreign_wal(self) -> bool:
        """Whether the -wal goes on from some other file. SQLite would apply it all the same."""
        return self._is_foreign() and self._is_foreign()  # a checkpoint can spoil one look

    def fate(self) -> Fate | None:
        """What became of the file that was there at the first call, if anything."""
        wal, file = _stat(self.wal), _stat(self._path)  # so an empty -wal is already in the file
        if file is None:
            return "deleted or renamed"
        if self._file and not _same(self._file, file):
            return "replaced"
        if _same(self._wal, wal) and not _version(wal):  # so our last commit must be in the file
            self._stamp = max(self._stamp, self.written, key=lambda stamp: stamp.commits)
        if _version(file) != _version(self._file) and not (self._follows() or self._follows()):
            return "overwritten"
        if self._wal and not _same(self._wal, wal):
            return "parted from its -wal file"
        self._file, self._wal = file, wal
        return None

    def wal_version(self) -> tuple[int, int] | None:
        """It changes with each commit, and is None while the file alone holds everything."""
        return _version(_stat(self.wal))

    def owns_wal(self) -> bool:
        """Whether the open -wal is still the old file's. One that takes the name shares it."""
        last = [stamp.current for stamp in islice(commit_stamps.in_wal(self.wal), 1)]
        return (
            not _same(self._wal, _stat(self.wal))
            or self.written.current in last
            or self.has_foreign_wal()
        )

    def _is_foreign(self) -> bool:
        if not self.wal_version():
            return False
        file, apart = commit_stamps.of_file(self._path), False
        for logged in commit_stamps.in_wal(self.wal):
            if file.current in (logged.previous, logged.current):
                return False
            apart = True
        return apart and file == commit_stamps.of_file(self._path)  # or a checkpoint came between

    def _follows(self) -> bool:
        """A checkpoint only brings descendants of what the file held, and from its own -wal."""
        known, found = self._stamp, commit_stamps.of_file(self._path)
        if known.lineage:
            descends = found.descends_from(known)
            if descends is None:  # so many commits cannot have left an empty -wal untouched
                was, now = self._wal, _stat(self.wal)
                descends = not was or not now or _is_used(was, now)
            if not descends or self._is_foreign():
                return False
        self._stamp = found
        return True


def _is_used(was: os.stat_result, now: os.stat_result) -> bool:
    return bool(was.st_size or now.st_size) or was.st_mtime_ns != now.st_mtime_ns


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _same(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    return bool(one and other and os.path.samestat(one, other))


def _version(file: os.stat_result | None) -> tuple[int, int] | None:
    return (file.st_size, file.st_ctime_ns + file.st_mtime_ns) if file and file.st_size else None
