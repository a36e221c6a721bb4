"""A campaign's own rules, and what a change to them would do, as plain data."""

from hashlib import sha256

from msgspec import Struct

from rollbook.books.own.changing.effects import SheetEffect

BOOK_ID = "own"


def digest_of(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


PLAIN_VERSION = digest_of("")


class PresentRules(Struct, frozen=True):
    text: str  # a rules file
    version: str  # which a change must cite, so that it replaces only what its sender saw


class Preview(Struct, frozen=True):
    """What a change of rules would do. It tells of hidden sheets, and so is for the GM."""

    changes: list[str]  # to the rules, in sentences
    effects: list[SheetEffect]  # If there are any, the change must carry `digest`.
    digest: str
