"""Formulas that are put together from lists. One that could have been is shown that way again."""

import re
from typing import NamedTuple

from msgspec import Struct

from rollbook.books.own.rules.mistakes import Place
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.fields import Data, Names, as_formula, one_line
from rollbook.web.own_rules.typed import Typed

_A_TEST = re.compile(r"[<>=≤≥≠]|\b(and|or|not)\b|&&|\|\|", re.IGNORECASE)


class DiceAndStat(Struct, frozen=True):
    """A box for dice, a number or any formula, and a list of what can be added to that."""

    key: str

    def show(self, data: Data, names: Names) -> Typed:
        formula = one_line(data.get(self.key))
        dice, _, stat = formula.rpartition(" + ")
        if stat.removeprefix("target.") not in names or _joined(dice, stat) != formula:
            dice = formula
            stat = ""
        return Typed.of(**{self.key: dice, f"{self.key}_plus": stat})

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, self.key), self.key)
        formula = _joined(boxes.text(self.key), boxes.text(f"{self.key}_plus"))
        return {self.key: as_formula(formula)}


def _joined(dice: str, stat: str) -> str:
    if not dice or not stat:
        return dice or stat
    # A test would take the stat as part of its last number. Counting dice, as in 6d10>=7, does not.
    if _A_TEST.search(re.sub(r"(?<=\d)[<>]=\d+", "", dice)) and not _is_bracketed(dice):
        dice = f"({dice})"
    return f"{dice} + {stat}"


def _is_bracketed(formula: str) -> bool:
    return bool(re.fullmatch(r"\([^()]*\)", formula))


class Test(NamedTuple):
    words: str
    formula: str  # with {} where the box beside the list goes

    @property
    def has_box(self) -> bool:
        return "{}" in self.formula


ANY_FORMULA = "formula"
# The first that fits a formula is the one that shows it.
TESTS = {
    "meets": Test("the roll meets or beats “Against”", "roll >= against"),
    "beats": Test("the roll beats “Against”", "roll > against"),
    "ties": Test("the roll ties with “Against”", "roll == against"),
    "at-or-under": Test("the roll is at or under “Against”", "roll <= against"),
    "under": Test("the roll is under “Against”", "roll < against"),
    "at-least": Test("the roll is at least…", "roll >= {}"),
    "at-most": Test("the roll is at most…", "roll <= {}"),
    "exactly": Test("the roll is exactly…", "roll == {}"),
    "over-by": Test("the roll wins by at least…", "margin >= {}"),
    "short-by": Test("the roll loses by at least…", "margin <= -{}"),
    "face": Test("the first die shows…", "face == {}"),
    "face-at-least": Test("the first die shows at least…", "face >= {}"),
    "face-at-most": Test("the first die shows at most…", "face <= {}"),
    "natural": Test("the dice alone add up to…", "natural(roll) == {}"),
    "their-face": Test("the other side's first die shows…", "die(against, 1) == {}"),
    "their-face-at-least": Test("the other side's first die is at least…", "die(against, 1) >= {}"),
    "their-face-at-most": Test("the other side's first die is at most…", "die(against, 1) <= {}"),
    "their-natural": Test("the other side's dice alone add up to…", "natural(against) == {}"),
    "doubles": Test("the dice show doubles", "matches(roll) >= 2"),
    "odd": Test("the roll is odd", "roll % 2 == 1"),
    "even": Test("the roll is even", "roll % 2 == 0"),
    ANY_FORMULA: Test("this formula holds…", "{}"),
}


class When:
    """An outcome's test: one of `TESTS` in the list `test`, with its number in the box `when`."""

    def show(self, data: Data, names: Names) -> Typed:
        formula = one_line(data.get("when"))
        for key, test in TESTS.items():
            rest = formula.removeprefix(test.formula.removesuffix("{}"))
            is_one_test = key == ANY_FORMULA or not _A_TEST.search(rest)
            if formula and is_one_test and _filled(test, rest) == formula:
                return Typed.of(test=key, when=rest)
        return Typed()

    def read(self, boxes: Boxes, place: Place) -> Data:
        boxes.fills((*place, "when"), "when")
        test = TESTS.get(boxes.text("test"))
        if test is None:
            boxes.refuse("when", "Choose when this outcome happens.")
            return {}
        if test.has_box and not boxes.text("when"):
            boxes.refuse("when", f"Finish this in the box: {test.words}")
        return {"when": as_formula(_filled(test, boxes.text("when")))}


def _filled(test: Test, text: str) -> str:
    is_negated = test.formula.endswith("-{}")
    if is_negated and not re.fullmatch(r"[\w. ]+", text) and not _is_bracketed(text):
        text = f"({text})"
    return test.formula.format(text)
