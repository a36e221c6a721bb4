"""Rules that have been checked, with their formulas read and ready to play."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rollbook.books.own.formulas.dice import Dice
from rollbook.books.own.formulas.parser import Parsed
from rollbook.books.own.formulas.plans import MARGIN, Line, Plan, uses_of
from rollbook.books.own.formulas.tree import Named, Node, OnSheet, has_dice, steps_of, walk
from rollbook.books.own.rules.file import Moment, Move, RulesFile
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.rules.modifiers import Counts, names_modifier

How = Literal["loses", "gains", "sets"]


def mentions_target(*formulas: Node | None) -> bool:
    return any(isinstance(node, OnSheet) and node.of_target for node in walk(*formulas))


def _needs_a_roll(*formulas: Node) -> bool:
    return any(node.rolls() or isinstance(node, Named) for node in walk(*formulas))


def _is_a_plain_sum_of_dice(formula: Node) -> bool:
    return isinstance(formula, Dice) and not formula.compare


class CheckedPool(Struct, frozen=True):
    full: Node | None
    out: Node | None
    start: Node | None


class Effect(Struct, frozen=True):
    how: How
    on_target: bool
    name: str  # of the pool, the stat or the condition
    amount: Line


class CheckedOutcome(Struct, frozen=True, dict=True):
    name: str
    says: str
    when: Node | None
    values: tuple[Line, ...]
    effects: tuple[Effect, ...]
    then: str
    target_then: str

    @cached_property
    def plan(self) -> Plan:
        return self._plan_of(self.effects)

    @cached_property
    def plan_for_target(self) -> Plan:
        """The plan without the actor's own effects, for when those have been played."""
        return self._plan_of(tuple(effect for effect in self.effects if effect.on_target))

    def _plan_of(self, effects: tuple[Effect, ...]) -> Plan:
        amounts = [effect.amount for effect in effects]
        return Plan([*self.values, *amounts], [amount.result for amount in amounts])

    @cached_property
    def involves_target(self) -> bool:
        """Whether it needs a target, leaving aside the follow-up that the actor plays."""
        changes_target = any(effect.on_target for effect in self.effects)
        return (
            changes_target or bool(self.target_then) or mentions_target(self.when, *self.plan.lines)
        )


class CheckedRoll(Struct, frozen=True, dict=True):
    """The dice and the outcomes of a move or a follow-up."""

    first: tuple[Line, ...]  # the actor's roll, after the values that it uses
    rest: tuple[Line, ...]
    outcomes: tuple[CheckedOutcome, ...]

    @cached_property
    def lines(self) -> dict[str, Line]:
        return {line.name: line for line in self.first + self.rest}

    @cached_property
    def _in_outcomes(self) -> list[Node | None]:
        return [node for each in self.outcomes for node in (each.when, *each.plan.lines)]

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.lines.values(), self._in_outcomes)

    @cached_property
    def first_plan(self) -> Plan:
        return Plan(self.first, [*self.rest, *self._in_outcomes])

    @cached_property
    def rest_plan(self) -> Plan:
        return Plan(self.rest, self._in_outcomes)

    @cached_property
    def deciding_plan(self) -> Plan:
        """The plan for odds that ask only which outcome it is."""
        return Plan(self.lines.values(), [outcome.when for outcome in self.outcomes])

    @property
    def formulas(self) -> list[Node | None]:
        return [*self.lines.values(), *self._in_outcomes]

    @cached_property
    def read_die_by_die(self) -> set[str]:
        """The rolls that are bare dice, whose faces are read and whose sum means nothing."""
        used = uses_of(formula for formula in self.formulas if formula is not MARGIN)
        summed = set(used.totals)
        if "margin" in summed:
            summed |= {"roll", "against"}
        bare = {name for name, line in self.lines.items() if _is_a_plain_sum_of_dice(line.formula)}
        return (bare & used.names) - summed

    @cached_property
    def is_shared(self) -> bool:
        """Whether one roll of the actor's serves for every target."""
        return not mentions_target(*self.first)

    @cached_property
    def target_rolls(self) -> bool:
        return any(has_dice(line) for line in self.rest if line.by_target)

    @cached_property
    def dice_from_sheets(self) -> list[Dice]:
        """The groups of dice whose count and size are known before anything is rolled."""
        groups = [node for node in walk(*self.lines.values()) if isinstance(node, Dice)]
        return [dice for dice in groups if not _needs_a_roll(dice.count, dice.sides)]

    @cached_property
    def involves_target(self) -> bool:
        in_outcomes = any(outcome.involves_target for outcome in self.outcomes)
        return in_outcomes or mentions_target(*self.lines.values())


