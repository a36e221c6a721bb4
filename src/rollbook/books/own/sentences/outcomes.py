"""When each outcome happens, and what it does, in sentences."""

import re
from collections.abc import Iterator, Sequence
from math import inf

from rollbook.books.own.formulas.dice import Dice
from rollbook.books.own.formulas.tables import Band
from rollbook.books.own.formulas.tree import Comparison, Constant, Named, Node, OnSheet, Sum, Term
from rollbook.books.own.rules.file import Amounts, Formula, Outcome
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.sentences.formulas import Wording

_CHANGES = {
    "costs": "it costs",
    "target_costs": "it costs the target",
    "loses": "you lose",
    "gains": "you gain",
    "target_loses": "the target loses",
    "target_gains": "the target gains",
}
_EFFECTS = ("loses", "gains", "sets", "target_loses", "target_gains", "target_sets")
_SHORT_AMOUNT = re.compile(r"[\dd.]+( [+−] \d+)?")


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def quantity(amount: str, name: str) -> str:
    return f"{amount} {name}" if _SHORT_AMOUNT.fullmatch(amount) else f"{name} equal to {amount}"


def outcome_sentences(wording: Wording, outcomes: Sequence[Outcome], place: Place) -> Iterator[str]:
    places = [(*place, "outcomes", number) for number in range(len(outcomes))]
    if len(outcomes) == 1 and outcomes[0].when is None:
        said = " ".join(results(wording, outcomes[0], places[0]))
        yield said or f"The result is “{outcomes[0].name}”."
        return
    tests = [
        wording.node(outcome.when, (*here, "when"))
        for outcome, here in zip(outcomes, places, strict=True)
        if outcome.when is not None
    ]
    openings = [] if wording.file.halves else list(_band_openings(tests))
    for test in tests[len(openings) :]:
        opening = "Or else, if" if openings else "If"
        openings.append(f"{opening} {wording.clause(test, place)}")
    openings.append("Otherwise")
    for opening, outcome, here in zip(openings, outcomes, places, strict=False):
        yield " ".join([f"{opening}: {outcome.name}.", *results(wording, outcome, here)])


def _band_openings(tests: list[Node]) -> Iterator[str]:
    """Say "On 3 to 6" for as long as each outcome takes one unbroken band of what is left."""
    lowest = -inf
    highest = inf
    taken: list[Band] = []  # those that lie between the two
    for test in tests:
        band = _band(test)
        if band is None:
            return
        low = max(band[0], lowest)
        high = min(band[1], highest)
        if low > high or any(low <= end and start <= high for start, end in taken):
            return
        if low == lowest:
            lowest = high + 1
        elif high == highest:
            highest = low - 1
        else:
            taken.append((low, high))
        yield f"On {_band_in_words(low, high)}"


def _band(test: Node) -> Band | None:
    match test:
        case Comparison(Named("roll"), ((sign, Constant(int(number))),)):
            bands: dict[str, Band] = {
                "<=": (-inf, number),
                "<": (-inf, number - 1),
                "==": (number, number),
                ">=": (number, inf),
                ">": (number + 1, inf),
            }
            return bands.get(sign)
        case Comparison(Constant(int(low)), (("<=", Named("roll")), ("<=", Constant(int(high))))):
            return low, high
    return None


def _band_in_words(low: float, high: float) -> str:
    if low == -inf:
        return f"{high} or less"
    if high == inf:
        return f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def value_sentences(wording: Wording, values: dict[str, Formula], place: Place) -> Iterator[str]:
    for name, formula in values.items():
        here = (*place, "values", name)
        amount = wording.amount(formula, here)
        if isinstance(wording.node(formula, here), Dice):
            yield f"For “{name}”, roll {amount}."
        elif place:
            yield f"“{name}” is {amount}."
        else:
            yield f"Your {name} is {amount}."


def results(wording: Wording, outcome: Outcome, place: Place) -> Iterator[str]:
    if outcome.says:
        yield outcome.says
    yield from value_sentences(wording, outcome.values, place)
    for key in _EFFECTS:
        yield from change_sentences(wording, key, getattr(outcome, key), place)
    if outcome.then:
        yield f"Go on to “{outcome.then}”."
    if outcome.target_then:
        yield f"The target then plays “{outcome.target_then}”, with you as their target."


def change_sentences(wording: Wording, key: str, amounts: Amounts, place: Place) -> Iterator[str]:
    for name, formula in amounts.items():
        here = (*place, key, name)
        if key in _CHANGES:
            yield sentence(f"{_CHANGES[key]} {quantity(wording.amount(formula, here), name)}")
        else:
            changed = OnSheet(name, of_target=key == "target_sets")
            yield sentence(_setting(wording, changed, wording.node(formula, here), here))


def _setting(wording: Wording, changed: OnSheet, formula: Node, place: Place) -> str:
    words = wording.at(place)
    amount = words.number(formula)
    name = changed.name
    if condition := wording.file.conditions.get(name):
        who = "the target is" if changed.of_target else "you are"
        if amount == "0":
            return f"{who} no longer {name}"
        if condition.lasts == "turns" and _SHORT_AMOUNT.fullmatch(amount):
            return f"{who} {name} for {amount} {'turn' if amount == '1' else 'turns'}"
        if condition.lasts == "turns":
            return f"{who} {name} for as many turns as {amount}"
        if amount == "1":
            return f"{'the target gets' if changed.of_target else 'you get'} the condition “{name}”"
    match formula:
        case Sum((Term(1, first), Term(1, step))) if first == changed:
            return f"{words.number(changed)} changes by {words.number(step)}"
    return f"{words.number(changed)} becomes {amount}"
