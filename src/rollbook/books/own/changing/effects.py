"""What a change of rules does to a sheet, as plain data."""

from msgspec import Struct


class SheetEffect(Struct, frozen=True):
    """One thing that a change of rules does to one sheet."""

    character: str
    what: str  # the name of a stat, choice, pool or condition, or else State
    before: str
    after: str  # empty if it is lost
    why: str
    hidden: bool = False  # whether the sheet is

    def __str__(self) -> str:
        if not self.after:
            return f"{self.what} {self.before} is lost ({self.why})"
        if self.before == self.after:
            return f"{self.what} stays {self.before} ({self.why})"
        return f"{self.what} goes from {self.before} to {self.after} ({self.why})"
