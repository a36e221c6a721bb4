"""The formulas of one set of rules in words, each found by its place in their file."""

from msgspec.structs import replace

from rollbook.books.own.formulas.numbers import exact
from rollbook.books.own.formulas.tree import Constant, If, Modifier, Node, OnSheet, Sum, has_dice
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import Formula
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.sentences.amounts import OPPOSING, OTHER_ROLL, Amounts
from rollbook.books.own.sentences.clauses import Clauses


class Wording:
    def __init__(self, rules: Rules) -> None:
        self.file = rules.file
        self.parsed = rules.parsed
        meanings = [each.meaning for parsed in rules.parsed.values() for each in parsed.mentions]
        table_names = {each.table: each.name for each in meanings if each.table}
        self._amounts = Amounts(table_names, self._clause)

    def node(self, written: Formula, place: Place) -> Node:
        if isinstance(written, str):
            return self.parsed[place].formula
        return Constant(exact(written))

    def amount(self, written: Formula, place: Place) -> str:
        return self.at(place).number(self.node(written, place))

    def part(self, written: Formula, place: Place) -> str:
        """An amount that other words follow, and so may need brackets."""
        return self.at(place).part(self.node(written, place))

    def test(self, written: Formula, place: Place) -> str:
        return self.clause(self.node(written, place), place)

    def clause(self, test: Node, place: Place) -> str:
        return self._clause(self.at(place), test)

    def _clause(self, amounts: Amounts, test: Node) -> str:
        return Clauses(amounts, self.file.conditions).test(test)

    def at(self, place: Place) -> Amounts:
        """The words for numbers at this place. A fight's are said of every fighter, not of you."""
        if place[0] == "fight":
            return replace(self._amounts, own="")
        return replace(self._amounts, opposing=self._opposing(place))

    def _opposing(self, place: Place) -> str:
        """What the move at this place is against, if that can be said in a few words."""
        if place[0] not in ("moves", "follow_ups"):
            return OPPOSING
        rolls = self.file.moves if place[0] == "moves" else self.file.follow_ups
        written = rolls[str(place[1])].against
        if written is None:
            return OPPOSING
        against = self.node(written, (*place[:2], "against"))
        if isinstance(against, Constant | OnSheet) or _is_a_modified_stat(against):
            return self._amounts.part(against)
        is_rolled = has_dice(against) and not isinstance(against, If)
        return OTHER_ROLL if is_rolled else OPPOSING


def _is_a_modified_stat(formula: Node) -> bool:
    if not isinstance(formula, Sum) or len(formula.terms) != 2:
        return False
    parts = formula.parts()
    is_modified = any(isinstance(part, Modifier) for part in parts)
    return is_modified and all(isinstance(part, OnSheet) for part in parts)
