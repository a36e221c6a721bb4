"""The book of a campaign that plays its own rules."""

from rollbook.books.own.starting import starters
from rollbook.kit import SHEET_VERBS, Book, Character

BOOK = Book(
    title="My own rules",
    sheet=Character,
    handlers=SHEET_VERBS,
    condition=lambda sheet: "in play",
    starters=starters,
)
