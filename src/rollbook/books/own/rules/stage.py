"""Where outcomes, follow-ups and events are played out, one after another."""

import re
from collections.abc import Iterable

from rollbook.books.own.formulas.numbers import plain
from rollbook.books.own.formulas.rolling import Dealer, Roller, Source, Total
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.formulas.text import key_of
from rollbook.books.own.rules.checked import (
    CheckedEvent,
    CheckedOutcome,
    CheckedRoll,
    Rules,
    reached,
)
from rollbook.books.own.rules.effects import applied
from rollbook.books.own.rules.file import Moment, Number
from rollbook.books.own.rules.limits import MOST_SET_OFF, MOST_WORK, WORK_OF_AN_OUTCOME
from rollbook.books.own.rules.results import Change, Played, Step
from rollbook.books.own.rules.sheet import View, is_out, value_of
from rollbook.books.own.rules.standing import Standing


def first_that_holds(roll: CheckedRoll, scope: Scope) -> CheckedOutcome:
    for outcome in roll.outcomes:
        if outcome.when is not None and outcome.when.value(scope):
            return outcome
    return roll.outcomes[-1]


class Stage:
    """The characters in one command, and all that has happened to them so far."""

    def __init__(self, rules: Rules, standings: Iterable[Standing], dice: Source | Dealer) -> None:
        self.rules = rules
        self.dealer = dice if isinstance(dice, Dealer) else Roller(dice)
        self.standings = {standing.name: standing for standing in standings}
        self.steps: list[Step] = []
        self._last_seen = dict(self.standings)
        self._set_off = 0
        self._work = 0
        self._has_stopped = False

    def scope(self, actor: str, target: str | None = None, title: str = "") -> Scope:
        other = None if target is None else View(self.rules, self.standings[target])
        return Scope(View(self.rules, self.standings[actor]), other, title)

    def play_outcome(
        self,
        kind: str,
        title: str,
        outcome: CheckedOutcome,
        scope: Scope,
        totals: list[Total],
        *,
        is_repeat: bool = False,
    ) -> None:
        """Play an outcome's effects and what it leads to. A repeat leaves out the actor's own."""
        actor = scope.actor.name
        target = None if scope.target is scope.actor else scope.target.name
        plan = outcome.plan_for_target if is_repeat else outcome.plan
        totals = totals + self.dealer.settle(plan, scope)
        steps_of_effects = (1 + len(outcome.effects)) * self.rules.steps_of_a_sheet
        self.dealer.spend(steps_of_effects + self.rules.steps_of_events)
        self._work += steps_of_effects + WORK_OF_AN_OUTCOME
        changes: list[Change] = []
        for effect in outcome.effects:
            if is_repeat and not effect.on_target:
                continue
            who = scope.target.name if effect.on_target else actor
            amount = scope.known[effect.amount.name].value
            self.standings[who], change = applied(self.rules, self.standings[who], effect, amount)
            changes.append(change)
        says = _with_numbers(outcome.says, scope)
        step = Step(
            kind,
            title,
            actor,
            target,
            outcome.name,
            says,
            roll=_known(scope, "roll"),
            against=_known(scope, "against"),
            margin=_known(scope, "margin"),
            totals=tuple(totals),
            changes=tuple(changes),
            says_numbers=says != outcome.says,
        )
        self.steps.append(step)
        if outcome.then and (not is_repeat or self._leads_to_the_target(outcome)):
            self._follow_up(outcome.then, actor, target)
        if outcome.target_then and target and not is_out(self.rules, self.standings[target]):
            self._follow_up(outcome.target_then, target, actor)

    def _leads_to_the_target(self, outcome: CheckedOutcome) -> bool:
        return any(roll.involves_target for roll in reached([outcome], self.rules.follow_ups))

    def _follow_up(self, name: str, actor: str, target: str | None) -> None:
        if not self._may_set_off(name, actor):
            return
        roll = self.rules.follow_ups[name]
        scope = self.scope(actor, target, name)
        totals = self.dealer.settle(roll.plan, scope)
        self.play_outcome("follow-up", name, first_that_holds(roll, scope), scope, totals)

    def _may_set_off(self, title: str, actor: str) -> bool:
        self._set_off += 1
        if self._set_off == MOST_SET_OFF + 1:
            says = f"Play stopped here, at the limit of {MOST_SET_OFF} events and follow-ups."
            self.steps.append(Step("upkeep", title, actor, says=says))
        return self._set_off <= MOST_SET_OFF

    def play_events(self, on: Moment, actor: str, opponents: Iterable[str] = ()) -> None:
        for event in self.rules.events.get(on, ()):
            targets: Iterable[str | None] = opponents if event.needs_target else [None]
            for target in targets:
                scope = self.scope(actor, target, event.outcome.name)
                if self._holds(event, scope):
                    self.play_outcome("event", scope.title, event.outcome, scope, [])

    def play_changes(self) -> None:
        """Play the events that wait for something to become true of a sheet."""
        if "change" not in self.rules.events:
            return
        for name, before in self._last_seen.items():
            if self.standings[name] != before:
                self._play_changes_of(before)
        self._last_seen = dict(self.standings)

    def _play_changes_of(self, before: Standing) -> None:
        name = before.name
        events = self.rules.events["change"]
        earlier = Scope(View(self.rules, before))
        held = [not event.spends and self._holds(event, earlier) for event in events]
        is_settled = False
        while not is_settled:
            is_settled = True
            for n, event in enumerate(events):
                scope = self.scope(name, None, event.outcome.name)
                was_held = held[n]
                held[n] = self._holds(event, scope)
                if held[n] and not was_held and self._may_set_off(scope.title, name):
                    unspent = self._values(name, event.spends)
                    self.play_outcome("event", scope.title, event.outcome, scope, [])
                    held[n] = self._values(name, event.spends) == unspent
                    is_settled = False

    def _holds(self, event: CheckedEvent, scope: Scope) -> bool:
        """Whether an event is due. None is once the limit on work has been reached."""
        if self._work > MOST_WORK:
            self._say_events_stopped(event.outcome.name, scope.actor.name)
            return False
        if event.outcome.when is None:
            return True
        self._work += self.rules.steps_of_a_sheet + event.steps_of_test
        return bool(event.outcome.when.value(scope))

    def _say_events_stopped(self, title: str, actor: str) -> None:
        if not self._has_stopped:
            says = "Events stopped here, at the limit on the work of one command."
            self.steps.append(Step("upkeep", title, actor, says=says))
        self._has_stopped = True

    def _values(self, who: str, names: tuple[str, ...]) -> list[Number]:
        return [value_of(self.rules, self.standings[who], name) for name in names]

    def played(self) -> Played:
        self.play_changes()
        return Played(tuple(self.steps), self.standings, self._work)


def _with_numbers(says: str, scope: Scope) -> str:
    """Put each roll or value in place of its name in braces. Other braces are just text."""
    if "{" not in says:
        return says
    numbers = {key_of(name): str(plain(rolled.value)) for name, rolled in scope.known.items()}
    return re.sub(r"\{([^{}]+)\}", lambda found: numbers.get(key_of(found[1]), found[0]), says)


def _known(scope: Scope, name: str) -> Number | None:
    return plain(scope.known[name].value) if name in scope.known else None
