"""Checking an outcome, with its named values and its effects."""

from msgspec.structs import replace

from rollbook.books.own.formulas.plans import Line, uses_of
from rollbook.books.own.formulas.text import key_of, suggestion
from rollbook.books.own.formulas.tree import has_dice
from rollbook.books.own.formulas.vocabulary import Meaning, Vocabulary
from rollbook.books.own.rules.checked import CheckedOutcome, Effect, How
from rollbook.books.own.rules.checks.names import check_count, declare
from rollbook.books.own.rules.checks.order import in_order
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.file import Amounts, Formula, Outcome
from rollbook.books.own.rules.limits import MOST_OF_A_KIND
from rollbook.books.own.rules.mistakes import Place

EFFECTS: dict[str, How] = {
    "loses": "loses",
    "gains": "gains",
    "sets": "sets",
    "target_loses": "loses",
    "target_gains": "gains",
    "target_sets": "sets",
    "costs": "loses",
    "target_costs": "loses",
}
_CHANGEABLE = ("pool", "stat", "condition")
_NO_TARGET = "There is no target here."


def with_values(
    reader: Reader, values: dict[str, Formula], place: Place, vocabulary: Vocabulary
) -> Vocabulary:
    """Add the names of some values to a vocabulary."""
    if not values:
        return vocabulary
    check_count(values, MOST_OF_A_KIND, (*place, "values"), reader.mistakes)
    own = dict(vocabulary.own)
    for name in values:
        declare(own, Meaning(name, "roll"), (*place, "values", name), reader.mistakes)
    return replace(vocabulary, own=own)


def check_lines(
    reader: Reader, written: dict[str, tuple[Place, Formula]], vocabulary: Vocabulary
) -> dict[str, Line]:
    lines = {}
    for name, (place, formula) in written.items():
        read = reader.formula(formula, place, vocabulary)
        lines[name] = Line(name, read, name, reader.text_at(place))
    return lines


def ordered(reader: Reader, lines: dict[str, Line], places: dict[str, Place]) -> list[Line]:
    """The lines in the order of their dice: each just after those that it uses."""
    needs = {}
    for name, line in lines.items():
        used = uses_of([line]).names
        needs[name] = [other for other in lines if other in used]
    return [lines[name] for name in in_order(needs, places.__getitem__, reader.mistakes)]


def check_effects(
    reader: Reader, amounts: Amounts, place: Place, vocabulary: Vocabulary
) -> list[Effect]:
    """Check one kind of effect or cost, whose key ends the place."""
    key = str(place[-1])
    on_target = key.startswith("target_")
    if amounts and on_target and vocabulary.targets is None:
        reader.mistakes.add(place, _NO_TARGET)
    effects: dict[str, Effect] = {}
    for typed, written in amounts.items():
        here = (*place, typed)
        formula = reader.formula(written, here, vocabulary)
        meaning = vocabulary.own.get(key_of(typed))
        if meaning is None or meaning.kind not in _CHANGEABLE:
            names = [each.name for each in vocabulary.own.values() if each.kind in _CHANGEABLE]
            cause = f'No pool, stat or condition is called "{typed}".{suggestion(typed, names)}'
            reader.mistakes.add(here, cause)
            continue
        name = meaning.name
        if name in effects:
            reader.mistakes.add(here, f"{name} is here twice.")
        if key.endswith("costs") and has_dice(formula):
            reader.mistakes.add(here, "A cost has no dice. Put it in the outcomes, as a loss.")
        halves = reader.file.halves and meaning.kind != "condition"
        text = reader.text_at(here)
        amount = Line(f"{key}/{name}", formula, name, text, rounded=True, halves=halves)
        effects[name] = Effect(EFFECTS[key], on_target, name, amount)
    return list(effects.values())


def check_outcome(
    reader: Reader, outcome: Outcome, place: Place, vocabulary: Vocabulary
) -> CheckedOutcome:
    advice = "Give the roll a name in the move's values, and test that name."
    if place[0] == "events":
        advice = "To roll first, let the event lead to a follow-up."
    when = reader.without_dice(outcome.when, (*place, "when"), vocabulary, advice)
    vocabulary = with_values(reader, outcome.values, place, vocabulary)
    places: dict[str, Place] = {name: (*place, "values", name) for name in outcome.values}
    written = {name: (places[name], formula) for name, formula in outcome.values.items()}
    values = ordered(reader, check_lines(reader, written, vocabulary), places)
    effects = []
    for key in EFFECTS:
        effects += check_effects(reader, getattr(outcome, key, {}), (*place, key), vocabulary)
    if outcome.target_then and vocabulary.targets is None:
        reader.mistakes.add((*place, "target_then"), _NO_TARGET)
    then = _follow_up(reader, outcome.then, (*place, "then"))
    target_then = _follow_up(reader, outcome.target_then, (*place, "target_then"))
    return CheckedOutcome(
        outcome.name, outcome.says, when, tuple(values), tuple(effects), then, target_then
    )


def _follow_up(reader: Reader, typed: str, place: Place) -> str:
    if not typed:
        return ""
    names = reader.file.follow_ups
    for name in names:
        if key_of(name) == key_of(typed):
            return name
    reader.mistakes.add(place, f'No follow-up is called "{typed}".{suggestion(typed, names)}')
    return ""
