"""Which of a character's conditions count in a roll."""

from collections.abc import Iterable, Sequence

from rollbook.core.names import distinct, exactly, rejoined
from rollbook.core.records import Character
from rollbook.core.report import Term
from rollbook.core.traits import stats_named, trait_key, trait_meant, traits_meant


def conditions_on(sheet: Character, traits: Iterable[str], roll: str = "") -> list[Term]:
    """For a sum of these traits. `roll` is one of the sheet's `rolls`, if it is such a roll."""
    if not sheet.conditions:
        return []
    named = {trait_key(name, sheet.stats) for name in (*traits, roll)}
    return [
        # Beside a trait of the same name, it must be clear which is which.
        Term(f"{label} condition" if label in sheet.traits else label, condition.modifier)
        for label, condition in sheet.conditions.items()
        if condition.modifier
        and (
            not condition.on or any(trait_key(name, sheet.stats) in named for name in condition.on)
        )
    ]


def spelt_in_full(typed: Sequence[str], sheet: Character, asked: Sequence[str]) -> tuple[str, ...]:
    """The rolls and traits that a condition is on. The sheet may lack a stat, or one of `asked`."""

    def meant(name: str) -> str:
        if roll := exactly(name, sheet.rolls):
            return roll
        if traits_meant(name, sheet):
            return trait_meant(name, sheet)
        stats = stats_named(name, sheet.stats)
        return stats[0] if len(stats) == 1 else exactly(name, asked) or trait_meant(name, sheet)

    names = rejoined(typed, lambda run: exactly(run, sheet.traits) is not None)
    return tuple(distinct(map(meant, names)))
