"""The verbs that write on a sheet, with a key for each of the rules' choices and pools."""

from typing import ClassVar, TypeVar

from rollbook import kit
from rollbook.books.own.formulas.text import key_for
from rollbook.books.own.rules.file import Number, RulesFile
from rollbook.books.own.verbs.classes import Fields, fields_for, verb_class
from rollbook.books.own.verbs.value_kinds import Full, HalfRating, Points, Step, Words
from rollbook.kit import ALSO, TEXT, Command, ListOf, Menu, Who, option, pairs, quote


class Add(kit.Add, frozen=True, tag="add"):
    keys: ClassVar[dict[str, str]] = {}  # the field for each choice and pool


class Set(kit.Set, frozen=True, tag="set"):
    keys: ClassVar[dict[str, str]] = {}


class Adjust(Command, frozen=True):
    menu = Menu("Move a pool or a trait", "Adjust")
    gm_only = True
    keys: ClassVar[dict[str, str]] = {}  # the field for each pool and condition
    name: Who
    also: tuple[str, ...] = ALSO


class Refill(Command, frozen=True):
    menu = Menu("Refill pools", "Refill", ("only",))
    gm_only = True
    name: Who
    also: tuple[str, ...] = ALSO


W = TypeVar("W", Add, Set)


def add_verb(file: RulesFile) -> type[Add]:
    purpose = "Make a character."
    if any(not pool.counts_up for pool in file.pools.values()):
        purpose += " A pool's number is this sheet's own full value."
    return _writing_verb(Add, purpose, file)


def set_verb(file: RulesFile) -> type[Set]:
    purpose = "Change a sheet. KEY=none removes a trait, or goes back to what the rules give."
    return _writing_verb(Set, purpose, file)


def _writing_verb(base: type[W], purpose: str, file: RulesFile) -> type[W]:
    keys: dict[str, str] = fields_for([*file.choices, *file.pools], base)
    fields: Fields = {}
    for name, words in file.choices.items():
        declared = option(Words(words), f"their {name}", key=key_for(name), label=name, blank="")
        fields[keys[name]] = (str | None, declared)
    for name in file.pools:
        fields[keys[name]] = (Number | None, _pool_option(file, name))
    if file.halves:
        traits = pairs(HalfRating(), "a trait", key="TRAIT")
        fields["traits"] = (tuple[tuple[str, Number | None], ...], traits)
        halves = option(
            ListOf(TEXT), "stats with half points, as a sheet lists them", typed_only=True
        )
        fields["halves"] = (tuple[str, ...] | None, halves)
    usual: Menu = kit.Add.menu if base is Add else kit.Set.menu
    up_front = (*map(key_for, keys), *usual.up_front)
    settings = {
        "keys": keys,
        "examples": (f"{base.verb()} Ana {_sample_values(file)}",),
        "menu": Menu(usual.label, usual.button, up_front),
    }
    return verb_class(base, base.verb(), purpose, fields, settings)


def _pool_option(file: RulesFile, name: str) -> object:
    """A pool that counts up is given its present value, and any other its full one."""
    key = key_for(name)
    if file.pools[name].counts_up:
        points = Points(halves=file.halves, least=min(int(file.pools[name].least // 1), 0))
        return option(points, f"their {name} so far", key=key, label=name)
    help = f"their own full {name}, if it is not what the rules give"
    return option(Full(halves=file.halves), help, key=key, label=f"Full {name}")


def _sample_values(file: RulesFile) -> str:
    values = [f"{quote(name)}={abs(int(file.stats[name])) + 1}" for name in list(file.stats)[:1]]
    for name, words in list(file.choices.items())[:1]:
        values.append(f"{key_for(name)}={quote(list(words)[-1])}")
    return " ".join(values) or "wits=2"


def adjust_verb(file: RulesFile) -> type[Adjust]:
    step = Step(halves=file.halves)
    keys = fields_for([*file.pools, *file.conditions], Adjust)
    fields: Fields = {
        "traits": (tuple[tuple[str, Number], ...], pairs(step, "a trait", key="TRAIT"))
    }
    for name in file.pools:
        declared = option(step, f"a change to their {name}", key=key_for(name), label=name)
        fields[keys[name]] = (Number | None, declared)
    for name in file.conditions:
        help = f"more or fewer turns of {name}"
        declared = option(Step(halves=False), help, key=key_for(name), label=name)
        fields[keys[name]] = (int | None, declared)
    sample = key_for(next(iter(keys), "wits"))
    settings = {
        "keys": keys,
        "examples": (f"adjust Ana {sample}=-1", f"adjust Ana,Bo {sample}=+1"),
        "menu": Menu(Adjust.menu.label, Adjust.menu.button, tuple(map(key_for, file.pools))),
    }
    return verb_class(
        Adjust, "adjust", "Move a pool or a trait by so many points.", fields, settings
    )


def refill_verb(file: RulesFile) -> type[Refill]:
    purpose = (
        "Put pools back at their start, and end conditions and cooldowns. "
        "A score such as experience is left alone, unless it is named."
    )
    fields: Fields = {}
    if file.pools:
        only = option(ListOf(Words(file.pools)), "just these pools", default=(), label="Only")
        fields["only"] = (tuple[str, ...], only)
    settings = {"examples": ("refill Ana", "refill Ana,Bo")}
    return verb_class(Refill, "refill", purpose, fields, settings)
