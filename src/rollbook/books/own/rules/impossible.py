"""Finding the outcomes that no sheet could reach, unless a condition changed the roll."""

from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, product
from math import prod

from rollbook.books.own.formulas.dice import Dice
from rollbook.books.own.formulas.numbers import Exact, rounded_down
from rollbook.books.own.formulas.operations import TESTS
from rollbook.books.own.formulas.readings import NthDie
from rollbook.books.own.formulas.tables import Lookup
from rollbook.books.own.formulas.tree import (
    Comparison,
    Constant,
    Logic,
    Named,
    Node,
    OnSheet,
    Sum,
    walk,
)
from rollbook.books.own.rules.checked import CheckedRoll, Rules
from rollbook.books.own.rules.odds import outcome_odds
from rollbook.books.own.rules.standing import Party, Play, Standing
from rollbook.kit import Refusal

_MOST_TRIES = 200_000
_FACE = NthDie(Named("roll"), 1)
_ROUNDED = (Named("roll"), Named("against"), Named("margin"))


def impossible_outcomes(rules: Rules, verb: str) -> list[str]:
    """Outcomes that surely never happen. It may miss one, but never names one wrongly."""
    roll = rules.moves[verb].roll
    formulas = [stage.line for stage in roll.deciding_plan.stages]
    parts = list(walk(*formulas, *(outcome.when for outcome in roll.outcomes)))
    rests_on_sheets = any(isinstance(part, OnSheet) for part in parts)
    # The odds of exploding dice leave out their rarest rolls.
    every_group = [*parts, *walk(*{cell for part in parts for cell in _cells_of(part)})]
    explodes = any(isinstance(part, Dice) and part.explodes for part in every_group)
    if not rests_on_sheets and not explodes:
        with suppress(Refusal):
            play = Play(verb, Party(Standing("actor")), (Party(Standing("target")),))
            return [name for name, chance in outcome_odds(rules, play).items() if not chance]
    return _shadowed(roll, rules.file.halves)


def _cells_of(part: Node) -> list[Node]:
    return part.table.cells if isinstance(part, Lookup) else []


def _shadowed(roll: CheckedRoll, halves: bool) -> list[str]:
    """The outcomes that are not reached even if all that the tests look at could be anything."""
    tests = [outcome.when for outcome in roll.outcomes if outcome.when is not None]
    edges: dict[Node, set[Exact]] = {}
    for test in tests:
        _note_edges(test, edges)
    tries = [_worth_trying(unknown, near, roll, halves) for unknown, near in edges.items()]
    if prod(map(len, tries)) * roll.deciding_plan.later_size > _MOST_TRIES:
        return []
    reached = set()
    for values in product(*tries):
        guess = dict(zip(edges, values, strict=True))
        reached.add(next((n for n, test in enumerate(tests) if _holds(test, guess)), len(tests)))
    return [outcome.name for n, outcome in enumerate(roll.outcomes) if n not in reached]


def _constant(node: Node) -> Exact | None:
    if isinstance(node, Constant):
        return node.number
    if isinstance(node, Sum) and len(node.terms) == 1:
        number = _constant(node.terms[0].formula)
        return None if number is None else node.terms[0].sign * number
    return None


def _unknown_in(test: Node) -> Node | None:
    """The one thing that a test compares with plain numbers, if it is such a test."""
    if not isinstance(test, Comparison):
        return None
    unknowns = [part for part in test.parts() if _constant(part) is None]
    return unknowns[0] if len(unknowns) == 1 else None


def _note_edges(test: Node, edges: dict[Node, set[Exact]]) -> None:
    """Note each unknown in a test, with the numbers at which the test may change its answer."""
    if isinstance(test, Logic):
        for part in test.tests:
            _note_edges(part, edges)
    elif unknown := _unknown_in(test):
        numbers = (_constant(part) for part in test.parts())
        edges.setdefault(unknown, set()).update(each for each in numbers if each is not None)
    else:
        edges.setdefault(test, set()).add(0)


def _worth_trying(unknown: Node, edges: set[Exact], roll: CheckedRoll, halves: bool) -> set[Exact]:
    """Values on, between and beyond the edges, which between them give every answer."""
    if unknown == _FACE and (faces := _first_die(roll)):
        near = {edge // 1 + step for edge in edges for step in (-1, 0, 1)}
        return {face for face in (*near, faces[0], faces[-1]) if face in faces}
    if unknown in _ROUNDED:
        point = Fraction(1, 2) if halves else 1
        return {rounded_down(edge, halves) + step * point for edge in edges for step in (-1, 0, 1)}
    between = {Fraction(low + high, 2) for low, high in pairwise(sorted(edges))}
    return {min(edges) - 1, *edges, *between, max(edges) + 1}


def _first_die(roll: CheckedRoll) -> range | None:
    formula = roll.lines["roll"].formula
    first = formula.terms[0].formula if isinstance(formula, Sum) else formula
    match first:
        case Dice(Constant(), Constant(int(sides)), fate=False):
            return range(1, sides + 1)
    return None


def _holds(test: Node, guess: dict[Node, Exact]) -> bool:
    if isinstance(test, Logic):
        answers = [_holds(part, guess) for part in test.tests]
        return {"and": all(answers), "or": any(answers), "not": not any(answers)}[test.word]
    unknown = _unknown_in(test)
    if unknown is None or not isinstance(test, Comparison):
        return bool(guess[test])
    numbers = [guess[unknown] if part == unknown else _constant(part) or 0 for part in test.parts()]
    signs = [sign for sign, _ in test.tests]
    return all(TESTS[sign](*pair) for sign, pair in zip(signs, pairwise(numbers), strict=True))
