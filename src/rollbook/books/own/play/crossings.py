"""Which of a move's numbers are worked out from the other side's sheet.

A roll shows its parts to those who may see its roller's sheet. One that also reads someone else's
must be kept back if that sheet is hidden. The formulas' text is searched, so any doubt hides.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from rollbook.books.own.formulas.text import TARGET, key_of
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import FollowUp, Formula, Move, RulesFile
from rollbook.books.own.rules.modifiers import MODIFIER

_TARGET = "target."


@lru_cache(maxsize=256)
def crosses(rules: Rules, kind: str, title: str, label: str) -> bool:
    """Whether what has this label, in a move or a follow-up, tells of the other side's sheet.

    `label` is "roll", "against", "requires", or the name of a value or of what an effect changes.
    """
    file = rules.file
    part = file.moves[title] if kind == "move" else file.follow_ups[title]
    if label == "against":
        return _against_reads_actor(file, part)
    return _reads_target(part, label) or _reads_target(part, _effect_label(label))


def _reads_target(part: FollowUp, label: str) -> bool:
    return any(_TARGET in text for text in _texts_behind(part, label))


def _against_reads_actor(file: RulesFile, part: FollowUp) -> bool:
    names = [*file.stats, *file.choices, *file.pools, *file.conditions, *file.values, MODIFIER]
    longest_first = sorted(map(key_of, names), key=len, reverse=True)
    for text in _texts_behind(part, "against"):
        for name in longest_first:
            text = text.replace(_TARGET + name, "")
            if _has_word(text, name):
                return True
    return False


def _texts_behind(part: FollowUp, label: str) -> list[str]:
    """The formulas for a label, and those of the values that they name. A table names nothing."""
    formulas = list(_labelled(part))
    labels = {key_of(label)}
    texts: list[str] = []
    while found := [text for name, text in formulas if name in labels]:
        texts += found
        formulas = [(name, text) for name, text in formulas if name not in labels]
        named = {name for name, _ in formulas}
        labels = {name for name in named if any(_has_word(text, name) for text in found)}
    return texts


def _has_word(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _labelled(part: FollowUp) -> Iterator[tuple[str, str]]:
    """Each formula is spelt as the parser reads it, with one way of naming the target."""
    for name, formula in _formulas(part):
        if isinstance(formula, str):
            yield key_of(name), re.sub(TARGET, _TARGET, key_of(formula))


def _formulas(part: FollowUp) -> Iterator[tuple[str, Formula | None]]:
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
            yield "requires", _TARGET
    for outcome in part.outcomes:
        yield from outcome.values.items()
        for effects in (outcome.loses, outcome.gains, outcome.sets):
            yield from _effects(effects)
        for effects in (outcome.target_loses, outcome.target_gains, outcome.target_sets):
            yield from _effects(effects)


def _effects(effects: dict[str, Formula]) -> Iterator[tuple[str, Formula]]:
    """A formula that names a pool reads the pool and not its effect, so the label is marked."""
    for name, formula in effects.items():
        yield _effect_label(name), formula


def _effect_label(name: str) -> str:
    return f"={name}"
