"""A mark that each commit leaves, which ties a -wal to its file. SQLite has none of its own."""

import os
import re
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import SQLITE_CANTOPEN, Connection, DatabaseError, connect

from msgspec import Struct

_MARK = b"\xffstamp\xff"  # not UTF-8, so no user's text can pass for it
_LAYOUT = struct.Struct(">8sQQ")
_KEPT = 200  # ancestors; more would spill from the stamp's page
_ANCESTRY = struct.Struct(f">Q{_KEPT}I")
_WAL_HEAD, _FRAME_HEAD = struct.Struct(">8xI4x8s8x"), struct.Struct(">8x8s8x")


class Stamp(Struct, frozen=True):
    lineage: bytes = b""  # the same for the life of a file; a backup has its own
    previous: int = 0
    current: int = 0  # random, so that two copies differ from their first commit
    commits: int = 0
    ancestors: tuple[int, ...] = (0,) * _KEPT  # the low bits of each, newest first

    def descends_from(self, other: "Stamp") -> bool | None:
        """None if the other is too far back to tell."""
        gap = self.commits - other.commits
        if self.lineage != other.lineage or gap <= 0:
            return self == other
        return self.ancestors[gap - 1] == other.current % 2**32 if gap <= _KEPT else None


def renew(connection: Connection, *, fork: bool = False) -> Stamp:
    last = Stamp() if fork else _read(connection)
    parts = last.lineage or os.urandom(8), last.current, int.from_bytes(os.urandom(8))
    ancestors = last.current % 2**32, *last.ancestors[:-1]
    value = _MARK + _LAYOUT.pack(*parts) + _ANCESTRY.pack(last.commits + 1, *ancestors)
    # An update writes one page in place.
    if not connection.execute("UPDATE server SET value = ? WHERE key = 'stamp'", [value]).rowcount:
        connection.execute("INSERT INTO server VALUES ('stamp', ?)", [value])
    return Stamp(*parts, last.commits + 1, ancestors)


def of_file(path: Path) -> Stamp:
    """In the file itself, whatever its -wal says."""
    try:
        # Not with open(): closing that would drop every lock that this process has on the file.
        with closing(connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # to read it even in mid-checkpoint
            return _read(connection)
    except DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) == SQLITE_CANTOPEN and path.exists():
            raise
        return Stamp()


def in_wal(wal: Path) -> Iterator[Stamp]:
    """The latest first, because a checkpoint has most likely just put that one in the file."""
    with suppress(FileNotFoundError, struct.error), wal.open("rb") as file:
        page_size, salt = _WAL_HEAD.unpack(file.read(_WAL_HEAD.size))
        page_size, last = min(page_size, 65_536), file.seek(0, os.SEEK_END) - _FRAME_HEAD.size
        for start in reversed(range(_WAL_HEAD.size, last + 1, _FRAME_HEAD.size + page_size)):
            file.seek(start)
            # Frames with another salt are left over from before the last checkpoint.
            if _FRAME_HEAD.unpack(file.read(_FRAME_HEAD.size)) == (salt,):
                yield from _within(file.read(page_size))


def _read(connection: Connection) -> Stamp:
    row = connection.execute("SELECT CAST(value AS BLOB) FROM server WHERE key = 'stamp'")
    for (value,) in row.fetchall():
        for stamp in _within(value):
            commits, *ancestors = _ANCESTRY.unpack_from(value, len(_MARK) + _LAYOUT.size)
            return Stamp(stamp.lineage, stamp.previous, stamp.current, commits, tuple(ancestors))
    return Stamp()


def _within(content: bytes) -> list[Stamp]:
    found = re.findall(b"(?s)%b(.{%d})" % (_MARK, _LAYOUT.size), content)
    return [Stamp(*_LAYOUT.unpack(each)) for each in found]
