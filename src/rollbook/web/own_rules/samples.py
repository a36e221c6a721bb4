"""The sample sheets that a move's chances are worked out for."""

from collections.abc import Mapping

from msgspec import Struct

from rollbook.books.own.formulas.tree import Node, OnSheet, walk
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import Option
from rollbook.books.own.rules.sheet import value_of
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
    """A box for each thing on either sheet that the move looks at."""
    move = rules.file.moves[verb]
    formulas = [
        each.formula for place, each in rules.parsed.items() if place[:2] == ("moves", verb)
    ]
    boxes = []
    for who, options in ((ACTOR, move.options), (TARGET, move.target_options)):
        used = _names_used(rules, formulas, of_target=who == TARGET)
        for name, words in rules.file.choices.items():
            if name in used:
                boxes.append(SampleBox(who, name, "", tuple(words)))
        for name in [*rules.file.stats, *rules.file.pools, *rules.file.conditions]:
            if name in used:
                boxes.append(SampleBox(who, name, str(value_of(rules, Standing(who), name))))
        boxes += [_option_box(who, name, option) for name, option in options.items()]
    return boxes


def _names_used(rules: Rules, formulas: list[Node], *, of_target: bool) -> set[str]:
    """The names in some formulas, and those that these are worked out from."""
    named = [node for node in walk(*formulas) if isinstance(node, OnSheet)]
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
    return party


def _number(box: SampleBox, text: str, halves: bool) -> int | float:
    number = number_in(text)
    if number is None or number % (0.5 if halves else 1):
        raise Refusal("malformed", f"{box.who}'s {box.label} should be a number, such as 3.")
    return number
