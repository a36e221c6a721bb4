"""`add`, `set`, `sheet` and `adjust`, for a book whose sheets need no rules of their own.

A book may give `add` and `set` more options, each of which is written to the field of that name.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

from rollbook.core.book import Handler
from rollbook.core.command import Command, Enrolling, Menu, SheetCommand, Who, sheet_keys
from rollbook.core.context import CommandContext
from rollbook.core.names import distinct, exactly
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.sheets import editing, enrolling, show_sheet
from rollbook.core.slots import option, pairs, word
from rollbook.core.squads import ALSO, for_each
from rollbook.core.traits import NEW, move_traits, require_whole_value, write_traits
from rollbook.core.values import CHANGE, CHARACTER, NAME, RATING, Number

MOST_COPIES = 50
COUNT = option(
    Number(least=1, most=MOST_COPIES),
    "make so many numbered copies, as the GM",
    label="How many",
    for_gm=True,
)
LIKE = option(
    CHARACTER,
    "start from that sheet, unhurt, as the GM",
    label="Copy of",
    blank="nobody",
    for_gm=True,
)


class Add(SheetCommand, Enrolling, frozen=True):
    """Make a character."""

    examples: ClassVar[tuple[str, ...]] = ("add Mo wits=2",)
    menu = Menu("A new character", "Add the character", ("hidden", "count"))
    name: str = word(NAME)
    traits: tuple[tuple[str, int | None], ...] = pairs(RATING, "a trait", key="TRAIT")
    count: int | None = COUNT
    like: str | None = LIKE


class Set(SheetCommand, frozen=True):
    """Change a sheet. TRAIT=none removes a trait; +TRAIT=N adds a look-alike."""

    examples: ClassVar[tuple[str, ...]] = ("set Mo wits=3",)
    menu = Menu("Edit the sheet", "Save changes", ("hidden",))
    name: Who
    traits: tuple[tuple[str, int | None], ...] = pairs(RATING, "a trait", key="TRAIT")


class ShowSheet(Command, frozen=True, tag="sheet"):
    """Show a character."""

    examples = ("sheet Kira",)
    menu = Menu(slash=True)
    logged = False
    name: Who


class Adjust(Command, frozen=True):
    """Move a trait by so many points."""

    examples = ("adjust Kira wits=+1", "adjust Kira,Tam wits=-1")
    menu = Menu("Move a trait", "Adjust")
    gm_only = True
    name: Who
    traits: tuple[tuple[str, int], ...] = pairs(CHANGE, "a trait", key="TRAIT")
    also: tuple[str, ...] = ALSO


def add(ctx: CommandContext, command: Add) -> None:
    sheet = ctx.book.sheet(command.name)
    with enrolling(ctx, sheet):
        _write(sheet, command)


def set_(ctx: CommandContext, command: Set) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name)
    with editing(ctx, sheet):
        _write(sheet, command)


def show(ctx: CommandContext, command: ShowSheet) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name)
    show_sheet(ctx, sheet, Fact("State", ctx.book.condition(sheet)))


@for_each("Sheets change")
def adjust(ctx: CommandContext, command: Adjust) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name)
    if not command.traits:
        raise Refusal("malformed", "Say which trait moves, and by how much.")
    with editing(ctx, sheet, f"The GM adjusts {sheet.name}"):
        move_traits(sheet, _past_numbers(sheet, command.traits, change=True))


def _write(sheet: Character, command: Add | Set) -> None:
    write_traits(sheet, _past_numbers(sheet, command.traits, change=False))
    for slot in sheet_keys(type(command)):
        if (value := getattr(command, slot.field)) is not None:
            setattr(
                sheet, slot.field, tuple(distinct(value)) if isinstance(value, tuple) else value
            )


def _past_numbers(sheet: Character, pairs: Iterable[tuple[str, Any]], *, change: bool) -> list[Any]:
    """Write the pairs that name one of the sheet's own numbers, and return the rest as traits."""
    numbers, traits = sheet.numbers, []
    for typed, value in pairs:
        if (name := exactly(typed.removeprefix(NEW), numbers)) and value is not None:
            if not change:
                require_whole_value(sheet.name, name, value, getattr(sheet, name))
            setattr(sheet, name, int(value) + change * getattr(sheet, name))
        else:
            traits.append((typed, value))
    return traits


SHEET_VERBS: dict[type[Command], Handler] = {Add: add, Set: set_, ShowSheet: show, Adjust: adjust}
