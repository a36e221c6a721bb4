"""Slots: the words and options of a command, declared on its fields.

A field is declared as in a dataclass: `last: int | None = option(NUMBER, "how many")`. A word
that many verbs share is a type instead, such as `Who`, which is annotated with its `Word`.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from inspect import get_annotations
from typing import Any, NamedTuple, TypeVar, overload

from msgspec import NODEFAULT, Struct, StructMeta
from msgspec.structs import fields

from rollbook.core.names import MINUS_SIGNS, fold, resembling, unknown
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import SWITCH, Value, lists_characters

T = TypeVar("T")

MOST_CLASSES = 4096  # that a cache holds, since a campaign's own rules make classes without end

_NUMBER = re.compile(rf"[+{re.escape(MINUS_SIGNS)}]? ?\d+")


class Spec(Struct, frozen=True):
    """What a field holds, and how help and forms present it."""

    value: Value[Any]
    help: str = ""
    key: str = ""  # when it differs from the field's name
    label: str = ""  # on a form, when it differs from the key
    blank: str = "none"  # on a form, the choice that leaves it out
    start: object = None  # on a form, in place of the default
    reflexive: bool = False  # a form offers the acting character too
    facing: bool = False  # a player may name a hidden character here, since it probes nothing
    for_gm: bool = False  # a player may not give it
    typed_only: bool = False  # no form offers it


class Word(Spec, frozen=True):
    """A positional word."""

    after: str = ""  # a fixed word that comes before it


class Option(Spec, frozen=True):
    """A `key=value` option."""


class Pairs(Spec, frozen=True):
    """All the options that no other field takes, such as a sheet's traits."""


def word(value: Value[Any], help: str = "", *, default: object = NODEFAULT, **details: Any) -> Any:
    """Make a positional word. Here and below, `details` are the other fields of the `Spec`."""
    return _Field(Word(value, help, **details), default)


@overload
def option(value: Value[T], help: str, *, default: T, **details: Any) -> T: ...
@overload
def option(value: Value[T], help: str, **details: Any) -> T | None: ...
def option(value: Value[Any], help: str, *, default: object = None, **details: Any) -> Any:
    """Make a `key=value` option that may be left out."""
    return _Field(Option(value, help, **details), default)


def required(value: Value[Any], help: str, **details: Any) -> Any:
    """Make a `key=value` option that must be given."""
    return _Field(Option(value, help, **details), NODEFAULT)


def switch(help: str, **details: Any) -> bool:
    """Make an option that is off unless it is given as yes."""
    return option(SWITCH, help, default=False, **details)


def pairs(value: Value[Any], help: str, *, key: str) -> Any:
    """Make the field for all remaining options. In the help, `key` stands for their keys."""
    return _Field(Pairs(value, help, key), ())


class _Field(NamedTuple):
    spec: Spec
    default: object


class Slotted(StructMeta):
    """Sets each field's spec aside, so that msgspec sees only an ordinary default."""

    __specs__: dict[str, Spec]

    def __new__(cls, name: str, bases: Any, body: dict[str, Any], /, **config: Any) -> "Slotted":
        declared = {key: each for key, each in body.items() if isinstance(each, _Field)}
        defaults = {key: each.default for key, each in declared.items()}
        specs = {key: each.spec for key, each in declared.items()}
        return super().__new__(cls, name, bases, body | defaults | {"__specs__": specs}, **config)


class Slot(Struct, frozen=True):
    """One field of a command or of the house rules, with the key that people type for it."""

    field: str
    key: str
    spec: Spec
    default: Any

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT

    @property
    def label(self) -> str:
        return self.spec.label or self.key.replace("-", " ").capitalize()

    def read(self, words: Sequence[str], key: str = "") -> Any:
        """Read the slot's value from the words that were typed for it."""
        try:
            return self.spec.value.read(self.spec.value.join(words))
        except Refusal as refusal:
            if isinstance(self.spec, Word):
                raise
            raise refusal.at(f"In {key or self.key}=") from None


@lru_cache(maxsize=MOST_CLASSES)
def slots(owner: type[Struct]) -> tuple[Slot, ...]:
    """Return a class's words, then its own options, then those that it inherits."""
    defaults = {field.name: field.default for field in fields(owner)}
    words = []
    options = []
    for ancestor in owner.__mro__:
        for name, spec in _declared_on(ancestor).items():
            slot = Slot(name, spec.key or name.replace("_", "-"), spec, defaults[name])
            if isinstance(spec, Word):
                words.append(slot)
            else:
                options.append(slot)
    return (*words, *options)


def _declared_on(owner: type) -> dict[str, Spec]:
    """Return the specs that a class itself has, by a field's default or by its type."""
    if not isinstance(owner, Slotted):
        return {}
    specs = {}
    for name, annotation in get_annotations(owner).items():
        if name in owner.__specs__:
            specs[name] = owner.__specs__[name]
        elif hasattr(annotation, "__metadata__"):
            specs[name] = annotation.__metadata__[0]  # It is `Annotated`, as `Who` is.
    return specs


def slot_for(offered: Sequence[Slot], key: str, text: str) -> Slot | None:
    """Return the slot that takes this key and text, if any does."""
    pairs = [slot for slot in offered if isinstance(slot.spec, Pairs)]
    for_other_keys = pairs[0] if pairs else None
    for slot in offered:
        # A key that is made of a name has hyphens for its spaces, and may be typed either way.
        if slot is for_other_keys or fold(slot.key) != fold(key).replace(" ", "-"):
            continue
        # With a number, `also=+1` is a trait and no list of characters.
        if for_other_keys and lists_characters(slot.spec.value) and _NUMBER.fullmatch(text):
            return for_other_keys
        return slot
    return for_other_keys


def read_options(
    offered: Sequence[Slot], options: Iterable[tuple[str, Sequence[str]]], owner: str
) -> dict[str, Any]:
    """Read typed options into values by field. Unknown and repeated keys are refused."""
    keys = [slot.key for slot in offered if not isinstance(slot.spec, Pairs)]
    values: dict[str, Any] = {}
    seen = set()
    for key, words in options:
        folded = fold(key)
        if folded in seen:
            raise Refusal("malformed", f"{key}= is given twice.")
        seen.add(folded)
        slot = slot_for(offered, key, " ".join(words))
        if slot is None:
            raise unknown(key, keys, f"In {owner} there is no option")
        if isinstance(slot.spec, Pairs):
            pair = key, _read_pair(slot, key, words, keys)
            values[slot.field] = (*values.get(slot.field, ()), pair)
        else:
            values[slot.field] = slot.read(words)
    return values


def _read_pair(slot: Slot, key: str, words: Sequence[str], reserved: Collection[str]) -> Any:
    """Read a trait's value. If that fails, its key may be a misspelt option."""
    try:
        return slot.read(words, key)
    except Refusal as refusal:
        cause = refusal.message
        if close := resembling(key, reserved, likeness=0.8):
            cause += f" Did you mean {close[0]}=?"
        raise Refusal(refusal.kind, cause) from None
