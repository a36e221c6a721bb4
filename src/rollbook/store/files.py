"""Reading and writing the files that a line names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rollbook.core.refusal import Refusal
from rollbook.store.temporary_files import draft_in


@contextmanager
def faults(name: str, verb: str) -> Iterator[None]:
    """Turn the system's errors into a refusal which says that the file "cannot be <verb>"."""
    if "\0" in name:
        raise Refusal("file", "A file's name cannot hold a null character.")
    try:
        yield
    except OSError as error:
        raise Refusal("file", f"{name} cannot be {verb}: {error.strerror}.") from error


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on "~nobody")


@contextmanager
def reading(name: str) -> Iterator[IO[bytes]]:
    with faults(name, "read"), _path(name).open("rb") as file:
        yield file


@contextmanager
def writing(name: str, *, overwrite: bool, spare: Path | None) -> Iterator[Path]:
    """A draft, which takes the name once it is whole and on disk. `spare` is never replaced."""
    with faults(name, "written"):
        path = _path(name)
        if spare and _is_part_of(path, spare):
            raise Refusal("file", f"{name} is the campaign file itself. Choose another name.")
        may_replace = overwrite and path.is_file()
        if path.exists() and not may_replace:
            raise Refusal("file", f"{name} exists. Choose another name, or add overwrite=yes.")
        with draft_in(path.parent) as draft:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file)
            draft.replace(path)


def _is_part_of(path: Path, database: Path) -> bool:
    """Whether it is that SQLite file, or one of those that SQLite keeps beside it."""
    parts = [f"{database.resolve()}{ending}" for ending in ("", "-wal", "-shm")]
    return str(path.resolve()) in parts
