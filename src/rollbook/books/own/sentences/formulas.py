"""A formula in words."""

from collections.abc import Mapping

from rollbook.books.own.formulas.dice import Dice
from rollbook.books.own.formulas.numbers import plain
from rollbook.books.own.formulas.readings import (
    Count,
    Each,
    Highest,
    Lowest,
    Matches,
    Natural,
    NthDie,
    Reading,
)
from rollbook.books.own.formulas.tables import Lookup
from rollbook.books.own.formulas.tree import (
    Call,
    Comparison,
    Constant,
    Full,
    If,
    IsWord,
    Logic,
    Named,
    Node,
    OnSheet,
    Product,
    Sum,
    Term,
    has_dice,
)
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import FollowUp, Formula
from rollbook.books.own.rules.mistakes import Place

_OPPOSING = "the opposing number"
_NAMED = {"roll": "the roll", "against": _OPPOSING, "margin": "the margin"}
_OF_A_PLAY = {"targets": "the number of targets", "nth": "the target's place among them"}
_TESTS = {
    "==": "{}",
    "!=": "not {}",
    "<": "less than {}",
    "<=": "at most {}",
    ">": "more than {}",
    ">=": "at least {}",
}
_CONTESTS = {
    "==": "ties with",
    "!=": "does not tie with",
    "<": "is under",
    "<=": "is at or under",
    ">": "beats",
    ">=": "meets or beats",
}
_PRODUCTS = {
    "*": "{} × {}",
    "/": "{} ÷ {}",
    "//": "{} ÷ {} (rounded down)",
    "%": "the remainder of {} ÷ {}",
}
_FUNCTIONS = {
    "abs": "{} without its sign",
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "round": "{} rounded to the nearest",
    "digit": "digit {1} from the right of {0}",
}
_READINGS: dict[type[Reading], str] = {
    Natural: "the dice alone of {}",
    Highest: "the highest die of {}",
    Lowest: "the lowest die of {}",
    Matches: "the number of matching dice in {}",
}
_KEEPING = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}


