"""Finding rulebooks. Each is an entry point in the group `rollbook.books`, under its id."""

from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from typing import Any

from msgspec.structs import replace

from rollbook.core.book import Book
from rollbook.core.refusal import Refusal
from rollbook.core.run_time_classes import pickle_by
from rollbook.core.slots import slots

MOST_MADE_BOOKS = 64  # that are kept for the next command


@cache
def open_book(id: str) -> Book:
    """The book with this id. One that is missing or broken is refused."""
    try:
        return _checked(_load(id))
    except Refusal:
        raise
    except Exception as error:  # a book is anyone's code
        raise Refusal("file", f"The rulebook {id} is broken: {error!r}.") from error


@lru_cache(maxsize=MOST_MADE_BOOKS)
def book_made_from(id: str, text: str) -> Book:
    """A campaign's book under the rules that it keeps. With no text, it is the book as installed.

    It depends on nothing but the text, so campaigns share one only if their rules are the same.
    """
    book = open_book(id)
    if book.from_text is None or not text:
        return book
    made = replace(_checked(book.from_text(text)), from_text=book.from_text)
    for place, kind in enumerate(_classes_of(made)):
        pickle_by(kind, _class_made_from, id, text, place)
    return made


def _classes_of(book: Book) -> list[type]:
    kinds = [book.sheet, book.house_rules, book.task, *book.handlers]
    return [kind for kind in kinds if kind is not None]


def _class_made_from(id: str, text: str, place: int) -> type:
    return _classes_of(book_made_from(id, text))[place]


@cache
def installed() -> dict[str, Book]:
    """Every installed book, by id. A broken one is reported once, and left out."""
    from logging import getLogger

    books = {}
    for id in _ids():
        try:
            books[id] = open_book(id)
        except Refusal as refusal:
            getLogger(__name__).warning("%s It is left out.", refusal)
    return books


def beginnings() -> dict[str, str]:
    """What a campaign can begin with, each with its book's id. A book's starters stand for it."""
    found = {}
    for id, book in installed().items():
        for name in book.starters() or [id]:
            is_another_books_id = name != id and name in installed()
            if not is_another_books_id:
                found[name] = id
    return found


def beginning(name: str) -> tuple[str, str]:
    """The id of the book that a name after `rules=` means, and the text of its starter, if any."""
    if _is_built_in(name) or name in _entry_points():
        return name, ""
    if name not in beginnings():
        have = ", ".join(beginnings())
        raise Refusal("unknown", f'The rulebook "{name}" is not installed. These are: {have}.')
    id = beginnings()[name]
    return id, open_book(id).starters().get(name, "")


def title_of(id: str) -> str:
    return installed()[id].title if id in installed() else f"{id}, which is not installed"


def _ids() -> list[str]:
    """The books in this package need no entry point, so an update brings them with no install."""
    from pkgutil import iter_modules

    built_in = [module.name for module in iter_modules(__path__)]
    return sorted({*built_in, *_entry_points()})


@cache
def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=__name__)}


def _is_built_in(id: str) -> bool:
    return id.isidentifier() and find_spec(f"{__name__}.{id}") is not None


def _load(id: str) -> object:
    # Reading the entry points would make a plain command a quarter slower, and those of the books
    # in this package are known without it.
    if _is_built_in(id):
        return import_module(f"{__name__}.{id}.book").BOOK
    if id not in _entry_points():
        have = ", ".join(_ids())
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
