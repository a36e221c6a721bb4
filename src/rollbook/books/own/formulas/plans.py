"""Named formulas that are worked out one after another."""

from collections.abc import Hashable, Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.own.formulas.dice import is_one_group, only_adds_dice
from rollbook.books.own.formulas.numbers import Exact, bounded, rounded_down
from rollbook.books.own.formulas.readings import Reading
from rollbook.books.own.formulas.scope import Rolled, Scope
from rollbook.books.own.formulas.tree import (
    Named,
    Node,
    OnSheet,
    Sum,
    Term,
    has_dice,
    steps_of,
    walk,
)


class Line(Node, frozen=True):
    """One formula of a plan, with the name by which later formulas know its result."""

    name: str
    formula: Node
    label: str  # in the report
    text: str = ""
    by_target: bool = False  # whether its dice are the target's
    rounded: bool = False
    halves: bool = False

    @property
    def result(self) -> Named:
        return Named(self.name)

    @property
    def terms(self) -> tuple[Term, ...]:
        if isinstance(self.formula, Sum):
            return self.formula.terms
        return (Term(1, self.formula, self.text),)

    def is_own_dice(self, term: Term) -> bool:
        """Whether a term is dice that owe nothing to the other side's sheet."""
        if not is_one_group(term.formula):
            return False
        for node in walk(term.formula):
            is_the_others = isinstance(node, OnSheet) and node.of_target != self.by_target
            if is_the_others or isinstance(node, Named):
                return False
        return True

    @property
    def has_only_own_dice(self) -> bool:
        return all(self.is_own_dice(term) for term in self.terms if has_dice(term.formula))

    def value(self, scope: Scope) -> Exact:
        return self.finish(self.formula.value(scope), scope)

    def finish(self, total: Exact, scope: Scope) -> Exact:
        """Add any conditions to what the formula came to, and round it."""
        for _, modifier in scope.modifiers.get(self.name, ()):
            total += modifier
        if self.rounded:
            total = rounded_down(total, self.halves)
        return bounded(total)

    def parts(self) -> tuple[Node, ...]:
        return (self.formula,)


MARGIN = Line("margin", Sum((Term(1, Named("roll")), Term(-1, Named("against")))), "")


class Uses(Struct, frozen=True):
    """What some formulas take from earlier lines: their totals, and readings of their dice."""

    totals: tuple[str, ...] = ()
    readings: tuple[tuple[str, Reading], ...] = ()

    @property
    def names(self) -> set[str]:
        return {*self.totals, *(name for name, _ in self.readings)}

    def among(self, names: set[str]) -> "Uses":
        totals = tuple(name for name in self.totals if name in names)
        return Uses(totals, tuple(each for each in self.readings if each[0] in names))

    def joined(self, other: "Uses") -> "Uses":
        totals = dict.fromkeys(self.totals + other.totals)
        return Uses(tuple(totals), tuple(dict.fromkeys(self.readings + other.readings)))

    def summary(self, known: dict[str, Rolled], scope: Scope) -> Hashable:
        """What these formulas could tell of the lines so far."""
        seen: list[Hashable] = [known[name].value for name in self.totals]
        for name, reading in self.readings:
            seen.append(reading.summary(known[name], scope))
        return tuple(seen)


def uses_of(formulas: Iterable[Node | None]) -> Uses:
    return _uses_among(walk(*formulas))


def _uses_among(walked: Iterable[Node]) -> Uses:
    totals = {}
    readings = {}
    is_subject = False
    for node in walked:
        if isinstance(node, Named) and not is_subject:
            totals[node.name] = True
        # A reading's subject is the next part in the walk.
        is_subject = isinstance(node, Reading)
        if isinstance(node, Reading) and isinstance(node.subject, Named):
            readings[node.subject.name, node] = True
    return Uses(tuple(totals), tuple(readings))


class Stage(Struct, frozen=True):
    """A line, with what odds must know to work it out as few times as possible."""

    line: Line
    size: int
    takes: Uses  # from earlier lines of the plan
    watchers: tuple[Reading, ...]  # of its own dice
    totals_matter: bool  # or only what the watchers read
    rolls: bool
    kept: Uses  # all that still matters after it


class Plan:
    """Lines in the order of their dice. `later` is the formulas that go on to use them."""

    def __init__(self, lines: Iterable[Line], later: Iterable[Node | None]) -> None:
        self.lines = tuple(lines)
        self._later = tuple(later)

    @cached_property
    def rolls(self) -> bool:
        return any(map(has_dice, self.lines))

    @cached_property
    def size(self) -> int:
        return steps_of(*self.lines)

    @cached_property
    def later_size(self) -> int:
        return steps_of(*self._later)

    @cached_property
    def stages(self) -> list[Stage]:
        """The lines that make a difference to what comes later."""
        needed = uses_of(self._later)
        lines = _with_bare_margin(self.lines, needed)
        stages = []
        for place, line in reversed(list(enumerate(lines))):
            if line.name not in needed.names:
                continue
            earlier = {each.name for each in lines[:place]}
            nodes = list(walk(line))
            takes = _uses_among(nodes).among(earlier)
            watchers = tuple(reading for name, reading in needed.readings if name == line.name)
            stage = Stage(
                line,
                size=sum(node.steps() for node in nodes),
                takes=takes,
                watchers=watchers,
                totals_matter=line.name in needed.totals or not only_adds_dice(line.formula),
                rolls=any(node.rolls() for node in nodes),
                kept=needed.among({*earlier, line.name}),
            )
            stages.append(stage)
            needed = needed.joined(takes)
        return stages[::-1]


def _with_bare_margin(lines: tuple[Line, ...], later: Uses) -> tuple[Line, ...]:
    """Where only the margin matters, make one sum of it, so that no pair of rolls is kept."""
    by_name = {line.name: line for line in lines}
    if not {"roll", "against", "margin"} <= by_name.keys():
        return lines
    used = uses_of(line for line in lines if line is not MARGIN).joined(later).names
    if "roll" in used or "against" in used:
        return lines
    difference = Sum((Term(1, by_name["roll"]), Term(-1, by_name["against"])))
    return tuple(replace(line, formula=difference) if line is MARGIN else line for line in lines)
