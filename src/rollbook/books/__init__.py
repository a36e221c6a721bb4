"""Finding rulebooks. Each is an entry point in the group `rollbook.books`, under its id."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from typing import Any

from rollbook.core.book import Book
from rollbook.core.refusal import Refusal
from rollbook.core.slots import slots


@cache
def open_book(id: str) -> Book:
    """The book with this id. One that is missing or broken is refused."""
    try:
        return _checked(_load(id))
    except Refusal:
        raise
    except Exception as error:  # a book is anyone's code
        raise Refusal("file", f"The rulebook {id} is broken: {error!r}.") from error


@cache
def installed() -> dict[str, Book]:
    """Every installed book, by id. A broken one is reported once, and left out."""
    from logging import getLogger

    books = {}
    for id in sorted(_entry_points()):
        try:
            books[id] = open_book(id)
        except Refusal as refusal:
            getLogger(__name__).warning("%s It is left out.", refusal)
    return books


def title_of(id: str) -> str:
    return installed()[id].title if id in installed() else f"{id}, which is not installed"


@cache
def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=__name__)}


def _load(id: str) -> object:
    # Reading the entry points would make a plain command a quarter slower, and those of the books
    # in this package are known without it.
    if id.isidentifier() and find_spec(f"{__name__}.{id}"):
        return import_module(f"{__name__}.{id}.book").BOOK
    if id not in _entry_points():
        have = ", ".join(sorted(_entry_points()))
        raise Refusal("unknown", f'The rulebook "{id}" is not installed. These are: {have}.')
    return _entry_points()[id].load()


def _checked(book: object) -> Book:
    """The book, if it has all that the referee will ask of it."""
    if not isinstance(book, Book):
        raise TypeError("its entry point is not a Book")
    if missing := {"add", "set", "sheet"} - {kind.verb() for kind in book.handlers}:
        raise TypeError(f"it has no verb {min(missing)}")
    signature(book.awaited).bind(None, [])
    for kind in book.handlers:
        slots(kind)
        if not (kind.__doc__ and hasattr(kind, "examples")):
            raise TypeError(f"{kind.verb()} needs a docstring and examples")
    return book
