"""What could come next on a half-typed line."""

import re
from collections.abc import Iterable
from typing import Any, Protocol

from msgspec import Struct

from rollbook.books import open_book
from rollbook.core.command import Command
from rollbook.core.names import QUOTES, fold, quote
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Option, Slot, Word, slots
from rollbook.core.values import CHARACTER, CHARACTERS, LABELS, SUM, Value
from rollbook.language.catalogue import verbs
from rollbook.language.general import CAMPAIGN, VERB, Odds, Rule
from rollbook.language.words import Words, split

# All that is finished, then the word under the cursor, which may have an open quote.
_CURSOR = re.compile(
    rf"(?P<done>(?:[^{QUOTES}]|[{QUOTES}][^{QUOTES}]*[{QUOTES}])*?)"
    rf"(?P<word>[{QUOTES}][^{QUOTES}]*|[^\s=,+{QUOTES}]*)"
)


class Vocabulary(Protocol):
    def campaigns(self) -> Iterable[str]: ...

    def characters(self) -> Iterable[str]: ...

    def words_of(self, character: str) -> Iterable[str]: ...


class Completions(Struct, frozen=True):
    replaces: int  # characters before the cursor
    offers: list[str]


def complete(line: str, book: str | None, vocabulary: Vocabulary) -> Completions:
    cursor = _CURSOR.fullmatch(line)
    if cursor is None:
        return Completions(0, [])
    done, word = cursor["done"], cursor["word"]
    try:
        offers = _offers(split(done), done.rstrip().endswith(("=", ",", "+")), book, vocabulary)
    except Refusal:
        offers = []
    wanted = fold(word.lstrip(QUOTES))
    return Completions(len(word), [o for o in offers if fold(o.lstrip(QUOTES)).startswith(wanted)])


def _offers(words: Words, running_on: bool, book: str | None, vocabulary: Vocabulary) -> list[str]:
    if not words.positional:
        return list(verbs(book))
    verb, *typed = (token.text for token in words.positional)
    kind = verbs(book).get(fold(verb))
    if kind is None:
        return []
    if kind is Odds:
        return _offers(Words(words.positional[1:], words.options), running_on, book, vocabulary)
    return _offers_for(kind, typed, words, running_on, book, vocabulary)


def _offers_for(
    kind: type[Command],
    typed: list[str],
    words: Words,
    running_on: bool,
    book: str | None,
    vocabulary: Vocabulary,
) -> list[str]:
    options = _options(kind, book)

    def values(slot: Slot | None) -> list[str]:
        found = _values(slot.spec.value, typed, book, vocabulary) if slot else ()
        return [quote(value) for value in found]

    if running_on and words.options:
        return values(options.get(fold(words.options[-1][0])))
    positions = [slot for slot in slots(kind) if isinstance(slot.spec, Word)]
    if positions and running_on:
        return values(positions[-1])
    if not words.options:
        for place, slot in enumerate(positions):
            keyword = slot.spec.after if isinstance(slot.spec, Word) else ""
            if keyword and keyword not in map(fold, typed):
                return [keyword]
            if len(typed) <= place or (keyword and fold(typed[-1]) == keyword):
                return values(slot)
    used = {fold(key) for key, _ in words.options}
    traits = vocabulary.words_of(typed[0]) if kind.verb() == "set" and typed else ()
    return [f"{quote(key)}=" for key in (*traits, *options) if fold(key) not in used]


def _options(kind: type[Command], book: str | None) -> dict[str, Slot]:
    offered = slots(open_book(book).house_rules if kind is Rule and book else kind)
    return {slot.key: slot for slot in offered if isinstance(slot.spec, Option)}


def _values(
    value: Value[Any], typed: list[str], book: str | None, vocabulary: Vocabulary
) -> Iterable[str]:
    if value in (CHARACTER, CHARACTERS):
        return vocabulary.characters()
    if value in (SUM, LABELS):
        return vocabulary.words_of(typed[0]) if typed else ()
    if value is CAMPAIGN:
        return vocabulary.campaigns()
    return verbs(book) if value is VERB else value.choices
