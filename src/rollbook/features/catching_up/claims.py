"""The numbers that a member writes after traits in a sum, which the sheet must not add again."""

import re
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from rollbook.core.names import MINUS_SIGNS, exactly
from rollbook.core.records import Character
from rollbook.core.traits import traits_meant
from rollbook.features.catching_up.model import Difference

_SIGN = re.compile(rf"((?<!\()\+|(?<=[\d) ])[{re.escape(MINUS_SIGNS)}])")
_CLAIM = re.compile(r"(.*[^\s(])(?: (\d{1,4})| ?\(([-+]?\d{1,4})\))")
_NUMBER = re.compile(r" ?(\d{1,4})(?![\dd])(.*)")


class Unclaimed(NamedTuple):
    text: str
    differs: list[Difference]
    is_a_guess: bool  # something was left out that may have been meant to count


class _Term(Struct):
    sign: str
    text: str
    trait: str = ""
    claimed: int | None = None

    @property
    def number(self) -> int | None:
        """Its value, if it is a plain number. Words such as "at easy" may follow that."""
        found = _NUMBER.fullmatch(self.text)
        if found is None or self.trait:
            return None
        return int(found[1]) if self.sign in ("", "+") else -int(found[1])

    def leave_out(self) -> None:
        found = _NUMBER.fullmatch(self.text)
        self.text = found[2] if found else ""
        self.sign = ""


def without_claims(text: str, sheet: Character) -> Unclaimed:
    pieces = ["", *_SIGN.split(text)]
    terms = [
        _term(sign, piece, sheet) for sign, piece in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    is_a_guess = _take_signed_claims(terms, sheet)
    differs = []
    seen = set()
    for term in terms:
        if not term.trait:
            continue
        if term.claimed is not None and term.claimed != sheet.traits[term.trait]:
            differs.append(
                Difference(sheet.name, term.trait, term.claimed, sheet.traits[term.trait])
            )
        if term.trait in seen and term.sign == "+":
            term.leave_out()
            is_a_guess = True
        seen.add(term.trait)
    rest = "".join(term.sign + term.text for term in terms)
    return Unclaimed(" ".join(rest.split()), differs, is_a_guess)


def _term(sign: str, piece: str, sheet: Character) -> _Term:
    name = piece.strip()
    claim = None if exactly(name, sheet.traits) else _CLAIM.fullmatch(name)
    if claim:
        name = claim[1]
    elif not traits_meant(name, sheet):
        # In some books the difficulty follows the last trait.
        name = re.split(r" (?:at|vs|against) ", name)[0]
    traits = traits_meant(name, sheet)
    if len(traits) != 1:
        return _Term(sign, piece)
    if claim is None:
        return _Term(sign, piece, traits[0])
    return _Term(sign, piece.replace(claim[0], name), traits[0], int(claim[2] or claim[3]))


def _take_signed_claims(terms: list[_Term], sheet: Character) -> bool:
    """Take out each modifier that seems to be a trait's own number. Say if that is a guess.

    It is certain only if there are several traits, and each is followed by the sheet's number.
    """
    traits = [term for term in terms if term.trait]
    total = sum(sheet.traits[term.trait] for term in traits)
    pairs = [
        (term, following)
        for term, following in pairwise(terms)
        if term.trait and term.claimed is None and following.number is not None
    ]
    agreeing = [pair for pair in pairs if pair[1].number == sheet.traits[pair[0].trait]]
    each_has_one = len(pairs) == len(traits) > 1
    claims = pairs if each_has_one else agreeing
    for term, following in claims:
        term.claimed = following.number
        following.leave_out()
    if claims:
        return not (each_has_one and len(agreeing) == len(pairs))
    totals = [following for _, following in pairs if following.number == total]
    for following in totals:
        following.leave_out()
    return bool(totals)
