"""Which of a character's conditions count in a roll."""

from collections.abc import Iterable, Sequence

from rollbook.core.names import distinct, exactly, rejoined
from rollbook.core.records import Character
from rollbook.core.report import Term
from rollbook.core.traits import stats_named, trait_key, trait_meant, traits_meant


def conditions_on(sheet: Character, traits: Iterable[str], roll: str = "") -> list[Term]:
    """Return a term for each condition that counts in a roll of these traits.

    `roll` is one of the sheet's `rolls`, if it is such a roll.
    """
    if not sheet.conditions:
        return []
    rolled = {trait_key(name, sheet.stats) for name in (*traits, roll)}
    terms = []
    for label, condition in sheet.conditions.items():
        limited_to = {trait_key(name, sheet.stats) for name in condition.on}
        applies = not limited_to or not limited_to.isdisjoint(rolled)
        if applies and condition.modifier:
            # Beside a trait of the same name, it must be clear which is which.
            shown = f"{label} condition" if label in sheet.traits else label
            terms.append(Term(shown, condition.modifier))
    return terms


def spelt_in_full(typed: Sequence[str], sheet: Character, asked: Sequence[str]) -> tuple[str, ...]:
    """Return the full names of the rolls and traits that a condition is on.

    A stat, or a trait in `asked`, is accepted even if the sheet lacks it.
    """
    names = rejoined(typed, lambda run: exactly(run, sheet.traits) is not None)
    return tuple(distinct(_full_name(name, sheet, asked) for name in names))


def _full_name(name: str, sheet: Character, asked: Sequence[str]) -> str:
    if roll := exactly(name, sheet.rolls):
        return roll
    if traits_meant(name, sheet):
        return trait_meant(name, sheet)
    stats = stats_named(name, sheet.stats)
    if len(stats) == 1:
        return stats[0]
    if asked_trait := exactly(name, asked):
        return asked_trait
    return trait_meant(name, sheet)  # This refuses the name, with the best advice.