class Wording:
    """Words for the formulas of one set of rules, each found by its place in their file."""

    def __init__(self, rules: Rules) -> None:
        self.file = rules.file
        self._parsed = rules.parsed
        meanings = [each.meaning for parsed in rules.parsed.values() for each in parsed.mentions]
        self._table_names = {each.table: each.name for each in meanings if each.table}

    def amount(self, written: Formula, place: Place) -> str:
        if place not in self._parsed:
            return str(written)
        return self._number(self._parsed[place].formula)

    def part(self, written: Formula, place: Place) -> str:
        """An amount that other words follow, and so may need brackets."""
        if place not in self._parsed:
            return str(written)
        return self._part(self._parsed[place].formula)

    def test(self, written: Formula, place: Place) -> str:
        if place not in self._parsed:
            return f"{written} is not 0"
        words = self._test(self._parsed[place].formula)
        return words.replace(_OPPOSING, self._opposing(place))

    def _opposing(self, place: Place) -> str:
        """What the move at this place is against, if that can be said in a few words."""
        rolls: dict[str, Mapping[str, FollowUp]] = {
            "moves": self.file.moves,
            "follow_ups": self.file.follow_ups,
        }
        if place[0] not in rolls:
            return _OPPOSING
        parsed = self._parsed.get((*place[:2], "against"))
        if parsed is None:
            return str(rolls[str(place[0])][str(place[1])].against)
        if has_dice(parsed.formula):
            return "the other roll"
        return self._number(parsed.formula) if isinstance(parsed.formula, OnSheet) else _OPPOSING

    def _number(self, node: Node) -> str:
        match node:
            case Constant(number):
                return str(plain(number))
            case OnSheet():
                return _on_sheet(node)
            case Named(name):
                return _NAMED.get(name, name)
            case Dice():
                return self._dice(node)
        return self._compound(node)

    def _compound(self, node: Node) -> str:
        match node:
            case Sum(terms):
                return self._sum(terms)
            case Product(operator, left, right):
                return _PRODUCTS[operator].format(self._part(left), self._part(right))
            case If(test, then, otherwise):
                return f"{self._part(then)} if {self._test(test)}, or else {self._part(otherwise)}"
            case Call():
                return self._call(node)
            case Lookup(table, keys):
                looked_up = " and ".join(map(self._part, keys))
                return f"the {self._table_names[table]} for {looked_up}"
            case Reading():
                return self._reading(node)
        return f"1 if {self._test(node)}"

    def _part(self, node: Node) -> str:
        words = self._number(node)
        is_one_thing = isinstance(node, Constant | OnSheet | Named | NthDie) or " " not in words
        return words if is_one_thing else f"({words})"

    def _sum(self, terms: tuple[Term, ...]) -> str:
        words = ""
        for each in terms:
            formula = each.formula
            is_tight = isinstance(formula, Product) and formula.operator != "%"
            term = self._number(formula) if is_tight else self._part(formula)
            if not words:
                words = term if each.sign == 1 else f"−{term}"
            else:
                words += f" + {term}" if each.sign == 1 else f" − {term}"
        return words

    def _dice(self, dice: Dice) -> str:
        sides = "F" if dice.fate else self._bracketed(dice.sides)
        if dice.count == Constant(1):
            words = f"d{sides}"
        elif isinstance(dice.count, Constant):
            words = f"{self._number(dice.count)}d{sides}"
        else:
            words = f"as many d{sides} as {self._part(dice.count)}"
        if dice.explodes_from is not None:
            words += f", exploding from {self._part(dice.explodes_from)} up"
        elif dice.explodes:
            words += ", exploding"
        if dice.some is not None:
            words += f", {_KEEPING[dice.rule]} {self._part(dice.some)}"
        if dice.target is not None:
            passing = _TESTS[dice.compare].format(self._part(dice.target))
            words += f", counting the dice that show {passing}"
        return words

    def _bracketed(self, node: Node) -> str:
        words = self._number(node)
        return words if isinstance(node, Constant) else f"({words})"

    def _call(self, call: Call) -> str:
        match call.function, call.arguments:
            case "max", (Constant() as bound, amount) | (amount, Constant() as bound):
                return f"{self._number(amount)}, but at least {self._number(bound)}"
            case "min", (Constant() as bound, amount) | (amount, Constant() as bound):
                return f"{self._number(amount)}, but at most {self._number(bound)}"
        parts = [self._part(each) for each in call.arguments]
        if call.function in _FUNCTIONS:
            return _FUNCTIONS[call.function].format(*parts)
        which = "highest" if call.function == "max" else "lowest"
        return f"the {which} of {' and '.join(parts)}"

    def _reading(self, reading: Reading) -> str:
        subject = self._part(reading.subject)
        match reading:
            case NthDie(Named("roll"), 1):
                return "the first die"
            case NthDie(_, place):
                return f"die {place} of {subject}"
            case Count(_, test, target):
                passing = _TESTS[test].format(self._part(target))
                return f"the number of dice in {subject} that show {passing}"
            case Each(_, table):
                return f"the {self._table_names[table]} for each die of {subject}, added up"
        return _READINGS[type(reading)].format(subject)

    def _test(self, node: Node) -> str:
        match node:
            case IsWord(choice, word):
                return f"{_on_sheet(choice)} is {word}"
            case Logic("not", (IsWord(choice, word),)):
                return f"{_on_sheet(choice)} is not {word}"
            case OnSheet("self"):
                return "you are the target"
            case Logic("not", (OnSheet("self"),)):
                return "the target is someone else"
            case Logic("not", (test,)):
                return f"it is not so that {self._clause(test)}"
            case Logic(word, tests):
                return f" {word} ".join(map(self._clause, tests))
            case Comparison():
                return self._comparison(node)
            case OnSheet(name, of_target) if name in self.file.conditions:
                return f"the target is {name}" if of_target else f"you are {name}"
        return f"{self._number(node)} is not 0"

    def _clause(self, test: Node) -> str:
        words = self._test(test)
        is_several = isinstance(test, Logic) and test.word != "not"
        return f"({words})" if is_several else words

    def _comparison(self, comparison: Comparison) -> str:
        match comparison.first, comparison.tests:
            case Named("margin"), ((test, Constant(0)),):
                return f"the roll {_CONTESTS[test]} {_OPPOSING}"
            case Named("margin"), ((">=", Constant(gap)),) if gap > 0:
                return f"the roll beats {_OPPOSING} by {plain(gap)} or more"
            case Named("margin"), (("<=", Sum((Term(-1, Constant(gap)),))),):
                return f"the roll falls short of {_OPPOSING} by {plain(gap)} or more"
            case Product("%", number, Constant(2)), (("==", Constant(0 | 1 as left)),):
                return f"{self._part(number)} is {'odd' if left else 'even'}"
            case low, (("<=", middle), ("<=", high)):
                return f"{self._part(middle)} is from {self._part(low)} to {self._part(high)}"
        clauses = []
        left_side = comparison.first
        for test, right_side in comparison.tests:
            compared = _TESTS[test].format(self._side(right_side))
            clauses.append(f"{self._side(left_side)} is {compared}")
            left_side = right_side
        return " and ".join(clauses)

    def _side(self, node: Node) -> str:
        is_unmistakable = isinstance(node, Sum | Product | Reading)
        return self._number(node) if is_unmistakable else self._part(node)


def _on_sheet(node: OnSheet) -> str:
    name = f"full {node.name}" if isinstance(node, Full) else node.name
    if name in _OF_A_PLAY:
        return _OF_A_PLAY[name]
    return f"the target's {name}" if node.of_target else name
