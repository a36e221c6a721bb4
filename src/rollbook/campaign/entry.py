"""An entry in the log, and the answer that a command gets."""

from datetime import datetime

from msgspec import Struct

from rollbook.core.dice import Die
from rollbook.core.records import Change, Data
from rollbook.core.report import Report


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One command with all that came of it, so that reading the past runs no rules."""

    number: int
    at: datetime
    by: str
    line: str
    result: Data
    report: Report
    cast: tuple[str, ...] = ()  # the characters who acted, rolled or changed
    dice: tuple[Die, ...] = ()
    reads: tuple[str, ...] = ()  # keys of the records that it rests on, changed ones included
    changes: tuple[Change, ...] = ()
    secret: bool = False
    sealed: bool = False
    undoes: int | None = None
    amends: int | None = None

    @property
    def writes(self) -> set[str]:
        return {change.key for change in self.changes}


class Answer(Struct, frozen=True):
    """What a command came to."""

    report: Report
    result: Data
    entry: int | None = None  # None when nothing was logged
