"""A command: one thing that someone asks of the referee.

Its class is the only description of a verb. Parsing, help, completion and the reference are
all drawn from the docstring, the examples and the slots.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, dataclass_transform

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from rollbook.core.hints import Blank, Hint
from rollbook.core.names import quote
from rollbook.core.refusal import Refusal
from rollbook.core.slots import (
    MOST_CLASSES,
    Option,
    Pairs,
    Slot,
    Slotted,
    Word,
    option,
    required,
    slots,
    switch,
    word,
)
from rollbook.core.value_kinds import CHARACTER, FACES, SWITCH, TEXT, Signed, lists_characters

Who = Annotated[str, Word(CHARACTER, "who; by default your own character")]


C = TypeVar("C", bound="Command")


class Menu(Struct, frozen=True):
    """How a verb is offered to someone who has never seen a command. All of it is optional."""

    label: str = ""
    button: str = ""
    up_front: tuple[str, ...] = ()  # the options that a form does not fold away
    suggested: Callable[[Any], object] = lambda sheet: False
    popup: tuple[str, ...] = ()  # the keys for a form that holds only five, as Discord's does
    slash: bool = False  # whether it is everyday enough for a slash command of its own
    odds: bool = True  # whether its form shows its odds, if it has any
    folds: tuple[tuple[str, ...], ...] = ()  # groups of keys, each shown as one line that opens
    exclusive: tuple[str, ...] = ()  # choices, as KEY or KEY=VALUE, that rule out other keys
    excluded: tuple[str, ...] = ()  # those other keys, which a form then hides and leaves out


class Habits(Struct, frozen=True):
    """How a verb's players say what they roll against without an option: `at 15`, `vs Bob`."""

    key: str  # the option that takes a difficulty
    words: tuple[str, ...] = ()  # the book's own words before one, beside at and vs
    opposed: Callable[[], "type[Command]"] | None = None  # the verb for `vs` someone


@dataclass_transform(field_specifiers=(word, required))
class Command(
    Struct, metaclass=Slotted, frozen=True, omit_defaults=True, tag_field="verb", tag=str.lower
):
    """A verb. A subclass's fields are its words and options, and its docstring is its help."""

    examples: ClassVar[tuple[str, ...]]
    menu: ClassVar[Menu] = Menu()
    habits: ClassVar[Habits | None] = None
    gm_only: ClassVar[bool] = False
    logged: ClassVar[bool] = True
    slow: ClassVar[bool] = False  # a server works it out apart, so that nobody else waits
    slow_odds: ClassVar[bool] = False
    bookkeeping: ClassVar[bool] = False  # a thread folds it away, so as to read as a story
    when_asked: ClassVar[bool] = False  # a player may only give it as an answer
    needs_approval: ClassVar[bool] = False  # from a player, at a table that asks for approval
    unquestioned: ClassVar[tuple[str, ...]] = ()  # the options that even so need none
    typed: ClassVar[bool] = True  # or else only Rollbook makes it, from some other verb
    judges_another: ClassVar[bool] = False  # its handler judges an earlier entry's command
    too_large_to_store: ClassVar[bool] = False  # its entry keeps only its line and its result
    cannot_amend: ClassVar[str] = ""  # why, if it cannot; {entry} stands for the entry's number
    sets_house_rules: ClassVar[bool] = False  # its options are the fields of the book's rules
    takes_retired: ClassVar[bool] = False  # it may name those who are out of play
    ignores_apart: ClassVar[bool] = False  # even in a scene apart, it is about the real sheets
    set_by_task: ClassVar[tuple[str, ...]] = ()  # options that a roll at a task leaves out
    inherits: ClassVar[tuple[str, ...]] = ()  # options set by the command that this one answers

    @classmethod
    def label(cls) -> str:
        return cls.menu.label or cls.verb().capitalize()

    @classmethod
    def is_personal(cls) -> bool:
        """Whether its first word is a character, and must be given."""
        if not slots(cls):
            return False
        first = slots(cls)[0]
        return first.spec.value is CHARACTER and first.required

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def actor(self) -> str | None:
        """The character whom the line is about."""
        return getattr(self, "name", None)

    @property
    def others(self) -> tuple[str, ...] | None:
        """The others who do the same as the actor, or None if the verb takes no list."""
        return getattr(self, "also", None)

    @property
    def actors(self) -> tuple[str, ...]:
        """The actor and the others who do the same, each named once."""
        everyone = [self.actor, *(self.others or ())]
        names = [name for name in everyone if name]
        return tuple(dict.fromkeys(names))

    def for_all(self, names: Sequence[str]) -> Self:
        """Return the same command for all of these characters. The verb must take a list."""
        return replace(self, name=names[0], also=tuple(names[1:]))

    @property
    def claims(self) -> list[str]:
        """The names that this command gives to characters."""
        return []

    def awaits_approval(self) -> bool:
        """Whether a player's use of it waits for the GM, at a table that asks for approval."""
        if not self.needs_approval:
            return False
        options = {slot.key for slot in self._given() if not isinstance(slot.spec, Word)}
        only_unquestioned = bool(options) and options <= set(self.unquestioned)
        return not only_unquestioned

    def require_complete(self) -> None:
        """Refuse what could never be played, so that it is not kept in a draft either."""

    def require_clear_signs(self) -> None:
        """Refuse a newly typed sign that this verb would misread, whatever is on the sheet."""

    def as_stored(self) -> Self:
        """Return the command as the log or a draft keeps it, where a number has no plus sign."""
        return convert(to_builtins(self, enc_hook=int), type(self))

    def is_slow(self) -> bool:
        return self.slow

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        """Whether a player of just these characters may send it."""
        return self.actor is None or plays(self.actor)

    def amending(self, original: Self) -> Self:
        """Return this command as a correction of `original`, or refuse a change that cannot be."""
        return self

    def __str__(self) -> str:
        """Return the line that reads back as this command."""
        words = [self.verb()]
        for slot in self._given():
            words.extend(self._written(slot))
        return " ".join(words)

    def hint(self, why: str = "") -> Hint:
        """Return a hint that suggests this command. `why` opens it, as in "To rest"."""
        given = []
        for slot in self._given():
            value = getattr(self, slot.field)
            if not isinstance(value, Blank) and not isinstance(slot.spec, Pairs):
                given.append((slot.key, slot.spec.value.write(value)))
        after_verb = str(self).partition(" ")[2]
        return Hint(self.verb(), after_verb, why, tuple(given))

    def _given(self) -> Iterator[Slot]:
        """Yield the slots whose value is not the default."""
        return (slot for slot in slots(type(self)) if getattr(self, slot.field) != slot.default)

    def _written(self, slot: Slot) -> list[str]:
        """Return the words that give this slot its value in a line."""
        value = getattr(self, slot.field)
        write = slot.spec.value.write
        if isinstance(slot.spec, Word):
            return [f"{slot.spec.after} {quote(write(value))}".lstrip()]
        if isinstance(slot.spec, Pairs):
            return [f"{quote(key)}={quote(write(item))}" for key, item in value]
        return [f"{slot.key}={quote(write(value))}"]


