"""Sums such as `dex + aim - 2`, read against a character's traits.

A sum stays text until there is a sheet: only the sheet can tell `Jury-Rig` from `wits-fear`.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from rollbook.core.conditions import conditions_on
from rollbook.core.names import LONGEST_NAME, MINUS_SIGNS, exactly, fitting
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.report import Term
from rollbook.core.traits import stats_named, trait_meant, traits_meant

_SIGN = re.compile(f"([+{re.escape(MINUS_SIGNS)}])")


class Addend(Struct, frozen=True):
    """One trait or bare number of a sum. The sign is 1 or -1."""

    sign: int
    trait: str | None
    size: int


class Sum(Struct, frozen=True):
    """A sum as it reads on one character's sheet."""

    addends: tuple[Addend, ...]
    conditions: tuple[Term, ...] = ()  # those of the sheet that count when it is rolled

    @property
    def value(self) -> int:
        return sum(addend.sign * addend.size for addend in self.addends)

    @property
    def traits(self) -> list[str]:
        return [addend.trait for addend in self.addends if addend.trait is not None]

    @property
    def terms(self) -> list[Term]:
        """All that it adds to a roll, conditions included."""
        own = (Term(addend.trait or "", addend.sign * addend.size) for addend in self.addends)
        return [*own, *self.conditions]

    def within(self, sheet: Character) -> "Sum":
        """Return the sum without the traits that the sheet lacks, so that it can be read again."""
        kept = tuple(each for each in self.addends if each.trait in (None, *sheet.traits))
        return Sum(kept or (Addend(1, None, 0),))

    def same_as(self, other: "Sum") -> bool:
        """Whether the two sums differ only in their order."""
        return self.value == other.value and sorted(self.traits) == sorted(other.traits)

    def __str__(self) -> str:
        parts = []
        for addend in self.addends:
            sign = "+" if addend.sign > 0 else "-"
            parts.append(f"{sign} {addend.trait or addend.size}")
        return " ".join(parts).removeprefix("+ ")


def read_sum(
    text: str, sheet: Character, implied: str = "", *, roll: str = "", lenient: bool = False
) -> Sum:
    """Read a sum against a sheet.

    `implied` is a stat that counts as 0 for those who lack it. If `lenient`, any trait does.
    `roll` is one of the sheet's `rolls`, and brings in the conditions that are on it.
    """
    pieces = _SIGN.split(text)  # operand, sign, operand, ...; blank between two signs
    if not pieces[-1].strip():
        raise Refusal("malformed", f'The sum "{text}" stops short. End it on a trait or a number.')
    addends = []
    sign = 1
    at = 0
    while at < len(pieces):
        piece = pieces[at].strip()
        is_a_sign = at % 2 == 1
        if is_a_sign and piece != "+":
            sign = -sign
        elif not is_a_sign and piece:
            operand = _operand(pieces, at, sheet.traits)
            addends.append(_addend(sign, operand.text, sheet, implied, lenient))
            sign = 1
            at = operand.end
        at += 1
    named = (addend.trait for addend in addends if addend.trait)
    return Sum(tuple(addends), tuple(conditions_on(sheet, named, roll)))


def _addend(sign: int, name: str, sheet: Character, implied: str, lenient: bool) -> Addend:
    if name.isdecimal():
        return Addend(sign, None, int(name))
    if not traits_meant(name, sheet):
        if stats_named(name, [implied]):
            return Addend(sign, implied, 0)
        if lenient:
            return Addend(sign, name, 0)
        if " " in name:
            raise Refusal(
                "unknown",
                f'{sheet.name} has no trait "{name}". A sum is joined with + or -, and a '
                "character's name with spaces takes quotes.",
            )
    trait = trait_meant(name, sheet)
    return Addend(sign, trait, sheet.traits[trait])


class _Run(NamedTuple):
    """Pieces of a sum that are joined by hyphens, and so may be one trait's name."""

    text: str
    end: int  # the index of its last piece


def _operand(pieces: list[str], start: int, traits: Mapping[str, int]) -> _Run:
    """Return the longest run from `start` that names a trait, or else the first piece alone."""
    runs = _runs_from(pieces, start)
    if len(runs) == 1:
        return runs[0]
    for run in reversed(runs):
        if exactly(run.text, traits):
            return run
    longer = None
    for run in reversed(runs):
        if found := fitting(run.text, traits):
            if longer and _is_another_model(longer.text, run.text, found):
                return longer
            return run
        longer = run
    return runs[0]


def _runs_from(pieces: list[str], start: int) -> list[_Run]:
    """Return the runs that begin at this piece, the shortest first."""
    runs: list[_Run] = []
    for end in range(start, len(pieces), 2):
        text = "".join(pieces[start : end + 1]).strip()
        cannot_be_a_name = "+" in text or len(text) > LONGEST_NAME
        if runs and cannot_be_a_name:
            break
        if pieces[end].strip():
            runs.append(_Run(text, end))
    return runs


def _is_another_model(typed: str, stem: str, traits: list[str]) -> bool:
    """Beside the trait DL-18, `DL-44` is another model, and not that trait less 44."""
    has_numbered_trait = any(re.search(r"\d", name[len(stem) :]) for name in traits)
    goes_on_with_a_number = re.match(r"\S\d", typed[len(stem) :]) is not None
    return has_numbered_trait and goes_on_with_a_number
