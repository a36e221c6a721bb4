"""Checking a file's events, and its rules for who acts when."""

from msgspec.structs import replace

from rollbook.books.own.formulas.plans import Line
from rollbook.books.own.formulas.tree import OnSheet, steps_of, walk
from rollbook.books.own.formulas.vocabulary import Vocabulary
from rollbook.books.own.rules.checked import CheckedEvent, CheckedFight, CheckedRoll, reached
from rollbook.books.own.rules.checks.names import check_label
from rollbook.books.own.rules.checks.outcomes import check_outcome
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.file import Formula, Moment

_WITH_A_TARGET = ("win", "loss", "knockout")


def check_events(
    reader: Reader, sheet: Vocabulary, follow_ups: dict[str, CheckedRoll]
) -> dict[Moment, list[CheckedEvent]]:
    mistakes = reader.mistakes
    events: dict[Moment, list[CheckedEvent]] = {}
    for n, event in enumerate(reader.file.events):
        place = ("events", n)
        check_label(event.name, (*place, "name"), mistakes)
        if event.on == "change" and event.when is None:
            cause = 'Say when this happens: give it a test, or a moment such as on = "turn start".'
            mistakes.add((*place, "when"), cause)
        has_target = event.on in _WITH_A_TARGET
        vocabulary = replace(sheet, targets=sheet.own) if has_target else sheet
        outcome = check_outcome(reader, event, place, vocabulary)
        leads_to_target = any(roll.involves_target for roll in reached([outcome], follow_ups))
        if leads_to_target and not has_target:
            mistakes.add((*place, "then"), "That follow-up needs a target, and there is none here.")
        tested = {node.name for node in walk(outcome.when) if isinstance(node, OnSheet)}
        spends = [each.name for each in outcome.effects if each.how != "gains"]
        checked = CheckedEvent(
            event.on,
            outcome,
            needs_target=outcome.involves_target or leads_to_target,
            spends=tuple(name for name in spends if name in tested),
            steps_of_test=steps_of(outcome.when),
        )
        events.setdefault(event.on, []).append(checked)
    return events


def check_fight(reader: Reader, sheet: Vocabulary) -> CheckedFight:
    fight = reader.file.fight

    def line(key: str, written: Formula | None) -> Line | None:
        formula = reader.optional(written, ("fight", key), sheet)
        return None if formula is None else Line(key, formula, key, reader.text_at(("fight", key)))

    if not fight.turns and (fight.order is not None or fight.rounds is not None):
        reader.mistakes.add(("fight", "turns"), "A fight with no turns has no order and no rounds.")
    if fight.ties is not None and fight.order is None:
        reader.mistakes.add(("fight", "ties"), "There are ties only where there is an order.")
    if fight.winner is not None and fight.rounds is None:
        reader.mistakes.add(
            ("fight", "winner"), "This counts when the rounds run out. Give rounds."
        )
    return CheckedFight(
        line("order", fight.order),
        line("ties", fight.ties),
        reader.without_dice(fight.rounds, ("fight", "rounds"), sheet),
        reader.without_dice(fight.winner, ("fight", "winner"), sheet),
    )


def check_day(reader: Reader) -> None:
    file = reader.file
    if file.daily_moves is not None and file.daily_moves < 1:
        reader.mistakes.add(
            ("daily_moves",), "This should be 1 or more. Leave it out for no limit."
        )
    if not 0 <= file.day_starts <= 23:
        reader.mistakes.add(("day_starts",), "This should be an hour from 0 to 23.")
