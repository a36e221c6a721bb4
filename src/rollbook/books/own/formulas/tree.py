"""A formula once it has been read. Rolling and odds both work it out with `value`."""

from collections.abc import Iterator

from msgspec import Struct

from rollbook.books.own.formulas.numbers import Exact, bounded
from rollbook.books.own.formulas.operations import FUNCTIONS, PRODUCTS, TESTS
from rollbook.books.own.formulas.scope import Scope


class Node(Struct, frozen=True):
    """Any part of a formula."""

    def value(self, scope: Scope) -> Exact:
        raise NotImplementedError

    def parts(self) -> tuple["Node", ...]:
        return ()

    def rolls(self) -> bool:
        """Whether this very part may throw dice, whatever its own parts do."""
        return False

    def steps(self) -> int:
        """Roughly the work of this very part, where a plain number is 1."""
        return 1


def walk(*formulas: Node | None) -> Iterator[Node]:
    """Every part of some formulas, from left to right."""
    waiting = [formula for formula in reversed(formulas) if formula is not None]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.parts()[::-1]


def has_dice(formula: Node | None) -> bool:
    return any(node.rolls() for node in walk(formula))


def steps_of(*formulas: Node | None) -> int:
    return sum(node.steps() for node in walk(*formulas))


class Constant(Node, frozen=True):
    number: Exact

    def value(self, scope: Scope) -> Exact:
        return self.number


class OnSheet(Node, frozen=True):
    """A stat, a pool, a condition, a sheet's value or a declared number."""

    name: str
    of_target: bool = False

    def value(self, scope: Scope) -> Exact:
        sheet = scope.target if self.of_target else scope.actor
        return sheet.number(self.name)


class Chosen(OnSheet, frozen=True):
    """A choice, which has a word as well as a number."""

    def word(self, scope: Scope) -> str:
        sheet = scope.target if self.of_target else scope.actor
        return sheet.word(self.name)


class Full(OnSheet, frozen=True):
    """A pool's full value."""

    def value(self, scope: Scope) -> Exact:
        sheet = scope.target if self.of_target else scope.actor
        return sheet.full(self.name) or 0


class Modifier(OnSheet, frozen=True):
    """All that one side's conditions and bonus come to."""

    def value(self, scope: Scope) -> Exact:
        parts = scope.target_modifiers if self.of_target else scope.actor_modifiers
        return sum(amount for _, amount in parts)


class Named(Node, frozen=True):
    """A roll or a value that was worked out earlier in the move."""

    name: str

    def value(self, scope: Scope) -> Exact:
        return scope.known[self.name].value


class IsWord(Node, frozen=True):
    choice: Chosen
    word: str

    def value(self, scope: Scope) -> Exact:
        return int(self.choice.word(scope) == self.word)

    def parts(self) -> tuple[Node, ...]:
        return (self.choice,)


class Term(Struct, frozen=True):
    sign: int
    formula: Node
    text: str = ""


class Sum(Node, frozen=True):
    terms: tuple[Term, ...]

    def value(self, scope: Scope) -> Exact:
        total: Exact = 0
        for term in self.terms:
            total += term.sign * term.formula.value(scope)
        return total

    def parts(self) -> tuple[Node, ...]:
        return tuple(term.formula for term in self.terms)


class Product(Node, frozen=True):
    operator: str
    left: Node
    right: Node

    def value(self, scope: Scope) -> Exact:
        return bounded(PRODUCTS[self.operator](self.left.value(scope), self.right.value(scope)))

    def parts(self) -> tuple[Node, ...]:
        return (self.left, self.right)

    def steps(self) -> int:
        return 10 if self.operator == "/" else 2


class Comparison(Node, frozen=True):
    """A test such as `roll > 3`, or a chain such as `3 <= roll <= 6`."""

    first: Node
    tests: tuple[tuple[str, Node], ...]

    def value(self, scope: Scope) -> Exact:
        left = self.first.value(scope)
        for test, operand in self.tests:
            right = operand.value(scope)
            if not TESTS[test](left, right):
                return 0
            left = right
        return 1

    def parts(self) -> tuple[Node, ...]:
        return (self.first, *(operand for _, operand in self.tests))


class Logic(Node, frozen=True):
    word: str  # and, or, not
    tests: tuple[Node, ...]

    def value(self, scope: Scope) -> Exact:
        results = (test.value(scope) for test in self.tests)
        if self.word == "and":
            return int(all(results))
        if self.word == "or":
            return int(any(results))
        return int(not any(results))

    def parts(self) -> tuple[Node, ...]:
        return self.tests


class If(Node, frozen=True):
    test: Node
    then: Node
    otherwise: Node

    def value(self, scope: Scope) -> Exact:
        branch = self.then if self.test.value(scope) else self.otherwise
        return branch.value(scope)

    def parts(self) -> tuple[Node, ...]:
        return (self.test, self.then, self.otherwise)


class Call(Node, frozen=True):
    function: str
    arguments: tuple[Node, ...]

    def value(self, scope: Scope) -> Exact:
        numbers = [argument.value(scope) for argument in self.arguments]
        return FUNCTIONS[self.function].work_out(*numbers)

    def parts(self) -> tuple[Node, ...]:
        return self.arguments
