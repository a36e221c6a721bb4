"""Moves, follow-ups and events in sentences."""

from collections.abc import Iterator

from rollbook.books.own.formulas.tree import Logic, Node
from rollbook.books.own.rules.file import Event, FollowUp, Move, Option
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.sentences.amounts import MARGIN
from rollbook.books.own.sentences.choices import counted_choices, one_of
from rollbook.books.own.sentences.formulas import Wording
from rollbook.books.own.sentences.outcomes import (
    change_sentences,
    outcome_sentences,
    results,
    sentence,
    value_sentences,
)
from rollbook.kit import counted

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
_DECLARING = {"options": "You declare", "target_options": "The target declares"}
_TIMES = {"1": "once", "2": "twice"}
_LONGEST_ROLL = 40  # characters that leave room in the sentence for what it is against


def move_sentences(wording: Wording, move: Move, place: Place) -> Iterator[str]:
    """What a player must know before making the move comes first."""
    yield from _declarations(wording, move, place)
    yield " ".join(_limits(wording, move, place))
    yield from roll_sentences(wording, move, place)


def _limits(wording: Wording, move: Move, place: Place) -> Iterator[str]:
    if move.requires is not None:
        yield from _requirements(wording, wording.node(move.requires, (*place, "requires")), place)
    for key in ("costs", "target_costs"):
        yield from change_sentences(wording, key, getattr(move, key), place)
    if move.uses is not None:
        uses = wording.amount(move.uses, (*place, "uses"))
        if uses.isdigit():
            yield f"You can use it {_TIMES.get(uses, f'{uses} times')} in a fight."
        else:
            yield f"In a fight, you can use it as many times as {uses}."
    if move.cooldown:
        yield f"After using it, you must go without it for {counted(move.cooldown, 'turn')}."
    if move.targets > 1:
        yield f"It can have up to {move.targets} targets."
    if move.ask:
        yield "It waits for the target to answer."
    if move.unmodified:
        yield "Conditions do not count in it."


def _requirements(wording: Wording, test: Node, place: Place) -> Iterator[str]:
    match test:
        case Logic("and", tests):
            for each in tests:
                yield from _requirements(wording, each, place)
        case Logic("not", (barred,)):
            yield f"You cannot use it if {wording.clause(barred, place)}."
        case _:
            yield f"You can use it only if {wording.clause(test, place)}."


def roll_sentences(wording: Wording, part: FollowUp, place: Place) -> Iterator[str]:
    """How a move or a follow-up is rolled, and then each of its outcomes."""
    later = [
        *value_sentences(wording, part.values, place),
        *outcome_sentences(wording, part.outcomes, place),
    ]
    words = _roll(wording, part, place)
    if part.against is not None and any(MARGIN in each for each in later):
        words += f" The margin is the roll minus {wording.at(place).opposing}."
    yield words.strip()
    yield from later


def _roll(wording: Wording, part: FollowUp, place: Place) -> str:
    if part.roll is None:
        return ""
    roll = wording.amount(part.roll, (*place, "roll"))
    if part.against is None:
        return f"Roll {roll}."
    against = wording.amount(part.against, (*place, "against"))
    if len(roll) > _LONGEST_ROLL or "," in roll + against:
        return f"Roll {roll}. It is against {against}."
    return f"Roll {roll}, against {against}."


def event_sentence(wording: Wording, event: Event, place: Place) -> str:
    start = MOMENTS[event.on]
    if event.when is not None:
        start += " " if event.on == "change" else ", if "
        start += wording.test(event.when, (*place, "when"))
    return " ".join([sentence(f"{start}: {event.name}"), *results(wording, event, place)])


def _declarations(wording: Wording, move: Move, place: Place) -> Iterator[str]:
    if not move.options and not move.target_options:
        return
    counted_names = counted_choices(wording, place)
    for side, opening in _DECLARING.items():
        options: dict[str, Option] = getattr(move, side)
        for name, option in options.items():
            if option.choices:
                here = (*place, side, name, "choices")
                words = one_of(wording, option.choices, here, name in counted_names)
                yield f"{opening} {name}: {words}."
            else:
                yield f"{opening} {name}: {_span(option)}."


def _span(option: Option) -> str:
    usual = option.least if option.default is None else option.default
    if (option.least, option.most, usual) == (0, 1, 0):
        return "1 to use it, or else 0"
    return f"from {option.least} to {option.most}, or {usual} if nothing is said"
