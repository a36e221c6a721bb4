"""A verb for each move of the rules, and the one with which a target answers."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from rollbook.books.own.formulas.text import key_for
from rollbook.books.own.records import Declared, Sheet
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import Move, Option
from rollbook.books.own.verbs.classes import Fields, fields_for, verb_class
from rollbook.books.own.verbs.value_kinds import Step, default_of, kind_of
from rollbook.kit import (
    ALSO,
    CHARACTER,
    CHARACTERS,
    TASK,
    TEXT,
    Menu,
    Refusal,
    Rolling,
    Who,
    listed,
    option,
    quote,
    switch,
)

_BONUS = "bonus"
_FREE = "free"


class Declaring(Rolling, frozen=True):
    """A roll with which the rules' own options may be declared."""

    keys: ClassVar[dict[str, str]] = {}  # the field for each of those options

    @property
    def declared(self) -> Declared:
        return _given(self, self.keys)

    @property
    def modifier(self) -> int:
        return getattr(self, "roll_bonus", 0)


class MakeMove(Declaring, frozen=True):
    target_keys: ClassVar[dict[str, str]] = {}  # the field for each of the target's options
    most_targets: ClassVar[int] = 0
    takes_modifiers: ClassVar[bool] = False
    set_by_task = ("target",)
    name: Who
    task: str | None = TASK
    also: tuple[str, ...] = ALSO

    @property
    def targets(self) -> tuple[str, ...]:
        named = getattr(self, "target", None) or ()
        return (named,) if isinstance(named, str) else named

    @property
    def declared_for_targets(self) -> Declared:
        return _given(self, self.target_keys)

    @property
    def is_free(self) -> bool:
        return getattr(self, "out_of_turn", False)

    @classmethod
    def at(cls, name: str, target: str | None) -> Self:
        """Return the move with its usual options, at this target if it is given one."""
        if target is None:
            return cls(name)
        make: Any = cls
        takes_a_list = cls.most_targets > 1
        command: Self = make(name, target=(target,) if takes_a_list else target)
        return command


class Respond(Declaring, frozen=True):
    examples = ("respond Bo", "respond Bo to=Ana dice=14")
    opposed = True
    name: Who
    to: str | None = option(
        CHARACTER, "whose move; by default the oldest", facing=True, blank="the oldest"
    )
    also: tuple[str, ...] = ALSO

    def amending(self, original: Self) -> Self:
        if self.to != original.to:
            raise Refusal("illegal", "An amended answer stays with the move that it answered.")
        return self


def _given(command: Declaring, keys: Mapping[str, str]) -> Declared:
    values = {name: getattr(command, field) for name, field in keys.items()}
    return {name: value for name, value in values.items() if value is not None}


class _Reserved(MakeMove, frozen=True):
    """Holds the fields that some verbs have, so that no option is given one's name."""

    roll_bonus: int = 0
    out_of_turn: bool = False
    to: str = ""


def move_verb(rules: Rules, verb: str) -> type[MakeMove]:
    move = rules.file.moves[verb]
    checked = rules.moves[verb]
    theirs = {name: f"target {name}" for name in move.target_options}
    keys = fields_for([*move.options, *theirs.values()], _Reserved)
    typed = list(map(key_for, keys))
    fields: Fields = {}
    if checked.needs_target:
        fields["target"] = _target_field(move, reflexive=may_be_own_target(rules, verb))
    for name, each in move.options.items():
        fields[keys[name]] = (int | str | None, _option_field(name, each))
    for name, each in move.target_options.items():
        help = f"the target's {name}, so that they need not be asked"
        key = key_for(theirs[name])
        declared = option(kind_of(each), help, key=key, for_gm=True, typed_only=True)
        fields[keys[theirs[name]]] = (int | str | None, declared)
    takes_modifiers = checked.counts != "nowhere"
    if takes_modifiers and _BONUS not in typed:
        fields["roll_bonus"] = _bonus_field()
    if _FREE not in typed:
        free = switch("it takes no turn in a fight", key=_FREE, for_gm=True, typed_only=True)
        fields["out_of_turn"] = (bool, free)
    label = verb.replace("-", " ").capitalize()
    up_front = ("target", *map(key_for, move.options), "for")
    settings = {
        "keys": {name: keys[name] for name in move.options},
        "target_keys": {name: keys[key] for name, key in theirs.items()},
        "most_targets": move.targets if checked.needs_target else 0,
        "takes_modifiers": takes_modifiers,
        "opposed": checked.needs_target,
        "examples": _examples(verb, move, needs_target=checked.needs_target),
        "menu": Menu(label, "Roll" if move.roll is not None else label, up_front, _is_up),
    }
    return verb_class(MakeMove, verb, _purpose(label, move), fields, settings)


