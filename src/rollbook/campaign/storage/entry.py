"""An entry in the log."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct

from rollbook.core.dice import Die
from rollbook.core.records import Change, Character, Data, Papers, is_of
from rollbook.core.report import Report, Roll


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One command with all that came of it, so that reading the past runs no rules."""

    number: int
    at: datetime
    by: str
    seat: int = 0
    receipt: str  # an unguessable code, with which anyone may see the public side of it
    line: str
    result: Data
    report: Report
    cast: tuple[str, ...] = ()  # the characters who acted, rolled or changed
    veiled: tuple[str, ...] = ()  # those involved whose sheets were hidden
    marked: tuple[str, ...] = ()  # if it is secret, those on whose sheets it shows
    dice: tuple[Die, ...] = ()
    reads: tuple[str, ...] = ()  # keys of the records that it rests on, changed ones included
    changes: tuple[Change, ...] = ()
    secret: bool = False
    in_confidence: bool = False  # secret even from its sender, unless that is the GM
    sealed: bool = False
    undoes: int | None = None
    amends: int | None = None

    @property
    def writes(self) -> set[str]:
        return {change.key for change in self.changes}

    @property
    def rollers(self) -> set[str]:
        """Who rolled in it. A free roll is by the character with no name."""
        return {block.who for block in self.report.blocks if isinstance(block, Roll)}

    @property
    def reversal(self) -> str:
        """What an undo or an amend makes of the entry that it takes back."""
        return f"{'undone' if self.undoes else 'amended'} by #{self.number}"

    def is_backstage(self, concealed: Collection[str]) -> bool:
        """Whether it has nothing for those who may not see these characters' sheets."""
        if not concealed:
            return False
        public_record = any(not is_of(key, Character, Papers) for key in self.writes)
        witnessed = not self.secret and (self.rollers or set(self.cast) - set(concealed))
        return not (public_record or witnessed)
