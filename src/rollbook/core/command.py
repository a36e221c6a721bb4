"""A command: one thing that someone asks of the referee.

Its class is the only description of a verb. Parsing, help, completion and the reference are
all drawn from the docstring, the examples and the slots.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, dataclass_transform

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from rollbook.core.hints import Blank, Hint
from rollbook.core.names import quote
from rollbook.core.refusal import Refusal
from rollbook.core.slots import (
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
from rollbook.core.values import CHARACTER, FACES, SWITCH, TEXT, Signed, lists_characters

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


class Habits(Struct, frozen=True):
    """How a verb's players say what they roll against without an option: `at 15`, `vs Bob`."""

    key: str  # the option that takes a difficulty
    words: tuple[str, ...] = ()  # the book's own words before one, beside at and vs
    opposed: Callable[[], "type[Command]"] | None = None  # the verb for `vs` someone


@dataclass_transform(field_specifiers=(word, required))
class Command(
    Struct, metaclass=Slotted, frozen=True, omit_defaults=True, tag_field="verb", tag=str.lower
):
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
    needs_seats: ClassVar[bool] = False  # it means nothing in a browser alone
    judges_another: ClassVar[bool] = False  # its handler judges an earlier entry's command
    too_large_to_store: ClassVar[bool] = False  # its entry keeps only its line and its result
    cannot_amend: ClassVar[str] = ""  # why, if it cannot; {entry} stands for the entry's number
    sets_house_rules: ClassVar[bool] = False  # its options are the fields of the book's rules
    takes_retired: ClassVar[bool] = False  # it may name those who are out of play
    set_by_task: ClassVar[tuple[str, ...]] = ()  # options that a roll at a task leaves out
    inherits: ClassVar[tuple[str, ...]] = ()  # options set by the command that this one answers

    @classmethod
    def label(cls) -> str:
        return cls.menu.label or cls.verb().capitalize()

    @classmethod
    def is_personal(cls) -> bool:
        """Whether its first word is a character."""
        return any(slot.spec.value is CHARACTER and slot.required for slot in slots(cls)[:1])

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def actor(self) -> str | None:
        """The character whom the line is about."""
        return getattr(self, "name", None)

    @property
    def others(self) -> tuple[str, ...] | None:
        """Who does the same as the actor. None if the verb has no `also`, and so takes no list."""
        return getattr(self, "also", None)

    @property
    def actors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.actor, *(self.others or ())))))

    def for_all(self, names: Sequence[str]) -> Self:
        """The same for each of these, if the verb takes a list."""
        return replace(self, name=names[0], also=tuple(names[1:]))

    @property
    def claims(self) -> list[str]:
        """The names that it gives to characters."""
        return []

    def awaits_approval(self) -> bool:
        given = {slot.key for slot in self._given() if not isinstance(slot.spec, Word)}
        return self.needs_approval and not (given and given <= set(self.unquestioned))

    def require_complete(self) -> None:
        """Refuse what could never be played, so that it is not kept in a draft either."""

    def require_clear_signs(self) -> None:
        """Refuse a newly typed sign that this verb would misread, whatever is on the sheet."""

    def as_stored(self) -> Self:
        """As the log or a draft keeps it, where a number does not remember its plus sign."""
        return convert(to_builtins(self, enc_hook=int), type(self))

    def is_slow(self) -> bool:
        return self.slow

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        """Whether a player of just these characters may send it."""
        return self.actor is None or plays(self.actor)

    def amending(self, original: Self) -> Self:
        """This command as the correction of another, where that differs from typing it anew."""
        return self

    def __str__(self) -> str:
        """The line that reads back as this command."""
        words = (text for slot in self._given() for text in self._written(slot))
        return " ".join([self.verb(), *words])

    def hint(self, why: str = "") -> Hint:
        given = tuple(
            (slot.key, slot.spec.value.write(value))
            for slot in self._given()
            if not isinstance(value := getattr(self, slot.field), Blank)
            and not isinstance(slot.spec, Pairs)
        )
        return Hint(self.verb(), str(self).partition(" ")[2], why, given)

    def _given(self) -> Iterator[Slot]:
        return (slot for slot in slots(type(self)) if getattr(self, slot.field) != slot.default)

    def _written(self, slot: Slot) -> Iterator[str]:
        value, spec = getattr(self, slot.field), slot.spec
        if isinstance(spec, Word):
            yield f"{spec.after} {quote(spec.value.write(value))}".lstrip()
        elif isinstance(spec, Pairs):
            yield from (f"{quote(key)}={quote(spec.value.write(item))}" for key, item in value)
        else:
            yield f"{slot.key}={quote(spec.value.write(value))}"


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

    bookkeeping = needs_approval = True
    hidden: bool | None = option(
        SWITCH, "only the GM and its player see the sheet", label="Hide the sheet"
    )

    def require_complete(self) -> None:
        """A draft would lose the sign of `wits=+1`, and so turn a change into the whole value."""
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

    needs_approval = takes_retired = True

    @property
    def claims(self) -> list[str]:
        return [self.actor] if self.actor else []

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        return True


def renamed(
    command: C, one: Callable[[str], str], several: Callable[[Sequence[str]], tuple[str, ...]]
) -> C:
    """The command with each character, and each list of them, swapped."""
    names: dict[str, object] = {}
    for slot in character_slots(type(command)):
        if typed := getattr(command, slot.field):
            names[slot.field] = one(typed) if slot.spec.value is CHARACTER else several(typed)
    return replace(command, **names)


@cache
def character_slots(kind: type[Command]) -> tuple[Slot, ...]:
    """Those that take a character, or a list of them."""
    return tuple(
        s for s in slots(kind) if s.spec.value is CHARACTER or lists_characters(s.spec.value)
    )


def sheet_keys(kind: type[Command]) -> list[Slot]:
    """The options of `add` or `set` that are written on the sheet."""
    return [s for s in slots(kind) if isinstance(s.spec, Option) and s.key not in ("count", "like")]
