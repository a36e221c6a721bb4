"""The rulebooks."""

from collections.abc import Mapping
from importlib import import_module

from rollbook.core.book import Book, Handler
from rollbook.core.command import Command

BOOKS = ("crusade", "force")


def open_book(id: str) -> Book:
    """Import a book on demand, so that a command starts up with its own alone."""
    book: Book = import_module(f"{__name__}.{id}.book").BOOK
    return book


def odds_of(id: str) -> Mapping[type[Command], Handler]:
    """What answers `odds` for each of a book's rolling verbs."""
    odds: Mapping[type[Command], Handler] = import_module(f"{__name__}.{id}.odds").ODDS
    return odds
