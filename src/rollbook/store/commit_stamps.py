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
_LAYOUT = struct.Struct(">8sQQ")  # lineage, previous, current
_KEPT = 200  # ancestors; more would spill from the stamp's page
_ANCESTRY = struct.Struct(f">Q{_KEPT}I")  # commits, ancestors
_WAL_HEAD = struct.Struct(">8xI4x8s8x")  # the page size and the salt
_FRAME_HEAD = struct.Struct(">8x8s8x")  # the salt
_LARGEST_PAGE = 65_536


class Stamp(Struct, frozen=True):
    lineage: bytes = b""  # the same for the life of a file; a backup has its own
    previous: int = 0
    current: int = 0  # random, so that two copies differ from their first commit
    commits: int = 0
    ancestors: tuple[int, ...] = (0,) * _KEPT  # the low bits of each, newest first

    def descends_from(self, other: "Stamp") -> bool | None:
        """Whether this is the other or came after it. None if that is too far back to tell."""
        gap = self.commits - other.commits
        if self.lineage != other.lineage or gap <= 0:
            return self == other
        if gap > _KEPT:
            return None
        return self.ancestors[gap - 1] == other.low_bits

    @property
    def low_bits(self) -> int:
        """As much of the stamp as its descendants remember."""
        return self.current % 2**32


def renew(connection: Connection, *, fork: bool = False) -> Stamp:
    """Write the next stamp. A fork starts a new lineage, for a copy that is to stand alone."""
    last = Stamp() if fork else _read(connection)
    stamp = Stamp(
        lineage=last.lineage or os.urandom(8),
        previous=last.current,
        current=int.from_bytes(os.urandom(8)),
        commits=last.commits + 1,
        ancestors=(last.low_bits, *last.ancestors[:-1]),
    )
    head = _LAYOUT.pack(stamp.lineage, stamp.previous, stamp.current)
    value = _MARK + head + _ANCESTRY.pack(stamp.commits, *stamp.ancestors)
    # An update writes one page in place.
    updated = connection.execute("UPDATE server SET value = ? WHERE key = 'stamp'", [value])
    if not updated.rowcount:
        connection.execute("INSERT INTO server VALUES ('stamp', ?)", [value])
    return stamp


def of_file(path: Path) -> Stamp:
    """The stamp in the file itself, whatever its -wal says. A damaged file has a blank one."""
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
    """The stamps in a -wal. The latest comes first, since it is the likeliest to be in the file."""
    with suppress(FileNotFoundError, struct.error), wal.open("rb") as file:
        page_size, salt = _WAL_HEAD.unpack(file.read(_WAL_HEAD.size))
        page_size = min(page_size, _LARGEST_PAGE)
        frame_size = _FRAME_HEAD.size + page_size
        last_start = file.seek(0, os.SEEK_END) - _FRAME_HEAD.size
        for start in reversed(range(_WAL_HEAD.size, last_start + 1, frame_size)):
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
    """The stamps among these bytes, without their ancestry."""
    found = re.findall(b"(?s)%b(.{%d})" % (_MARK, _LAYOUT.size), content)
    return [Stamp(*_LAYOUT.unpack(each)) for each in found]
