"""Checking that plain data has the parts of a rules file, each of the right kind."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from rollbook.books.own.formulas.numbers import LARGEST
from rollbook.books.own.formulas.text import suggestion
from rollbook.books.own.rules.checks.toml_text import TOO_LONG
from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.rules.limits import LONGEST_FILE, LONGEST_TEXT, MOST_ENTRIES
from rollbook.books.own.rules.mistakes import Mistakes, Place
from rollbook.kit import listed

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_KINDS: dict[type[inspect.Type], tuple[type | tuple[type, ...], str]] = {
    inspect.BoolType: (bool, "true or false"),
    inspect.IntType: (int, "a whole number"),
    inspect.FloatType: (float, "a number"),
    inspect.StrType: (str, "text in quotes"),
    inspect.LiteralType: (str, "a word in quotes"),
    inspect.NoneType: (type(None), ""),
    inspect.VarTupleType: ((list, tuple), "a list, between [ and ]"),
    inspect.DictType: (Mapping, "names with their values, as in { HP = 1 }"),
    inspect.StructType: (Mapping, "its own settings, under a heading or between { and }"),
}


def shaped(data: object) -> RulesFile:
    mistakes = Mistakes()
    cleaned = _Shape(mistakes).check(data, _file_type(), ())
    mistakes.refuse_any()
    return msgspec.convert(cleaned, RulesFile)


@cache
def _file_type() -> inspect.Type:
    return inspect.type_info(RulesFile)


def _fits(data: object, kind: inspect.Type) -> bool:
    if isinstance(data, bool):
        return isinstance(kind, inspect.BoolType)
    return isinstance(data, _KINDS[type(kind)][0])


def _holds_words(place: Place) -> bool:
    """Whether this is the place of a choice's words, which may be a plain list."""
    match place:
        case ("choices", _) | ("moves", _, "options" | "target_options", _, "choices"):
            return True
    return False


class _Shape:
    def __init__(self, mistakes: Mistakes) -> None:
        self._mistakes = mistakes
        self._entries = 0
        self._characters = 0

    def check(self, data: Any, wanted: inspect.Type, place: Place) -> object:
        """Return the data as the file's parts take it."""
        self._count(1, 0)
        if isinstance(data, list | tuple) and _holds_words(place):
            data = self._numbered(data, place)
        kinds = wanted.types if isinstance(wanted, inspect.UnionType) else (wanted,)
        kind = next((kind for kind in kinds if _fits(data, kind)), None)
        match kind:
            case None:
                self._mistakes.add(place, f"This should be {_described(kinds)}.")
            case inspect.StructType():
                return self._settings(data, kind, place)
            case inspect.DictType():
                keys = [key for key in data if self._is_key(key, place)]
                return {key: self.check(data[key], kind.value_type, (*place, key)) for key in keys}
            case inspect.VarTupleType():
                return [
                    self.check(item, kind.item_type, (*place, n)) for n, item in enumerate(data)
                ]
            case inspect.LiteralType() if data not in kind.values:
                words = [f'"{word}"' for word in kind.values]
                self._mistakes.add(place, f"This should be {listed(words, 'or')}.")
            case inspect.StrType():
                self._text(data, place)
            case inspect.IntType() | inspect.FloatType() if not abs(data) <= LARGEST:
                self._mistakes.add(place, f"A number is at most {LARGEST:,} from 0.", "limit")
        return data

    def _count(self, entries: int, characters: int) -> None:
        self._entries += entries
        self._characters += characters
        if self._entries > MOST_ENTRIES:
            self._mistakes.add((), f"A rules file has at most {MOST_ENTRIES:,} entries.", "limit")
            self._mistakes.refuse_any()
        if self._characters > LONGEST_FILE:
            self._mistakes.add((), TOO_LONG.cause, "limit")
            self._mistakes.refuse_any()

    def _numbered(self, words: list[Any] | tuple[Any, ...], place: Place) -> dict[str, int]:
        numbered = {}
        for number, word in enumerate(words[:MOST_ENTRIES], 1):
            if not isinstance(word, str) or word in numbered:
                self._mistakes.add(place, "This should list different words, each in quotes.")
            else:
                numbered[word] = number
        return numbered

    def _is_key(self, key: object, place: Place) -> bool:
        if not isinstance(key, str) or not key.isprintable():
            self._count(1, 0)
            self._mistakes.add(place, "A name in here is not plain text on one line.")
            return False
        self._count(0, len(key) + 1)
        return True

    def _text(self, text: str, place: Place) -> None:
        self._count(0, len(text))
        if len(text) > LONGEST_TEXT:
            self._mistakes.add(place, f"A text has at most {LONGEST_TEXT:,} characters.", "limit")
        elif _NOT_TEXT.search(text):
            self._mistakes.add(place, "This has a character in it that is not text.")

    def _settings(self, data: Mapping[Any, Any], kind: inspect.StructType, place: Place) -> object:
        fields = {field.name: field for field in kind.fields}
        cleaned = {}
        for key, value in data.items():
            if not self._is_key(key, place):
                continue
            if key in fields:
                cleaned[key] = self.check(value, fields[key].type, (*place, key))
            else:
                hint = suggestion(key, fields) or f" It may have {listed(list(fields))}."
                self._mistakes.add((*place, key), f"This part has no such setting.{hint}")
        for name, field in fields.items():
            if field.required and name not in data:
                self._mistakes.add((*place, name), f"The {name} is missing.")
        return cleaned


def _described(kinds: tuple[inspect.Type, ...]) -> str:
    types = {type(kind) for kind in kinds}
    if inspect.FloatType in types:
        return "a number, or a formula in quotes" if inspect.StrType in types else "a number"
    return _KINDS[type(kinds[0])][1]
