"""A formula's number in words, as said to the player who makes the move."""

from collections.abc import Callable, Mapping

from msgspec import Struct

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
from rollbook.books.own.formulas.tables import Lookup, Table
from rollbook.books.own.formulas.tree import (
    Call,
    Constant,
    Full,
    If,
    Modifier,
    Named,
    Node,
    OnSheet,
    Product,
    Sum,
    Term,
)

OPPOSING = "the opposing number"
OTHER_ROLL = "the other roll"
MARGIN = "the margin"
COMPARED = {
    "==": "{}",
    "!=": "not {}",
    "<": "less than {}",
    "<=": "at most {}",
    ">": "more than {}",
    ">=": "at least {}",
}
_OF_A_PLAY = {"targets": "the number of targets", "nth": "the target's place in the list"}
_PRODUCTS = {
    "*": "{} × {}",
    "/": "{} ÷ {}",
    "//": "{} ÷ {} (rounded down)",
    "%": "the remainder of {} ÷ {}",
}
_FUNCTIONS = {
    "abs": "{} without its sign",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "round": "{}, rounded to the nearest",
    "digit": "digit {1} from the right of {0}",
}
_DIGITS = {Constant(1): "last", Constant(2): "tens", Constant(3): "hundreds"}
_ORDINALS = {1: "first", 2: "second", 3: "third"}
_READINGS: dict[type[Reading], str] = {
    Natural: "what the dice of {} show",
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


class Amounts(Struct, frozen=True):
    table_names: Mapping[Table, str]
    clause: Callable[["Amounts", Node], str]  # words for a test that is part of an amount
    opposing: str = OPPOSING  # what the roll is against
    own: str = "your "  # what comes before a name on the actor's sheet

    def number(self, node: Node) -> str:
        match node:
            case Constant(number):
                return str(plain(number))
            case OnSheet():
                return self._on_sheet(node)
            case Named(name):
                known = {"roll": "the roll", "against": self.opposing, "margin": MARGIN}
                return known.get(name, f"“{name}”")
            case Dice():
                return self._dice(node)
        return self._compound(node)

    def _compound(self, node: Node) -> str:
        match node:
            case Sum(terms):
                return self._sum(terms)
            case Product(operator, left, right):
                return _PRODUCTS[operator].format(self.part(left), self.part(right))
            case If():
                return self._either(node)
            case Call():
                return self._call(node)
            case Lookup():
                return self._lookup(node)
            case Reading():
                return self._reading(node)
        return f"1 if {self.clause(self, node)}"

    def part(self, node: Node) -> str:
        """A number among others, in brackets if it could run into them."""
        words = self.number(node)
        match node:
            case Constant() | OnSheet() | Named() | NthDie(Named()) | Natural(Named()):
                return words
            case Call("digit", (Named(), Constant())):
                return words
        return f"({words})" if " " in words else words

    def _measure(self, node: Node) -> str:
        """A number that follows "as many as"."""
        if isinstance(node, Lookup):
            return self.number(node).removeprefix("what ")
        return self.part(node)

    def _on_sheet(self, node: OnSheet) -> str:
        if node.name in _OF_A_PLAY:
            return _OF_A_PLAY[node.name]
        name = f"full {node.name}" if isinstance(node, Full) else node.name
        if isinstance(node, Modifier):
            name = "bonuses and penalties"
        return f"the target's {name}" if node.of_target else self.own + name

    def _sum(self, terms: tuple[Term, ...]) -> str:
        if len(terms) == 1 and terms[0].formula == Named("margin"):
            return "how far the roll falls short"
        words = ""
        for each in terms:
            formula = each.formula
            is_tight = isinstance(formula, Product) and formula.operator != "%"
            term = self.number(formula) if is_tight else self.part(formula)
            if not words:
                words = term if each.sign == 1 else f"−{term}"
            else:
                words += f" + {term}" if each.sign == 1 else f" − {term}"
        return words

    def _either(self, node: If) -> str:
        then = self.part(node.then) if isinstance(node.then, If) else self.number(node.then)
        otherwise = self.number(node.otherwise)
        return f"{then} if {self.clause(self, node.test)}, and otherwise {otherwise}"

    def _lookup(self, lookup: Lookup) -> str:
        sides = [key.of_target for key in lookup.keys if isinstance(key, OnSheet)]
        joint = " against " if len(set(sides)) == 2 else " and "
        keys = joint.join(map(self.part, lookup.keys))
        return f"what the {self.table_names[lookup.table]} table gives for {keys}"

    def _dice(self, dice: Dice) -> str:
        words = self._count_and_size(dice)
        if dice.explodes_from is not None:
            lowest = self.part(dice.explodes_from)
            words += f", adding a die for each that shows {lowest} or more"
        elif dice.explodes:
            words += ", adding a die for each top face"
        if dice.some is not None:
            words += f", {_KEEPING[dice.rule]} {self.part(dice.some)}"
        if dice.target is not None:
            passing = COMPARED[dice.compare].format(self.part(dice.target))
            words += f", counting the dice that show {passing}"
        return words

    def _count_and_size(self, dice: Dice) -> str:
        count = self._measure(dice.count)
        is_one = dice.count == Constant(1)
        is_fixed = isinstance(dice.count, Constant)
        if dice.fate or isinstance(dice.sides, Constant):
            die = "dF" if dice.fate else f"d{self.number(dice.sides)}"
            if is_one:
                return die
            return count + die if is_fixed else f"as many {die} as {count}"
        sides = f"with as many sides as {self._measure(dice.sides)}"
        if is_one:
            return f"a die {sides}"
        return f"{count} dice {sides}" if is_fixed else f"as many dice as {count}, each {sides}"

    def _call(self, call: Call) -> str:
        match call.function, call.arguments:
            case "max", (Constant() as bound, amount) | (amount, Constant() as bound):
                return f"{self.number(amount)}, but at least {self.number(bound)}"
            case "min", (Constant() as bound, amount) | (amount, Constant() as bound):
                return f"{self.number(amount)}, but at most {self.number(bound)}"
            case "digit", (number, Constant() as place) if place in _DIGITS:
                return f"the {_DIGITS[place]} digit of {self.part(number)}"
            case "floor" | "ceil" | "round", (Sum() | Product() as number,):
                return _FUNCTIONS[call.function].format(self.number(number))
        parts = [self.part(each) for each in call.arguments]
        if call.function in _FUNCTIONS:
            return _FUNCTIONS[call.function].format(*parts)
        which = "high" if call.function == "max" else "low"
        ending = "er" if len(parts) == 2 else "est"
        return f"the {which}{ending} of {' and '.join(parts)}"

    def _reading(self, reading: Reading) -> str:
        subject = self.part(reading.subject)
        match reading:
            case NthDie(Named("roll"), place) if place in _ORDINALS:
                return f"the {_ORDINALS[place]} die"
            case NthDie(Named("against"), place) if place in _ORDINALS:
                return f"the target's {_ORDINALS[place]} die"
            case NthDie(_, place):
                return f"die {place} of {subject}"
            case Natural(Named("roll")):
                return "your natural roll"
            case Natural(Named("against")):
                return "the target's natural roll"
            case Count(_, test, target):
                dice = "dice" if reading.subject == Named("roll") else f"dice in {subject}"
                return f"the number of {dice} that show {COMPARED[test].format(self.part(target))}"
            case Each(_, table):
                dice = self.number(reading.subject)
                return f"{dice}, with each die worth what the {self.table_names[table]} table gives"
        return _READINGS[type(reading)].format(subject)
