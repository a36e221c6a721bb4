"""Reading each formula of a file in its place, and noting what is wrong with it."""

from rollbook.books.own.formulas.numbers import exact
from rollbook.books.own.formulas.parser import Parsed, parse
from rollbook.books.own.formulas.text import BadFormula, PastLimit
from rollbook.books.own.formulas.tree import Constant, Node, has_dice, walk
from rollbook.books.own.formulas.vocabulary import Vocabulary
from rollbook.books.own.rules.file import Formula, RulesFile
from rollbook.books.own.rules.limits import DEEPEST_FORMULA, MOST_PARTS
from rollbook.books.own.rules.mistakes import MistakeKind, Mistakes, Place

TOO_DEEP = f"A formula, with the values that it uses, goes at most {DEEPEST_FORMULA} steps deep."
_STAND_IN = Constant(0)


def depth_of(formula: Node) -> int:
    depth = 0
    level = [formula]
    while level:
        depth += 1
        level = [part for node in level for part in node.parts()]
    return depth


class Reader:
    def __init__(self, file: RulesFile) -> None:
        self.file = file
        self.mistakes = Mistakes()
        self.parsed: dict[Place, Parsed] = {}
        self.unread: set[Place] = set()
        self._parts = 0

    def formula(self, written: Formula, place: Place, vocabulary: Vocabulary) -> Node:
        """The formula, or a stand-in if it has a mistake, so that the rest can be checked."""
        if not isinstance(written, str):
            return Constant(exact(written))
        try:
            parsed = parse(written, vocabulary)
        except BadFormula as fault:
            kind: MistakeKind = "limit" if isinstance(fault, PastLimit) else "malformed"
            self.mistakes.add(place, str(fault), kind)
            self.unread.add(place)
            return _STAND_IN
        self.parsed[place] = parsed
        self._parts += sum(1 for _ in walk(parsed.formula))
        if self._parts > MOST_PARTS:
            cause = f"A file's formulas have at most {MOST_PARTS:,} parts in all."
            self.mistakes.add(place, cause, "limit")
            self.mistakes.refuse_any()
        if depth_of(parsed.formula) > DEEPEST_FORMULA:
            self.mistakes.add(place, TOO_DEEP, "limit")
            return _STAND_IN
        return parsed.formula

    def optional(
        self, written: Formula | None, place: Place, vocabulary: Vocabulary
    ) -> Node | None:
        return None if written is None else self.formula(written, place, vocabulary)

    def without_dice(
        self, written: Formula | None, place: Place, vocabulary: Vocabulary, advice: str = ""
    ) -> Node | None:
        formula = self.optional(written, place, vocabulary)
        if has_dice(formula):
            self.mistakes.add(place, f"No dice are rolled here. {advice}".strip())
        return formula

    def text_at(self, place: Place) -> str:
        return self.parsed[place].text if place in self.parsed else ""

    def check_points(self, number: float, place: Place) -> None:
        """Check a number that a sheet or a roll is to hold."""
        if self.file.halves and number % 0.5:
            self.mistakes.add(place, "This should be a whole number, or end in .5.")
        elif not self.file.halves and number % 1:
            cause = (
                "This should be a whole number. For half points, put halves = true by the title."
            )
            self.mistakes.add(place, cause)
