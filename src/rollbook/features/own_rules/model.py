"""A campaign's own rules, and what a change to them would do, as plain data."""

from hashlib import sha256

from msgspec import Struct

BOOK_ID = "own"


def digest_of(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


PLAIN_VERSION = digest_of("")


class PresentRules(Struct, frozen=True):
    text: str  # a rules file
    version: str  # which a change must cite, so that it replaces only what its sender saw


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


class Preview(Struct, frozen=True):
    """What a change of rules would do. It tells of hidden sheets, and so is for the GM."""

    changes: list[str]  # to the rules, in sentences
    effects: list[SheetEffect]  # If there are any, the change must carry `digest`.
    digest: str
