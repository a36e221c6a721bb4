"""Sums such as `dex + shoot - 2`, read against a character's traits.

A sum stays text until there is a sheet: only the sheet can tell `Shii-Cho` from `str-ataru`.
"""

import re
from collections.abc import Mapping

from msgspec import Struct

from rollbook.core.names import LONGEST_NAME, MINUS_SIGNS, exactly, fitting, pick
from rollbook.core.refusal import Refusal
from rollbook.core.report import Term

_SIGN = re.compile(f"([+{re.escape(MINUS_SIGNS)}])")


class Addend(Struct, frozen=True):
    sign: int
    trait: str | None
    size: int


class Sum(Struct, frozen=True):
    addends: tuple[Addend, ...]

    @property
    def value(self) -> int:
        return sum(addend.sign * addend.size for addend in self.addends)

    @property
    def traits(self) -> list[str]:
        return [addend.trait for addend in self.addends if addend.trait is not None]

    @property
    def terms(self) -> list[Term]:
        return [Term(addend.trait or "", addend.sign * addend.size) for addend in self.addends]

    def same_as(self, other: "Sum") -> bool:
        """Equal but for order."""
        return self.value == other.value and sorted(self.traits) == sorted(other.traits)

    def __str__(self) -> str:
        text = " ".join(
            f"{'+' if addend.sign > 0 else '-'} {addend.trait or addend.size}"
            for addend in self.addends
        )
        return text.removeprefix("+ ")


def read_sum(text: str, traits: Mapping[str, int], owner: str, implied: str = "") -> Sum:
    """`implied` is a trait that counts as 0 for those who lack it."""
    pieces = _SIGN.split(text)  # operand, sign, operand, ...; blank between two signs
    if not pieces[-1].strip():
        raise Refusal("malformed", f'The sum "{text}" stops short. End it on a trait or a number.')
    addends = []
    sign, at = 1, 0
    while at < len(pieces):
        piece = pieces[at].strip()
        if at % 2:
            sign *= 1 if piece == "+" else -1
        elif piece:
            name, at = _operand(pieces, at, traits)
            addends.append(_addend(sign, name, traits, owner, implied))
            sign = 1
        at += 1
    return Sum(tuple(addends))


def _addend(sign: int, name: str, traits: Mapping[str, int], owner: str, implied: str) -> Addend:
    if name.isdecimal():
        return Addend(sign, None, int(name))
    if not fitting(name, traits):
        if len(name) >= 3 and fitting(name, [implied]):
            return Addend(sign, implied, 0)
        if " " in name:
            raise Refusal(
                "unknown",
                f'{owner} has no trait "{name}". A sum is joined with + or -, an option is '
                "key=value, and a character's name with spaces takes quotes.",
            )
    trait = pick(name, traits, f"{owner} has no trait")
    return Addend(sign, trait, traits[trait])


def _operand(pieces: list[str], start: int, traits: Mapping[str, int]) -> tuple[str, int]:
    """The longest run of hyphenated pieces that names a trait, and the index of its last piece."""
    runs: list[tuple[str, int]] = []
    for end in range(start, len(pieces), 2):
        run = "".join(pieces[start : end + 1]).strip()
        if runs and ("+" in run or len(run) > LONGEST_NAME):
            break
        if pieces[end].strip():
            runs.append((run, end))
    if len(runs) > 1:
        for names_a_trait in (exactly, fitting):
            for run, end in reversed(runs):
                if names_a_trait(run, traits):
                    return run, end
    return runs[0]
