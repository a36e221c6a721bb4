"""The rulebooks."""

from importlib import import_module

from rollbook.core.book import Book

BOOKS = ("crusade", "force")


def open_book(id: str) -> Book:
    """Import a book on demand, so that a command starts up with its own alone."""
    book: Book = import_module(f"{__name__}.{id}.book").BOOK
    return book