def reached(
    outcomes: Iterable[CheckedOutcome], follow_ups: dict[str, CheckedRoll]
) -> list[CheckedRoll]:
    """The follow-ups that the actor may go on to play."""
    found: dict[str, CheckedRoll] = {}
    waiting = list(outcomes)
    while waiting:
        name = waiting.pop().then
        if name and name not in found:
            found[name] = follow_ups[name]
            waiting += follow_ups[name].outcomes
    return list(found.values())


class CheckedMove(Struct, frozen=True):
    written: Move
    roll: CheckedRoll
    requires: Node | None
    uses: Node | None
    costs: tuple[Effect, ...]
    worths: dict[tuple[str, str, str], Node]  # by the side's key, the option and its word
    needs_target: bool
    harms: bool  # It can take from a target's pool, or fill one that counts up.
    counts: Counts  # the actor's conditions and bonus
    target_counts: Counts
    rolls_under: str  # an outcome that looks good, and that a bonus makes rarer

    @property
    def target_rolls(self) -> bool:
        return self.roll.target_rolls

    @property
    def roll_names(self) -> list[str]:
        """The actor's names in `roll`, on which a condition may be."""
        return self.names_rolled({}, of_target=False)

    @property
    def against_names(self) -> list[str]:
        """The target's names in `against`."""
        return self.names_rolled({}, of_target=True)

    def names_rolled(self, declared: Mapping[str, int | str], *, of_target: bool) -> list[str]:
        """One side's names in its roll, with those that its declared options stand for."""
        roll = self.roll
        lines = [line for line in roll.rest if line.by_target] if of_target else roll.first
        naming = [
            line for line in roll.lines.values() if names_modifier([line], of_target=of_target)
        ]
        named = (node for node in walk(*lines, *naming) if isinstance(node, OnSheet))
        names = [node.name for node in named if node.of_target == of_target]
        side = "target_options" if of_target else "options"
        options = self.written.target_options if of_target else self.written.options
        for name, option in options.items():
            if name in names and option.choices:
                word = str(declared.get(name, next(iter(option.choices))))
                worth = self.worths.get((side, name, word))
                names += [node.name for node in walk(worth) if isinstance(node, OnSheet)]
        return list(dict.fromkeys(names))


class CheckedEvent(Struct, frozen=True):
    on: Moment
    outcome: CheckedOutcome
    needs_target: bool
    spends: tuple[str, ...]  # what it loses or sets, of the names in its own test
    steps_of_test: int


class CheckedFight(Struct, frozen=True):
    order: Line | None
    ties: Line | None
    rounds: Node | None
    winner: Node | None


class Rules(Struct, frozen=True, eq=False, dict=True):
    file: RulesFile
    pools: dict[str, CheckedPool]
    values: dict[str, Node]
    moves: dict[str, CheckedMove]
    follow_ups: dict[str, CheckedRoll]
    events: dict[Moment, list[CheckedEvent]]
    fight: CheckedFight
    parsed: dict[Place, Parsed]  # every formula that was written as text

    @cached_property
    def spent_by_use(self) -> list[str]:
        conditions = self.file.conditions.items()
        return [name for name, condition in conditions if condition.lasts == "until used"]

    @cached_property
    def steps_of_a_sheet(self) -> int:
        """Roughly the work of finding every number on a sheet."""
        of_pools = [
            part for pool in self.pools.values() for part in (pool.full, pool.out, pool.start)
        ]
        return steps_of(*of_pools, *self.values.values())

    @cached_property
    def steps_of_events(self) -> int:
        """Roughly the work of testing every event on one sheet."""
        tests = [event.outcome.when for events in self.events.values() for event in events]
        return steps_of(*tests) + len(tests) * (10 + self.steps_of_a_sheet)
