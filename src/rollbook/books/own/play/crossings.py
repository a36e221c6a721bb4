"""Which of a move's numbers are worked out from the other side's sheet.

A roll shows its parts to those who may see its roller's sheet. One that also reads someone else's
must be kept back if that sheet is hidden. The formulas' text is searched, so any doubt hides.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import FollowUp, Formula, Move, RulesFile
from rollbook.kit import fold

_TARGET = re.compile(r"\btarget\s*\.")


@lru_cache(maxsize=256)
def crosses(rules: Rules, kind: str, title: str, label: str) -> bool:
    """Whether what has this label, in a move or a follow-up, tells of the other side's sheet.

    `label` is "roll", "against", "requires", or the name of a value or of what an effect changes.
    """
    file = rules.file
    part = file.moves[title] if kind == "move" else file.follow_ups[title]
    if label == "against":
        return _against_reads_actor(file, part)
    return _reads_target(file, part, label) or _reads_target(file, part, _effect_label(label))


def _reads_target(file: RulesFile, part: FollowUp, label: str) -> bool:
    return any(_TARGET.search(text) for text in _texts_behind(file, part, label))


def _against_reads_actor(file: RulesFile, part: FollowUp) -> bool:
    names = [*file.stats, *file.choices, *file.pools, *file.conditions, *file.values]
    longest_first = sorted(map(fold, names), key=len, reverse=True)
    for text in _texts_behind(file, part, "against"):
        for name in longest_first:
            text = text.replace(f"target.{name}", "")
            if _has_word(text, name):
                return True
    return False


def _texts_behind(file: RulesFile, part: FollowUp, label: str) -> list[str]:
    """The formulas for a label, and those of the values and tables that they name."""
    formulas = list(_labelled(file, part))
    labels = {fold(label)}
    texts: list[str] = []
    while found := [text for name, text in formulas if name in labels]:
        texts += found
        formulas = [(name, text) for name, text in formulas if name not in labels]
        named = {name for name, _ in formulas}
        labels = {name for name in named if any(_has_word(text, name) for text in found)}
    return texts


def _has_word(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _labelled(file: RulesFile, part: FollowUp) -> Iterator[tuple[str, str]]:
    for name, formula in _formulas(file, part):
        if isinstance(formula, str):
            yield fold(name), fold(formula)


def _formulas(file: RulesFile, part: FollowUp) -> Iterator[tuple[str, Formula | None]]:
    yield "roll", part.roll
    yield "against", part.against
    yield "margin", "against"
    yield "margin", "roll"
    yield "face", "roll"
    yield from part.values.items()
    if isinstance(part, Move):
        for name, option in part.options.items():
            yield from ((name, worth) for worth in option.choices.values())
        yield "requires", part.requires
        for formula in (*part.costs.values(), *part.target_costs.values()):
            yield "requires", formula
        if part.target_costs:
            yield "requires", "target."
    for outcome in part.outcomes:
        yield from outcome.values.items()
        for effects in (outcome.loses, outcome.gains, outcome.sets):
            yield from _effects(effects)
        for effects in (outcome.target_loses, outcome.target_gains, outcome.target_sets):
            yield from _effects(effects)
    for name, table in file.tables.items():
        for row in table.values():
            cells = row.values() if isinstance(row, dict) else [row]
            yield from ((name, cell) for cell in cells)


def _effects(effects: dict[str, Formula]) -> Iterator[tuple[str, Formula]]:
    """A formula that names a pool reads the pool and not its effect, so the label is marked."""
    for name, formula in effects.items():
        yield _effect_label(name), formula


def _effect_label(name: str) -> str:
    return f"={name}"
