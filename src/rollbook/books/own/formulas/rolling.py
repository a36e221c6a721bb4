"""Working out a plan with real dice, and itemising each total for the report."""

from collections.abc import Callable

from msgspec import Struct

from rollbook.books.own.formulas.dice import (
    MOST_EXPLOSIONS,
    sets_off_another,
    split_kept,
    worth,
)
from rollbook.books.own.formulas.labels import label_of
from rollbook.books.own.formulas.numbers import Exact, bounded, plain
from rollbook.books.own.formulas.plans import MARGIN, Line, Plan
from rollbook.books.own.formulas.scope import Scope, Thrown
from rollbook.books.own.formulas.tree import Modifier, Term
from rollbook.kit import DicePool

MOST_DICE_IN_ALL = 1_000

Source = Callable[[int, str, str, int], int]
"""Given a die's sides, its purpose, whose it is and its lowest number, returns 1 to its sides."""


class Item(Struct, frozen=True, omit_defaults=True):
    """One part of a total: a named number, a bare one or, if it has faces, dice."""

    label: str
    value: int | float
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    is_own_dice: bool = False  # They owe nothing to the other side's sheet.


class Total(Struct, frozen=True):
    """A formula that was worked out. Its items add up to its value."""

    label: str  # "roll", "against", the name of a value, or the name that an effect changes
    who: str
    value: int | float
    items: tuple[Item, ...]


class Dealer:
    """Decides how the dice of a plan fall. Rolling and odds differ in this alone."""

    def settle(self, plan: Plan, scope: Scope) -> list[Total]:
        """Put the result of each line in the scope."""
        raise NotImplementedError

    def spend(self, steps: int) -> None:
        """Note work that was done apart from any plan. Odds have a limit on it."""


class Roller(Dealer):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._rolled = 0
        self._purpose = ""
        self._who = ""

    def settle(self, plan: Plan, scope: Scope) -> list[Total]:
        scope.throw = self._throw
        totals = []
        for line in plan.lines:
            total = self._work_out(line, scope)
            if line is not MARGIN:
                totals.append(total)
        return totals

    def _work_out(self, line: Line, scope: Scope) -> Total:
        self._who = scope.target.name if line.by_target else scope.actor.name
        self._purpose = f"{scope.title} {line.label}".strip()
        start = len(scope.thrown)
        items = []
        total: Exact = 0
        for term in line.terms:
            start_of_term = len(scope.thrown)
            part = term.sign * term.formula.value(scope)
            if part or not isinstance(term.formula, Modifier):
                items.append(_item(line, term, part, scope.thrown[start_of_term:], scope))
            total += part
        value = line.finish(total, scope)
        for label, modifier in scope.modifiers.get(line.name, ()):
            items.append(Item(label, plain(modifier)))
            total += modifier
        if value != total:
            items.append(Item("rounding", plain(value - total)))
        scope.known[line.name] = scope.rolled_since(start, value)
        return Total(line.label, self._who, plain(value), tuple(items))

    def _throw(self, pool: DicePool, scope: Scope) -> Thrown:
        lowest = pool.faces[0]
        faces: list[int] = []
        wanted = pool.count
        while len(faces) < wanted and self._rolled < MOST_DICE_IN_ALL:
            face = self._source(pool.sides, self._purpose, self._who, lowest) - 1 + lowest
            self._rolled += 1
            faces.append(face)
            if sets_off_another(pool, face) and wanted < pool.count + MOST_EXPLOSIONS:
                wanted += 1
        return Thrown(pool, worth(pool, tuple(faces)), tuple(faces))


def _item(line: Line, term: Term, value: Exact, groups: list[Thrown], scope: Scope) -> Item:
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    for group in groups:
        kept, left = split_kept(group.pool, group.faces)
        faces += kept
        dropped += left
    label = label_of(term, term.sign * value, groups, scope)
    is_own_dice = bool(groups) and line.is_own_dice(term)
    return Item(label, plain(bounded(value)), faces, dropped, is_own_dice)
