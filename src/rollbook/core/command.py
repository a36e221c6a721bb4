"""A command: one thing that someone asks of the referee.

Its class is the only description of a verb. Parsing, help, completion and the reference are
all drawn from the docstring, the examples and the slots.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Struct

from rollbook.core.names import quote
from rollbook.core.slots import Option, Pairs, Slot, Word, slots
from rollbook.core.values import FACES, SWITCH, TEXT


class Command(Struct, frozen=True, omit_defaults=True, tag_field="verb", tag=str.lower):
    examples: ClassVar[tuple[str, ...]]
    gm_only: ClassVar[bool] = False
    logged: ClassVar[bool] = True
    when_asked: ClassVar[bool] = False  # a player may only give it as an answer
    inherits: ClassVar[tuple[str, ...]] = ()  # options set by the command that this one answers

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def actor(self) -> str | None:
        """The character whom the line is about."""
        return getattr(self, "name", None)

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        """Whether a player of just these characters may send it."""
        return self.actor is None or plays(self.actor)

    def amending(self, original: Self) -> Self:
        """This command as the correction of another, where that differs from typing it anew."""
        return self

    def __str__(self) -> str:
        """The line that reads back as this command."""
        given = (slot for slot in slots(type(self)) if getattr(self, slot.field) != slot.default)
        words = (word for slot in given for word in self._written(slot))
        return " ".join([self.verb(), *words])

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

    reason: Annotated[str, Option(TEXT, "what the roll is for", key="for")] = ""
    secret: Annotated[bool, Option(SWITCH, "only you and the GM see the dice and totals")] = False
    dice: Annotated[tuple[int, ...], Option(FACES, "faces rolled elsewhere")] = ()


class SheetCommand(Command, frozen=True, kw_only=True):
    """A command that writes on a sheet."""

    hidden: Annotated[bool | None, Option(SWITCH, "only the GM and its player see the sheet")] = (
        None
    )


class Enrolling(Command, frozen=True):
    """A command that makes characters. A player who sends it plays them."""

    @property
    def names(self) -> list[str]:
        return [self.actor] if self.actor else []

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        return True
