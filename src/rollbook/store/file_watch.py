"""Noticing what other programs do to a campaign file and its -wal."""

import os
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
        # The -wal is looked at first, so that if it is empty, the file has all that it held.
        wal = _stat(self.wal)
        file = _stat(self._path)
        if file is None:
            return "deleted or renamed"
        if self._file and not _same(self._file, file):
            return "replaced"
        if _same(self._wal, wal) and not _version(wal):  # so our last commit must be in the file
            self._stamp = max(self._stamp, self.written, key=lambda stamp: stamp.commits)
        if _version(file) != _version(self._file):
            is_ours = self._follows() or self._follows()  # a checkpoint can spoil one look
            if not is_ours:
                return "overwritten"
        if self._wal and not _same(self._wal, wal):
            return "parted from its -wal file"
        self._file = file
        self._wal = wal
        return None

    def wal_version(self) -> tuple[int, int] | None:
        """A value that changes with each commit, or None while the file alone holds everything."""
        return _version(_stat(self.wal))

    def owns_wal(self) -> bool:
        """Whether the open -wal is still the old file's. One that takes the name shares it."""
        if not _same(self._wal, _stat(self.wal)):
            return True
        latest = next(commit_stamps.in_wal(self.wal), None)
        if latest and latest.current == self.written.current:
            return True
        return self.has_foreign_wal()

    def _is_foreign(self) -> bool:
        if not self.wal_version():
            return False
        in_file = commit_stamps.of_file(self._path)
        has_stamps = False
        for logged in commit_stamps.in_wal(self.wal):
            if in_file.current in (logged.previous, logged.current):
                return False
            has_stamps = True
        # If the file's stamp has changed meanwhile, a checkpoint came between the two looks.
        return has_stamps and in_file == commit_stamps.of_file(self._path)

    def _follows(self) -> bool:
        """Whether a checkpoint explains the change in the file. If so, its new stamp is noted.

        A checkpoint only brings descendants of what the file held, and from its own -wal.
        """
        found = commit_stamps.of_file(self._path)
        if self._stamp.lineage:
            descends = found.descends_from(self._stamp)
            if descends is None:  # so many commits cannot have left an empty -wal untouched
                descends = not _stayed_empty(self._wal, _stat(self.wal))
            if not descends or self._is_foreign():
                return False
        self._stamp = found
        return True


def _stayed_empty(was: os.stat_result | None, now: os.stat_result | None) -> bool:
    if was is None or now is None:
        return False
    return was.st_size == now.st_size == 0 and was.st_mtime_ns == now.st_mtime_ns


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _same(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    return bool(one and other and os.path.samestat(one, other))


def _version(file: os.stat_result | None) -> tuple[int, int] | None:
    """A value that changes when the file is written, or None if it is missing or empty."""
    if file is None or not file.st_size:
        return None
    return file.st_size, file.st_ctime_ns + file.st_mtime_ns