def may_be_own_target(rules: Rules, verb: str) -> bool:
    checked = rules.moves[verb]
    return not (checked.harms or has_a_part_for_targets(rules, verb))


def has_a_part_for_targets(rules: Rules, verb: str) -> bool:
    """Whether a move's targets have something to roll or declare, and so could be asked."""
    move = rules.file.moves[verb]
    checked = rules.moves[verb]
    return checked.needs_target and (checked.target_rolls or move.ask or bool(move.target_options))


def respond_verb(rules: Rules) -> type[Respond]:
    """Its options are those of every move. One that two moves define differently stays text."""
    definitions: dict[str, list[Option]] = {}
    spellings: dict[str, str] = {}
    for move in rules.file.moves.values():
        for name, each in move.target_options.items():
            spelling = spellings.setdefault(key_for(name), name)
            definitions.setdefault(spelling, []).append(each)
    keys = fields_for(definitions, _Reserved)
    fields: Fields = {}
    for name, (first, *others) in definitions.items():
        if all(other == first for other in others):
            declared = _option_field(name, first)
        else:
            declared = option(TEXT, f"your {name}", key=key_for(name), label=name)
        fields[keys[name]] = (int | str | None, declared)
    takes_modifiers = any(move.target_counts != "nowhere" for move in rules.moves.values())
    if takes_modifiers and _BONUS not in spellings:
        fields["roll_bonus"] = _bonus_field()
    settings = {"keys": keys, "menu": Menu("Answer a move", "Roll", ("to", *spellings))}
    purpose = "Answer a move that waits for its target's roll."
    return verb_class(Respond, "respond", purpose, fields, settings)


def _is_up(sheet: Sheet) -> bool:
    return sheet.is_up


def _target_field(move: Move, *, reflexive: bool) -> tuple[Any, Any]:
    details = {"facing": True, "reflexive": reflexive, "blank": "the only enemy"}
    if move.targets > 1:
        help = f"at whom: up to {move.targets}"
        return tuple[str, ...], option(CHARACTERS, help, default=(), **details)
    return str | None, option(CHARACTER, "at whom", **details)


def _option_field(name: str, each: Option) -> object:
    default = default_of(each)
    help = f"{default} unless you say otherwise"
    if not each.choices:
        help = f"from {each.least} to {each.most}; {help}"
    return option(kind_of(each), help, key=key_for(name), label=name, start=default, blank="")


def _bonus_field() -> tuple[Any, Any]:
    help = "for this roll alone"
    return int, option(Step(halves=False), help, default=0, key=_BONUS, label="Bonus or penalty")


def _purpose(label: str, move: Move) -> str:
    """The move's help: what its author says of it, and then what it rolls."""
    sentences = [move.about.strip()] if move.about.strip() else []
    names = listed(dict.fromkeys(outcome.name for outcome in move.outcomes), "or")
    if move.roll is None:
        sentences.append(f"{label}, with no roll.")
    else:
        against = "" if move.against is None else f" against {move.against}"
        sentences.append(f"Roll {move.roll}{against}.")
    if names:
        sentences.append(f"It ends in {names}.")
    return " ".join(sentences)


def _examples(verb: str, move: Move, *, needs_target: bool) -> tuple[str, ...]:
    plain = f"{verb} Ana target=Bo" if needs_target else f"{verb} Ana"
    if not move.options:
        return (plain,)
    name, each = next(iter(move.options.items()))
    value = list(each.choices)[-1] if each.choices else str(each.most)
    return plain, f"{plain} {key_for(name)}={quote(value)}"
