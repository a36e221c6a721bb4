"""The loader's mistakes, as someone at a form needs them."""

from collections.abc import Sequence

from rollbook.books.own.rules.mistakes import Mistake, Place
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.parts import PARTS

# The loader speaks of the file, which the reader of a form has never seen.
FOR_A_FORM = {
    "put halves = true by the title": "tick “Half points” on the page for the title",
    'give it a test, or a moment such as on = "turn start"': "give it a test, or another moment",
    "Give the roll a name in the move's values": "Give the dice a name under “More rolls”",
    "A roll belongs in the values of a move": "Dice belong under “More rolls” on a move's page",
    "give it a lower least value": "change “Its lowest value”",
    "Give it an against first": "Fill in “Against” first",
    "only where the roll has an against": "only if “Against” is filled in",
    "against has no dice": "“Against” has no dice",
    "Use it in against": "Use it under “Against”",
    "either choices, or a least, a most and a default": "either words or numbers, and not both",
}


def explain(mistakes: Sequence[Mistake], boxes: Boxes) -> list[str]:
    """Put each mistake beside its box, and return those that lie elsewhere in the rules."""
    elsewhere = []
    for mistake in mistakes:
        cause = mistake.cause
        for in_file, on_form in FOR_A_FORM.items():
            cause = cause.replace(in_file, on_form)
        if box := boxes.box_for(mistake.place):
            boxes.faults.setdefault(box, cause)
        else:
            elsewhere.append(f"In {part_at(mistake.place)}: {cause}")
    # A mistake on this page may be the only cause of the others.
    return [] if boxes.faults else list(dict.fromkeys(elsewhere))


def part_at(place: Place) -> str:
    part = PARTS.get(str(place[0])) if place else None
    if part is None:
        return "the rules"
    if part.noun and len(place) > 1:
        return f"the {part.noun} “{place[1]}”"
    return f"“{part.title}”"
