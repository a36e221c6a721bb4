"""A character in words, as data and at a glance."""

from collections.abc import Mapping
from itertools import cycle

from rollbook.books.own.formulas.numbers import plain
from rollbook.books.own.formulas.text import key_for
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.file import Number, RulesFile
from rollbook.books.own.rules.sheet import View, filled_in, full_of, is_out
from rollbook.books.own.rules.standing import Standing
from rollbook.kit import (
    Card,
    Cell,
    Colour,
    Data,
    Fact,
    Gauge,
    Tag,
    Vocabulary,
    counted,
    fold,
    rated,
)

HALF_POINTS = "Half points"
OWN_FULL = "Own full values"
_COLOURS: tuple[Colour, ...] = ("red", "blue", "green", "yellow", "purple")


def _standing(sheet: Sheet) -> Standing:
    return filled_in(sheet.rules, sheet.standing)


def _pool_texts(sheet: Sheet, view: View) -> dict[str, str]:
    texts = {}
    for name in sheet.rules.file.pools:
        value = plain(view.number(name))
        full = view.full(name)
        texts[name] = str(value) if full is None else f"{value}/{plain(full)}"
    return texts


def _lasting(sheet: Sheet) -> list[str]:
    """Each of the rules' conditions that the character is in, with its count."""
    texts = []
    for name, condition in sheet.rules.file.conditions.items():
        count = sheet.lasting.get(name, 0)
        if count and condition.lasts == "turns":
            texts.append(f"{name} for {counted(count, 'turn')}")
        elif count:
            texts.append(name if count == 1 else f"{name} {count}")
    return texts


def _cooling(sheet: Sheet) -> list[str]:
    waits = sheet.cooldowns.items()
    moves = sheet.rules.file.moves
    return [f"no {verb} for {counted(turns, 'turn')}" for verb, turns in waits if verb in moves]


def condition(sheet: Sheet) -> str:
    view = View(sheet.rules, sheet.standing)
    parts = [f"{name} {text}" for name, text in _pool_texts(sheet, view).items()]
    parts += _lasting(sheet)
    if view.is_out():
        parts.insert(0, "out")
    return ", ".join(parts) or "ready"


def _halves(sheet: Sheet) -> dict[str, Number]:
    return {name: sheet.stat(name) for name in sheet.halves if name in sheet.rules.file.stats}


def _worked_out(sheet: Sheet, view: View) -> dict[str, Number]:
    return {name: plain(view.number(name)) for name in sheet.rules.file.values}


def _full_values(sheet: Sheet, view: View) -> dict[str, Number | None]:
    fulls = {name: view.full(name) for name in sheet.rules.file.pools}
    return {name: None if full is None else plain(full) for name, full in fulls.items()}


def facts(sheet: Sheet) -> list[Fact]:
    standing = _standing(sheet)
    view = View(sheet.rules, standing)
    halves = _halves(sheet)
    whole = {name: value for name, value in sheet.traits.items() if name not in halves}
    rows = [Fact("Traits", rated(whole)), Fact(HALF_POINTS, rated(halves))]
    rows += [Fact(name, word) for name, word in standing.choices.items()]
    rows += [Fact(name, text) for name, text in _pool_texts(sheet, view).items()]
    rows += [
        Fact(OWN_FULL, rated(standing.fulls)),
        Fact("Worked out", rated(_worked_out(sheet, view))),
        Fact("For now", ", ".join([*_lasting(sheet), *_cooling(sheet)])),
        Fact("Used in this fight", rated(sheet.uses)),
        Fact("Hidden", "yes" if sheet.hidden else ""),
    ]
    return [row for row in rows if row.text]


def describe(sheet: Sheet) -> Data:
    standing = _standing(sheet)
    view = View(sheet.rules, standing)
    return {
        "name": sheet.name,
        "traits": sheet.traits | standing.stats,
        "choices": standing.choices,
        "pools": standing.pools,
        "full": _full_values(sheet, view),
        "values": _worked_out(sheet, view),
        "lasting": dict(sheet.lasting),
        "cooldowns": dict(sheet.cooldowns),
        "uses": dict(sheet.uses),
        "out": view.is_out(),
        "hidden": sheet.hidden,
    }


def as_written(keys: Mapping[str, str], sheet: Sheet) -> Data:
    """`keys` has the field of `add` for each choice and pool."""
    standing = _standing(sheet)
    written: Data = {"name": sheet.name, "traits": sheet.traits, "hidden": sheet.hidden}
    for name, word in standing.choices.items():
        written[keys[name]] = word
    for name, pool in sheet.rules.file.pools.items():
        written[keys[name]] = standing.pools[name] if pool.counts_up else sheet.full.get(name)
    if sheet.rules.file.halves:
        written["halves"] = tuple(f"{name} {value}" for name, value in _halves(sheet).items())
    return written


def card(sheet: Sheet) -> Card:
    standing = _standing(sheet)
    texts = _pool_texts(sheet, View(sheet.rules, standing))
    gauges = []
    tags = [Tag("out", "bad")] if is_out(sheet.rules, standing) else []
    for (name, value), colour in zip(standing.pools.items(), cycle(_COLOURS)):
        if limit := full_of(sheet.rules, standing, name):
            gauges.append(Gauge(name, texts[name], min(max(value / limit, 0), 1), colour))
        else:
            tags.append(Tag(f"{name} {value}"))
    tags += [Tag(word) for word in standing.choices.values()]
    tags += [Tag(text, "aside") for text in (*_lasting(sheet), *_cooling(sheet))]
    return Card(gauges, tags)


def columns(sheet: Sheet) -> dict[str, Cell]:
    standing = _standing(sheet)
    return {**standing.pools, **standing.choices, **standing.stats}


def vocabulary(file: RulesFile) -> Vocabulary:
    """The labels that an import knows, and how it reads a sheet's own rows back."""
    keys = {fold(name): key_for(name) for name in (*file.choices, *file.pools)}

    def read_back(rows: Mapping[str, str]) -> dict[str, dict[str, str]]:
        found = {name: {key_for(name): rows[name]} for name in file.choices if name in rows}
        for name, pool in file.pools.items():
            present, _, _ = rows.get(name, "").partition("/")
            found[name] = {key_for(name): present} if pool.counts_up and present else {}
        if OWN_FULL in rows:
            fulls = (each.rpartition(" ") for each in rows[OWN_FULL].split(", "))
            found[OWN_FULL] = {key_for(name): value for name, _, value in fulls}
        if file.halves and HALF_POINTS in rows:
            found[HALF_POINTS] = {"halves": rows[HALF_POINTS]}
        return found

    return Vocabulary(
        traits=", ".join(map(fold, file.stats)),
        everyday="halves",
        label=lambda written: keys.get(fold(written), written),
        read_back=read_back,
    )
