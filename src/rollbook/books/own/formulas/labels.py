"""What each part of a total is called in a report, where a player should meet no formula."""

from rollbook.books.own.formulas.dice import Dice
from rollbook.books.own.formulas.numbers import Exact, plain
from rollbook.books.own.formulas.readings import Count
from rollbook.books.own.formulas.scope import Scope, Thrown
from rollbook.books.own.formulas.tables import Lookup
from rollbook.books.own.formulas.tree import Constant, Full, If, Node, OnSheet, Term, has_dice

_COUNTED = {
    "==": "{}",
    "!=": "other than {}",
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
}


def label_of(term: Term, value: Exact, groups: list[Thrown], scope: Scope) -> str:
    """`value` is what the term came to before its sign. `groups` are the dice that it threw."""
    formula = _branch_taken(term.formula, scope)
    if groups and value == sum(group.value for group in groups):
        return " + ".join(str(group.pool) for group in groups)
    match formula:
        case Constant():
            return ""
        case Dice() if not groups:
            return "no dice"
        case OnSheet():
            name = f"full {formula.name}" if isinstance(formula, Full) else formula.name
            return f"{scope.target.name}'s {name}" if formula.of_target else name
        case Count():
            faces = _COUNTED[formula.test].format(plain(formula.target.value(scope)))
            return f"dice showing {faces}"
        case Lookup() if formula is term.formula and not term.text.startswith("("):
            return term.text.partition("(")[0].strip()
    return term.text


def _branch_taken(formula: Node, scope: Scope) -> Node:
    while isinstance(formula, If) and not has_dice(formula.test):
        formula = formula.then if formula.test.value(scope) else formula.otherwise
    return formula
