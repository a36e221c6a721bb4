"""Slots: the words and options of a command, declared on its fields.

A field is declared as in a dataclass: `last: int | None = option(NUMBER, "how many")`. A word
that many verbs share is a type instead, such as `Who`, which is annotated with its `Word`.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from inspect import get_annotations
from typing import Any, NamedTuple, TypeVar, overload

from msgspec import NODEFAULT, Struct, StructMeta
from msgspec.structs import fields

from rollbook.core.names import MINUS_SIGNS, fold, resembling, unknown
from rollbook.core.refusal import Refusal
from rollbook.core.values import SWITCH, Value, lists_characters

T = TypeVar("T")


class Spec(Struct, frozen=True):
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
    """A positional word. Here and below, `details` are the other fields of the `Spec`."""
    return _Field(Word(value, help, **details), default)


@overload
def option(value: Value[T], help: str, *, default: T, **details: Any) -> T: ...
@overload
def option(value: Value[T], help: str, **details: Any) -> T | None: ...
def option(value: Value[Any], help: str, *, default: object = None, **details: Any) -> Any:
    """A `key=value` option that may be left out."""
    return _Field(Option(value, help, **details), default)


def required(value: Value[Any], help: str, **details: Any) -> Any:
    """A `key=value` option that must be given."""
    return _Field(Option(value, help, **details), NODEFAULT)


def switch(help: str, **details: Any) -> bool:
    """An option that is off unless it is given as yes."""
    return option(SWITCH, help, default=False, **details)


def pairs(value: Value[Any], help: str, *, key: str) -> Any:
    """The remaining options. In the help, `key` stands for all of their keys."""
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
        try:
            return self.spec.value.read(self.spec.value.join(words))
        except Refusal as refusal:
            if isinstance(self.spec, Word):
                raise
            raise refusal.at(f"In {key or self.key}=") from None


@cache
def slots(owner: type[Struct]) -> tuple[Slot, ...]:
    """A class's words, then its own options, then those that it inherits."""
    defaults = {field.name: field.default for field in fields(owner)}
    found = (
        Slot(name, spec.key or name.replace("_", "-"), spec, defaults[name])
        for layer in owner.__mro__
        if isinstance(layer, Slotted)
        for name, hint in get_annotations(layer).items()
        if (spec := layer.__specs__.get(name) or getattr(hint, "__metadata__", [None])[0])
    )
    return tuple(sorted(found, key=lambda slot: not isinstance(slot.spec, Word)))


def slot_for(offered: Sequence[Slot], key: str, text: str) -> Slot | None:
    """The slot that takes a key. With a number, `also=+1` is a trait and no list of characters."""
    rest = next((slot for slot in offered if isinstance(slot.spec, Pairs)), None)
    own = next((slot for slot in offered if slot is not rest and fold(slot.key) == fold(key)), None)
    if own is None:
        return rest
    is_number = re.fullmatch(rf"[+{re.escape(MINUS_SIGNS)}]? ?\d+", text)
    if rest and is_number and lists_characters(own.spec.value):
        return rest
    return own


def read_options(
    offered: Sequence[Slot], options: Iterable[tuple[str, Sequence[str]]], owner: str
) -> dict[str, Any]:
    """Field values for options as typed. Unknown and repeated keys are refused."""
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


def _read_pair(rest: Slot, key: str, words: Sequence[str], reserved: Collection[str]) -> Any:
    try:
        return rest.read(words, key)
    except Refusal as refusal:
        advice = "".join(f" Did you mean {near}=?" for near in resembling(key, reserved, 0.8)[:1])
        raise Refusal(refusal.kind, refusal.message + advice) from None
