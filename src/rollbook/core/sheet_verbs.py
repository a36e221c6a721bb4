"""`add`, `set`, `sheet` and `adjust`, for a book whose sheets need no rules of their own.

A book may give `add` and `set` more options, each of which is written to the field of that name.
"""

from collections.abc import Iterable
from typing import ClassVar

from rollbook.core.book import Handler
from rollbook.core.command import Command, Enrolling, Menu, SheetCommand, Who, sheet_keys
from rollbook.core.context import CommandContext
from rollbook.core.list_commands import ALSO, for_each
from rollbook.core.names import distinct, exactly
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.sheets import editing, enrolling, show_sheet
from rollbook.core.slots import option, pairs, word
from rollbook.core.traits import NEW, move_traits, require_whole_value, write_traits
from rollbook.core.value_kinds import CHANGE, CHARACTER, NAME, RATING, Number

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
        _move(sheet, command.traits)


def _write(sheet: Character, command: Add | Set) -> None:
    """Write the command's numbers, traits and other options on the sheet."""
    traits = []
    for typed, rating in command.traits:
        field = _number_named(typed, sheet)
        if field and rating is not None:
            require_whole_value(sheet.name, field, rating, getattr(sheet, field))
            setattr(sheet, field, int(rating))
        else:
            traits.append((typed, rating))
    write_traits(sheet, traits)
    for slot in sheet_keys(type(command)):
        value = getattr(command, slot.field)
        if isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            value = tuple(distinct(value))
        if value is not None:
            setattr(sheet, slot.field, value)


def _move(sheet: Character, changes: Iterable[tuple[str, int]]) -> None:
    """Add each change to the number or trait that it names."""
    traits = []
    for typed, change in changes:
        if field := _number_named(typed, sheet):
            setattr(sheet, field, getattr(sheet, field) + change)
        else:
            traits.append((typed, change))
    move_traits(sheet, traits)


def _number_named(typed: str, sheet: Character) -> str | None:
    """Return the field among the sheet's `numbers` that was typed, if any."""
    return exactly(typed.removeprefix(NEW), sheet.numbers)


SHEET_VERBS: dict[type[Command], Handler] = {Add: add, Set: set_, ShowSheet: show, Adjust: adjust}
