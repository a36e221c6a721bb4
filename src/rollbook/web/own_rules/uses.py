"""Finding what in the rules needs a pool, a choice, a table or a follow-up."""

from collections.abc import Iterator

from rollbook.books.own.formulas.text import key_of
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import Move, Outcome, RulesFile
from rollbook.books.own.rules.mistakes import Place
from rollbook.web.own_rules.explaining import part_at
from rollbook.web.own_rules.parts import COSTS, EFFECTS

_LEADS = ("then", "target_then")


def users_of(rules: Rules, part: str, name: str) -> list[str]:
    """The other parts of the rules that name it, in words."""
    if part == "moves":
        return []
    places = []
    keys = _LEADS if part == "follow_ups" else (*EFFECTS, *COSTS)
    for place, holder in _holders(rules.file):
        if key_of(name) in _named_by(holder, keys):
            places.append(place)
    for place, parsed in rules.parsed.items():
        if part != "follow_ups" and any(each.meaning.name == name for each in parsed.mentions):
            places.append(place)
    return list(dict.fromkeys(part_at(place) for place in places if place[:2] != (part, name)))


def _holders(file: RulesFile) -> Iterator[tuple[Place, Move | Outcome]]:
    for verb, move in file.moves.items():
        yield ("moves", verb), move
        for outcome in move.outcomes:
            yield ("moves", verb), outcome
    for name, follow_up in file.follow_ups.items():
        for outcome in follow_up.outcomes:
            yield ("follow_ups", name), outcome
    for event in file.events:
        yield ("events",), event


def _named_by(holder: Move | Outcome, keys: tuple[str, ...]) -> Iterator[str]:
    for key in keys:
        setting = getattr(holder, key, "")
        yield from map(key_of, [setting] if isinstance(setting, str) else setting)
