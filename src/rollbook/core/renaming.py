"""Putting new names into whatever names a character.

No record has to say where it keeps names. Any text in it that is exactly a character's name is
taken to be that character, unless it is an enum or its class lists the field in `own_words`.
"""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, TypeVar

from msgspec import Struct, convert, to_builtins
from msgspec.structs import asdict, replace

from rollbook.core.apart_keys import split_key
from rollbook.core.command import Command, renamed
from rollbook.core.names import fold
from rollbook.core.records import Character, Data, HouseRules, Record, key_of

T = TypeVar("T")
Names = Mapping[str, str]
"""New names, by the old. They all change at once, so one may take the name that another leaves."""


def swapped(value: T, names: Names) -> T:
    """Return a copy of any value with the new names in it."""

    def swap(item: Any) -> Any:
        match item:
            case Enum() | HouseRules():
                return item
            case str():
                return names.get(item, item)
            case Command():
                return renamed(item, swap, lambda several: tuple(map(swap, several)))
            case Struct():
                kept = getattr(item, "own_words", ())
                fields = {key: swap(each) for key, each in asdict(item).items() if key not in kept}
                return replace(item, **fields)
            case dict():
                return {swap(key): swap(each) for key, each in item.items()}
            case list() | tuple() | set() | frozenset():
                return type(item)(map(swap, item))
        return item

    result: T = swap(value)
    return result


def swapped_record(sheet: type[Character], key: str, data: Data, names: Names) -> tuple[str, Data]:
    """Return a stored record's key and data with the new names. `sheet` tells the book."""
    if names.keys().isdisjoint(texts_in(data, keys=True)):
        return key, data
    prefix, usual = split_key(key)
    kind = _kind_of(sheet, usual)
    if kind is None:
        return key, data
    record = swapped(convert(data, kind), names)
    return prefix + key_of(kind, record.id), to_builtins(record, enc_hook=int)


def swapped_key(sheet: type[Character], key: str, names: Names) -> str:
    """Return the key that a record has after the rename.

    Only a record that has a `name` is one character's own, and is kept under that name.
    """
    prefix, usual = split_key(key)
    record_id = usual.partition(":")[2]
    for old, new in names.items():
        if record_id != fold(old):
            continue
        kind = _kind_of(sheet, usual)
        if kind and "name" in kind.__struct_fields__:
            return prefix + key_of(kind, fold(new))
    return key


def texts_in(data: object, *, keys: bool = False) -> Iterator[str]:
    """Yield every text in some JSON, and with `keys` the keys of its objects too."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from texts_in(list(data.values()), keys=keys)
        if keys:
            yield from texts_in(list(data), keys=keys)
    elif isinstance(data, list | tuple):
        for item in data:
            yield from texts_in(item, keys=keys)


def _kind_of(sheet: type[Character], key: str) -> type[Record] | None:
    """Return the class of the record with this key, in the book that has this sheet.

    Books may share a kind's name. The book's own class comes first, and then the most general.
    """
    if key.startswith(key_of(sheet, "")):
        return sheet
    kind_name = key.partition(":")[0]
    kinds = [kind for kind in _subclasses(Record) if getattr(kind, "kind", None) == kind_name]
    package = sheet.__module__.rpartition(".")[0] or sheet.__module__
    own = [kind for kind in kinds if f"{kind.__module__}.".startswith(f"{package}.")]
    if own:
        return own[-1]
    return kinds[0] if kinds else None


def _subclasses(kind: type[Record]) -> Iterator[type[Record]]:
    """Yield the subclasses at every depth, each before its own."""
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)
