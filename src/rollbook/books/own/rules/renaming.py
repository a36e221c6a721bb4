"""Giving something a new name throughout the rules."""

from typing import Any

import msgspec

from rollbook.books.own.formulas.parser import Parsed
from rollbook.books.own.formulas.text import key_of, suggestion
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.checks.outcomes import EFFECTS
from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.rules.mistakes import BadRules, Mistake
from rollbook.books.own.rules.writing import to_data

_SECTIONS = ("stats", "choices", "pools", "conditions", "values", "tables")


def renamed(rules: Rules, old: str, new: str) -> RulesFile:
    """The file with a stat, choice, pool, condition, value or table renamed wherever it is used."""
    data = to_data(rules.file)
    sections = {name: section for section in _SECTIONS for name in data.get(section, {})}
    names = {key_of(name): name for name in sections}
    if key_of(old) not in names:
        raise BadRules.of([Mistake((), f'Nothing is called "{old}".{suggestion(old, sections)}')])
    old = names[key_of(old)]
    if names.get(key_of(new), old) != old:
        cause = f"Something else is called {names[key_of(new)]} already."
        raise BadRules.of([Mistake((sections[old], old), cause)])
    for (*path, key), parsed in rules.parsed.items():
        if any(mention.meaning.name == old for mention in parsed.mentions):
            holder: Any = data
            for step in path:
                holder = holder[step]
            holder[key] = _rewritten(parsed, old, new)
    for part in _parts_with_effects(data):
        for key in EFFECTS.keys() & part.keys():
            part[key] = _rekeyed(part[key], old, new)
    data[sections[old]] = _rekeyed(data[sections[old]], old, new)
    return msgspec.convert(data, RulesFile)


def _rewritten(parsed: Parsed, old: str, new: str) -> str:
    text = parsed.text
    for start, end, meaning in reversed(parsed.mentions):
        if meaning.name == old:
            text = text[:start] + new + text[end:]
    return text


def _parts_with_effects(data: dict[str, Any]) -> list[dict[str, Any]]:
    rolls = [*data.get("moves", {}).values(), *data.get("follow_ups", {}).values()]
    outcomes = [outcome for roll in rolls for outcome in roll["outcomes"]]
    return [*rolls, *outcomes, *data.get("events", [])]


def _rekeyed(entries: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if key_of(key) == key_of(old) else key: value for key, value in entries.items()}
