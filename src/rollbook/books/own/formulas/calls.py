"""Making sense of a function or a table, once what is in its brackets has been read."""

from rollbook.books.own.formulas.dice import MOST_DICE
from rollbook.books.own.formulas.operations import FUNCTIONS
from rollbook.books.own.formulas.readings import (
    Count,
    Each,
    Highest,
    Lowest,
    Matches,
    Natural,
    NthDie,
)
from rollbook.books.own.formulas.tables import Lookup, Table
from rollbook.books.own.formulas.text import BadFormula
from rollbook.books.own.formulas.tree import (
    Call,
    Chosen,
    Comparison,
    Constant,
    If,
    Named,
    Node,
    has_dice,
    walk,
)

_PLAIN_READINGS = {"natural": Natural, "highest": Highest, "lowest": Lowest, "matches": Matches}
EXAMPLES = {
    **{name: function.example for name, function in FUNCTIONS.items()},
    **{name: f"{name}(roll)" for name in _PLAIN_READINGS},
    "if": "if(roll > 10, 2, 1)",
    "die": "die(roll, 2)",
    "count": "count(roll >= 5)",
    "each": "each(roll, TABLE)",
    "full": "full(HP)",
}


def misused(function: str) -> BadFormula:
    return BadFormula(f"{function} is written like this: {EXAMPLES[function]}.")


def call(function: str, arguments: tuple[Node, ...]) -> Node:
    match function, arguments:
        case "if", (test, then, otherwise):
            return If(test, then, otherwise)
        case "die", (subject, Constant(int(place))) if 1 <= place <= MOST_DICE:
            return NthDie(_dice_in(subject, function), place)
        case "count", (Comparison(subject, ((test, target),)),) if not has_dice(target):
            varies = any(isinstance(node, Named) for node in walk(target))
            return Count(_dice_in(subject, function), test, target, varies)
        case _, (subject,) if function in _PLAIN_READINGS:
            return _PLAIN_READINGS[function](_dice_in(subject, function))
    if function in FUNCTIONS and len(arguments) in FUNCTIONS[function].takes:
        return Call(function, arguments)
    raise misused(function)


def each(subject: Node, name: str, table: Table) -> Node:
    only_numbers = all(isinstance(cell, Constant) for cell in table.cells)
    if table.inner or table.words or not only_numbers:
        raise BadFormula(f"To look up each die, {name} needs one key, and only numbers in it.")
    return Each(_dice_in(subject, "each"), table)


def _dice_in(subject: Node, function: str) -> Node:
    if not isinstance(subject, Named) and not has_dice(subject):
        raise BadFormula(f"{function} reads dice, as in {EXAMPLES[function]}, and here are none.")
    return subject


def lookup(name: str, table: Table, keys: tuple[Node, ...]) -> Node:
    levels = [[table], table.inner] if table.inner else [[table]]
    if len(keys) != len(levels):
        wanted = "two keys" if table.inner else "one key"
        raise BadFormula(f"The table {name} is looked up by {wanted}.")
    for key, tables in zip(keys, levels, strict=True):
        only_words = all(len(each.words) >= len(each.rows.keys() - {"else"}) for each in tables)
        if only_words and any(each.words for each in tables) and not isinstance(key, Chosen):
            raise BadFormula(f"The table {name} lists words, so look it up by a choice.")
    return Lookup(table, keys)
