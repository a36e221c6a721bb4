"""Moves, follow-ups and events in sentences."""

import re
from collections.abc import Iterator, Mapping

from rollbook.books.own.rules.file import Amounts, Event, FollowUp, Formula, Move, Option, Outcome
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.sentences.formulas import Wording
from rollbook.kit import counted, listed

_CHANGES = {
    "costs": "it costs",
    "target_costs": "it costs the target",
    "loses": "you lose",
    "gains": "you gain",
    "sets": "your",
    "target_loses": "the target loses",
    "target_gains": "the target gains",
    "target_sets": "the target's",
}
_COSTS = ("costs", "target_costs")
_EFFECTS = [key for key in _CHANGES if key not in _COSTS]
_SHORT_AMOUNT = re.compile(r"[\dd.]+( [+−] \d+)?")
MOMENTS = {
    "turn start": "at the start of your turn",
    "turn end": "at the end of your turn",
    "fight start": "when a fight starts",
    "fight end": "when a fight ends",
    "win": "when you win a fight",
    "loss": "when you lose a fight",
    "knockout": "when you put someone out",
    "change": "as soon as",
}


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def move_sentences(wording: Wording, move: Move, place: Place) -> Iterator[str]:
    yield from _declarations("You declare", move.options)
    yield from _declarations("The target declares", move.target_options)
    yield from roll_sentences(wording, move, place)
    if move.requires is not None:
        yield f"It can be made only if {wording.test(move.requires, (*place, 'requires'))}."
    for key in _COSTS:
        yield from map(sentence, _changes(wording, key, getattr(move, key), place))
    if move.uses is not None:
        uses = wording.part(move.uses, (*place, "uses"))
        times = "once" if uses == "1" else f"{uses} times"
        yield f"It can be made {times} in a fight."
    if move.cooldown:
        yield f"You must then go without it for {counted(move.cooldown, 'turn')}."
    if move.targets > 1:
        yield f"It can have up to {move.targets} targets."
    if move.ask:
        yield "It waits for the target to answer."
    if move.unmodified:
        yield "Conditions do not count in it."


def roll_sentences(wording: Wording, part: FollowUp, place: Place) -> Iterator[str]:
    """How a move or a follow-up is rolled, and then each of its outcomes."""
    if part.roll is not None:
        words = f"Roll {wording.amount(part.roll, (*place, 'roll'))}"
        if part.against is not None:
            words += f", against {wording.amount(part.against, (*place, 'against'))}"
        yield f"{words}."
    yield from value_sentences(wording, part.values, place)
    for number, outcome in enumerate(part.outcomes):
        here = (*place, "outcomes", number)
        if outcome.when is not None:
            opening = "Or else, if" if number else "If"
            start = f"{opening} {wording.test(outcome.when, (*here, 'when'))}"
        else:
            start = "Otherwise" if number else "Every time"
        yield " ".join([f"{start}: {outcome.name}.", *_results(wording, outcome, here)])


def event_sentence(wording: Wording, event: Event, place: Place) -> str:
    start = MOMENTS[event.on]
    if event.when is not None:
        start += " " if event.on == "change" else ", if "
        start += wording.test(event.when, (*place, "when"))
    return " ".join([sentence(f"{start}: {event.name}"), *_results(wording, event, place)])


def value_sentences(wording: Wording, values: dict[str, Formula], place: Place) -> Iterator[str]:
    for name, formula in values.items():
        yield f"“{name}” is {wording.amount(formula, (*place, 'values', name))}."


def worths(words: Mapping[str, Formula]) -> str:
    return listed([f"{word} ({worth})" for word, worth in words.items()], "or", most=len(words))


def _declarations(opening: str, options: dict[str, Option]) -> Iterator[str]:
    for name, option in options.items():
        if option.choices:
            yield f"{opening} {name}, which is {worths(option.choices)}."
        else:
            usual = option.least if option.default is None else option.default
            span = f"from {option.least} to {option.most}"
            yield f"{opening} {name}, {span}. Left unsaid, it is {usual}."


def _results(wording: Wording, outcome: Outcome, place: Place) -> Iterator[str]:
    if outcome.says:
        yield outcome.says
    yield from value_sentences(wording, outcome.values, place)
    for key in _EFFECTS:
        yield from map(sentence, _changes(wording, key, getattr(outcome, key), place))
    if outcome.then:
        yield f"Go on to {outcome.then}."
    if outcome.target_then:
        yield f"The target plays {outcome.target_then} back at you."


def _changes(wording: Wording, key: str, amounts: Amounts, place: Place) -> Iterator[str]:
    for name, formula in amounts.items():
        amount = wording.amount(formula, (*place, key, name))
        if key.endswith("sets"):
            yield _setting(wording, key, name, amount)
        elif _SHORT_AMOUNT.fullmatch(amount):
            yield f"{_CHANGES[key]} {amount} {name}"
        else:
            yield f"{_CHANGES[key]} {name} equal to {amount}"


def _setting(wording: Wording, key: str, name: str, amount: str) -> str:
    condition = wording.file.conditions.get(name)
    who = "you are" if key == "sets" else "the target is"
    if condition and amount == "0":
        return f"{who} no longer {name}"
    if condition and condition.lasts == "turns":
        return f"{who} {name} for {amount} {'turn' if amount == '1' else 'turns'}"
    return f"{_CHANGES[key]} {name} becomes {amount}"