class Rolling(Command, frozen=True, kw_only=True):
    """A command that may roll dice."""

    opposed: ClassVar[bool] = False  # its result has someone else's dice in it too

    reason: str = option(TEXT, "what the roll is for", default="", key="for", label="What for?")
    secret: bool = switch("only you and the GM see the dice and totals", label="Roll in secret")
    dice: tuple[int, ...] = option(
        FACES, "faces rolled elsewhere", default=(), label="Dice rolled elsewhere"
    )


class SheetCommand(Command, frozen=True, kw_only=True):
    """A command that writes on a sheet."""

    bookkeeping = True
    needs_approval = True
    hidden: bool | None = option(
        SWITCH, "only the GM and its player see the sheet", label="Hide the sheet"
    )

    def require_complete(self) -> None:
        """Refuse `wits=+1`: a draft would lose the sign, and so take it as the whole value."""
        given = [(slot.key, getattr(self, slot.field)) for slot in sheet_keys(type(self))]
        given += getattr(self, "traits", ())
        changes = [f"{quote(key)}={value}" for key, value in given if isinstance(value, Signed)]
        if changes and not self.claims:
            raise Refusal(
                "ambiguous",
                f"{changes[0]} could be a change or the whole value.",
                Hint("adjust", " ".join([quote(",".join(self.actors)), *changes]), "For a change"),
                self.as_stored().hint("For the whole value"),
            )


class Enrolling(Command, frozen=True):
    """A command that makes characters. A player who sends it plays them."""

    needs_approval = True
    takes_retired = True

    @property
    def claims(self) -> list[str]:
        return [self.actor] if self.actor else []

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        return True


def renamed(
    command: C, one: Callable[[str], str], several: Callable[[Sequence[str]], tuple[str, ...]]
) -> C:
    """Return the command with each character put through `one`, and each list through `several`."""
    names: dict[str, object] = {}
    for slot in character_slots(type(command)):
        typed = getattr(command, slot.field)
        if not typed:
            continue
        if slot.spec.value is CHARACTER:
            names[slot.field] = one(typed)
        else:
            names[slot.field] = several(typed)
    return replace(command, **names)


@lru_cache(maxsize=MOST_CLASSES)
def character_slots(kind: type[Command]) -> tuple[Slot, ...]:
    """Return a verb's slots that take a character, or a list of them."""
    return tuple(
        slot
        for slot in slots(kind)
        if slot.spec.value is CHARACTER or lists_characters(slot.spec.value)
    )


def sheet_keys(kind: type[Command]) -> list[Slot]:
    """Return the options of `add` or `set` that are written on the sheet."""
    options = [slot for slot in slots(kind) if isinstance(slot.spec, Option)]
    return [slot for slot in options if slot.key not in ("count", "like")]
