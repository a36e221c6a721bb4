"""Ways to read a roll's dice other than by its total."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property

from rollbook.books.own.formulas.dice import only_adds_dice
from rollbook.books.own.formulas.numbers import Exact
from rollbook.books.own.formulas.operations import TESTS
from rollbook.books.own.formulas.scope import Rolled, Scope
from rollbook.books.own.formulas.tables import Table
from rollbook.books.own.formulas.tree import Named, Node


class Reading(Node, frozen=True, dict=True):
    """A reading of the dice of a named roll, or of dice that are thrown on the spot."""

    subject: Node

    def value(self, scope: Scope) -> Exact:
        if isinstance(self.subject, Named):
            return self.read(scope.known[self.subject.name], scope)
        start = len(scope.thrown)
        outer = scope.watchers
        scope.watchers = (*outer, self)
        scope.totals_matter = not self._only_adds_dice
        total = self.subject.value(scope)
        scope.totals_matter = True
        scope.watchers = outer
        return self.read(scope.rolled_since(start, total), scope)

    @cached_property
    def _only_adds_dice(self) -> bool:
        return only_adds_dice(self.subject)

    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        raise NotImplementedError

    def summary(self, rolled: Rolled, scope: Scope) -> Hashable:
        """All that matters of these dice, even if more are put before or after them.

        Odds treat rolls with the same summary as one.
        """
        return self.read(rolled, scope)

    def parts(self) -> tuple[Node, ...]:
        return (self.subject,)

    def steps(self) -> int:
        return 4


class Natural(Reading, frozen=True):
    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        return rolled.natural


class Highest(Reading, frozen=True):
    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        return max(rolled.faces, default=0)

    def summary(self, rolled: Rolled, scope: Scope) -> Hashable:
        return max(rolled.faces, default=None)


class Lowest(Reading, frozen=True):
    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        return min(rolled.faces, default=0)

    def summary(self, rolled: Rolled, scope: Scope) -> Hashable:
        return min(rolled.faces, default=None)


class Matches(Reading, frozen=True):
    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        return max(Counter(rolled.faces).values(), default=0)

    def summary(self, rolled: Rolled, scope: Scope) -> Hashable:
        return tuple(sorted(rolled.faces))


class NthDie(Reading, frozen=True):
    place: int  # from 1

    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        return rolled.faces[self.place - 1] if self.place <= len(rolled.faces) else 0

    def summary(self, rolled: Rolled, scope: Scope) -> Hashable:
        return rolled.faces[: self.place]


class Count(Reading, frozen=True):
    test: str
    target: Node
    target_varies: bool  # It depends on a roll, and so may not be known while the dice fall.

    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        target = self.target.value(scope)
        passes = TESTS[self.test]
        return sum(1 for face in rolled.faces if passes(face, target))

    def summary(self, rolled: Rolled, scope: Scope) -> Hashable:
        if self.target_varies or scope.has_other_targets:
            return tuple(sorted(rolled.faces))
        return self.read(rolled, scope)

    def parts(self) -> tuple[Node, ...]:
        return (self.subject, self.target)


class Each(Reading, frozen=True):
    table: Table

    def read(self, rolled: Rolled, scope: Scope) -> Exact:
        return sum(self.table.cell([("", face)]).value(scope) for face in rolled.faces)
