"""What could come next on a half-typed line."""

import re
from collections.abc import Iterable
from typing import Any, Protocol

from msgspec import Struct

from rollbook.books import beginnings
from rollbook.core.command import Command, SheetCommand
from rollbook.core.names import QUOTES, fold, quote
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Option, Word, slots
from rollbook.core.value_kinds import CHARACTER, SUM, ListOf, Value, lists_characters
from rollbook.language.catalogue import Catalogue
from rollbook.language.verbs import BOOK, CAMPAIGN, VERB, Odds
from rollbook.language.words import Words, split

# All that is finished, then the word under the cursor, which may have an open quote.
_CURSOR = re.compile(
    rf"(?P<done>(?:[^{QUOTES}]|[{QUOTES}][^{QUOTES}]*[{QUOTES}])*?)"
    rf"(?P<word>[{QUOTES}][^{QUOTES}]*|[^\s=,+{QUOTES}]*)"
)


class Vocabulary(Protocol):
    """The names in a campaign that completion may offer."""

    def characters(self) -> Iterable[str]: ...

    def words_of(self, character: str) -> Iterable[str]: ...


class Completions(Struct, frozen=True):
    replaces: int  # characters before the cursor
    offers: list[str]


def complete(
    line: str, catalogue: Catalogue, vocabulary: Vocabulary | None, campaigns: Iterable[str] = ()
) -> Completions:
    """Offers for the word at the end of the line."""
    cursor = _CURSOR.fullmatch(line)
    if cursor is None:
        return Completions(0, [])
    done = cursor["done"]
    word = cursor["word"]
    running_on = done.rstrip().endswith(("=", ",", "+"))
    try:
        offers = _Offers(catalogue, vocabulary, campaigns, running_on).after(split(done))
    except Refusal:
        offers = []
    wanted = fold(word.lstrip(QUOTES))
    fitting = [offer for offer in offers if fold(offer.lstrip(QUOTES)).startswith(wanted)]
    return Completions(len(word), fitting)


def complete_field(
    text: str, value: Value[Any], vocabulary: Vocabulary, character: str | None
) -> list[str]:
    """What a half-typed value could be as a whole, where it has a field to itself."""
    if value is SUM:
        start = text.rfind("+") + 1
    elif isinstance(value, ListOf):
        start = text.rfind(",") + 1
    else:
        start = 0
    found = _possible(value, vocabulary, character)
    return [text[:start] + offer for offer in found if fold(offer).startswith(fold(text[start:]))]


def _possible(
    value: Value[Any], vocabulary: Vocabulary | None, character: str | None
) -> Iterable[str]:
    if vocabulary and (value is CHARACTER or lists_characters(value)):
        return vocabulary.characters()
    if vocabulary and character and value.from_sheet:
        return vocabulary.words_of(character)
    return value.choices


class _Offers(Struct):
    catalogue: Catalogue
    vocabulary: Vocabulary | None
    campaigns: Iterable[str]
    running_on: bool  # the last value is a sum or list that goes on, or has yet to start

    def after(self, words: Words) -> list[str]:
        """Everything that could follow these finished words."""
        if not words.positional:
            return list(self.catalogue.verbs)
        verb, *typed = (token.text for token in words.positional)
        kind = self.catalogue.verbs.get(fold(verb))
        if kind is Odds:
            return self.after(Words(words.positional[1:], words.options))
        if kind is None:
            return []
        book = self.catalogue.book
        offered = slots(book.house_rules if kind.sets_house_rules and book else kind)
        options = {slot.key: slot for slot in offered if isinstance(slot.spec, Option)}
        if self.running_on and words.options:
            slot = options.get(fold(words.options[-1][0]))
            return self._values(slot.spec.value, typed) if slot else []
        if not words.options:
            offers = self._word(kind, typed)
            if offers is not None:
                return offers
        used = {fold(key) for key, _ in words.options}
        sets_traits = issubclass(kind, SheetCommand) and kind.is_personal()
        sheet = typed[0] if typed and sets_traits else None
        traits = _possible(SUM, self.vocabulary, sheet)
        return [f"{quote(key)}=" for key in (*traits, *options) if fold(key) not in used]

    def _word(self, kind: type[Command], typed: list[str]) -> list[str] | None:
        """Offers for the next positional word; None if all have been given."""
        specs = [slot.spec for slot in slots(kind) if isinstance(slot.spec, Word)]
        if specs and self.running_on:
            return self._values(specs[-1].value, typed)
        for place, spec in enumerate(specs):
            if spec.after and spec.after not in map(fold, typed):
                return [spec.after]
            if len(typed) <= place or (spec.after and fold(typed[-1]) == spec.after):
                return self._values(spec.value, typed)
        return None

    def _values(self, value: Value[Any], typed: list[str]) -> list[str]:
        found = _possible(value, self.vocabulary, typed[0] if typed else None)
        if value is CAMPAIGN:
            found = self.campaigns
        elif value is BOOK:
            found = beginnings()
        elif value is VERB:
            found = self.catalogue.verbs
        return [quote(offer) for offer in found]
