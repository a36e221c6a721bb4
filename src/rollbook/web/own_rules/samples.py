"""The sample sheets that a move's chances are worked out for."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.own.formulas.text import comma_advice
from rollbook.books.own.formulas.tree import OnSheet, walk
from rollbook.books.own.rules.checked import CheckedRoll, Rules
from rollbook.books.own.rules.file import Option
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.rules.sheet import full_of, start_of, value_of
from rollbook.books.own.rules.standing import Party, Play, Standing
from rollbook.core.refusal import Refusal
from rollbook.web.own_rules.fields import number_in

PREFIX = "_sample:"
ACTOR = "The actor"
TARGET = "The target"


class SampleBox(Struct, frozen=True):
    who: str
    label: str
    usual: str  # what an empty box means
    words: tuple[str, ...] = ()  # if it is a list

    @property
    def name(self) -> str:
        return f"{PREFIX}{self.who}:{self.label}"


def sample_boxes(rules: Rules, verb: str) -> list[SampleBox]:
    """A box for each thing on either sheet that the move looks at or changes."""
    move = rules.file.moves[verb]
    named = _looked_at(rules, verb) + changed_by(rules, verb)
    boxes = []
    for who, options in ((ACTOR, move.options), (TARGET, move.target_options)):
        used = _names_used(rules, named, of_target=who == TARGET)
        for name, words in rules.file.choices.items():
            if name in used:
                boxes.append(SampleBox(who, name, "", tuple(words)))
        for name in [*rules.file.stats, *rules.file.pools, *rules.file.conditions]:
            if name in used:
                boxes.append(SampleBox(who, name, str(value_of(rules, Standing(who), name))))
        boxes += [_option_box(who, name, option) for name, option in options.items()]
    return boxes


def _rolls(rules: Rules, verb: str) -> list[tuple[Place, CheckedRoll, bool]]:
    """The move and the follow-ups that it leads to, each with whether the target plays it."""
    rolls: list[tuple[Place, CheckedRoll, bool]] = [
        (("moves", verb), rules.moves[verb].roll, False)
    ]
    seen = set()
    for _, roll, by_target in rolls:  # The list grows as follow-ups are found.
        for outcome in roll.outcomes:
            for name, side in ((outcome.then, by_target), (outcome.target_then, not by_target)):
                if name and (name, side) not in seen:
                    seen.add((name, side))
                    rolls.append((("follow_ups", name), rules.follow_ups[name], side))
    return rolls


def _looked_at(rules: Rules, verb: str) -> list[OnSheet]:
    named = []
    for start, _, by_target in _rolls(rules, verb):
        formulas = [each.formula for place, each in rules.parsed.items() if place[:2] == start]
        for node in walk(*formulas):
            if isinstance(node, OnSheet):
                named.append(OnSheet(node.name, node.of_target != by_target))
    return named


def changed_by(rules: Rules, verb: str) -> list[OnSheet]:
    """The pools and stats that the move's costs and effects name, with the target's first."""
    changed = [OnSheet(cost.name, cost.on_target) for cost in rules.moves[verb].costs]
    for _, roll, by_target in _rolls(rules, verb):
        for outcome in roll.outcomes:
            changed += [OnSheet(each.name, each.on_target != by_target) for each in outcome.effects]
    numbers = [each for each in dict.fromkeys(changed) if each.name not in rules.file.conditions]
    return sorted(numbers, key=lambda each: not each.of_target)


def _names_used(rules: Rules, named: list[OnSheet], *, of_target: bool) -> set[str]:
    """One side's names, and those that these are worked out from."""
    waiting = [node.name for node in named if node.of_target == of_target]
    used = set()
    while waiting:
        name = waiting.pop()
        if name in used:
            continue
        used.add(name)
        source = rules.pools[name].full if name in rules.pools else rules.values.get(name)
        waiting += [node.name for node in walk(source) if isinstance(node, OnSheet)]
    return used


def _option_box(who: str, name: str, option: Option) -> SampleBox:
    usual = option.least if option.default is None else option.default
    return SampleBox(who, name, str(usual), tuple(option.choices))


def with_usual_pools(rules: Rules, boxes: list[SampleBox], play: Play) -> list[SampleBox]:
    """An empty box for a pool means its start, which may follow from the other boxes."""
    standings = {party.standing.name: party.standing for party in (play.actor, *play.targets)}
    shown = []
    for box in boxes:
        if box.label in rules.pools and box.who in standings:
            box = replace(box, usual=str(start_of(rules, standings[box.who], box.label)))
        shown.append(box)
    return shown


def sample_play(rules: Rules, verb: str, boxes: list[SampleBox], sent: Mapping[str, str]) -> Play:
    actor = _party(rules, ACTOR, boxes, sent)
    if not rules.moves[verb].needs_target:
        return Play(verb, actor)
    return Play(verb, actor, (_party(rules, TARGET, boxes, sent),))


def _party(rules: Rules, who: str, boxes: list[SampleBox], sent: Mapping[str, str]) -> Party:
    party = Party(Standing(who))
    standing = party.standing
    for box in boxes:
        text = sent.get(box.name, "").strip()
        name = box.label
        if box.who != who or not text:
            continue
        if name in rules.file.choices:
            standing.choices[name] = text
        elif box.words:
            party.options[name] = text if text in box.words else box.words[0]
        elif name in rules.file.stats:
            standing.stats[name] = _number(box, text, rules.file.halves)
        elif name in rules.file.pools:
            standing.pools[name] = _number(box, text, rules.file.halves)
        elif name in rules.file.conditions:
            standing.conditions[name] = int(_number(box, text, halves=False))
        else:
            party.options[name] = int(_number(box, text, halves=False))
    _make_room(rules, standing)
    return party


def _make_room(rules: Rules, standing: Standing) -> None:
    """A sample with more in a pool than it holds is someone whose sheet has a higher full value."""
    for name, number in standing.pools.items():
        full = full_of(rules, standing, name)
        if full is not None and number > full and not rules.file.pools[name].overfills:
            standing.fulls[name] = number


def _number(box: SampleBox, text: str, halves: bool) -> int | float:
    number = number_in(text)
    if number is None or number % (0.5 if halves else 1):
        cause = f"{box.who}'s {box.label} should be a number, such as 3."
        raise Refusal("malformed", comma_advice(text) or cause)
    return number
