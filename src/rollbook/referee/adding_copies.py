"""`add` with `count=` or `like=`, made of any book's own `add` and `set`."""

from typing import Any

from msgspec.structs import asdict, replace

from rollbook.core.command import Command, Enrolling, sheet_keys
from rollbook.core.renaming import Names, swapped
from rollbook.core.traits import NEW
from rollbook.core.value_kinds import NAME
from rollbook.referee.character_lookup import CharacterLookup
from rollbook.referee.context import SeatContext


def is_copying(command: Command) -> bool:
    if not isinstance(command, Enrolling):
        return False
    return bool(getattr(command, "count", None) or getattr(command, "like", None))


def add_copies(ctx: SeatContext, command: Any, renamed: Names) -> None:
    """If the entry is being amended, `renamed` has the names that its copies have come to have."""
    names = _numbered_names(ctx, command) if command.count else [command.name]
    names = swapped(names, renamed)
    for name in names:
        single = replace(command, name=name, count=None, like=None)
        if command.like is None:
            ctx.book.handlers[type(single)](ctx, single)
        else:
            _add_like(ctx, single, command.like)

    sheet = ctx.character(ctx.book.sheet, names[0])
    ctx.actor = None
    ctx.blocks = list(ctx.book.rows(ctx, sheet))
    joining = f"{names[0]} to {names[-1]} join" if len(names) > 1 else f"{names[0]} joins"
    ctx.title = f"{joining} the campaign"
    sheet_data = {} if command.count else ctx.book.data(sheet)
    ctx.result = sheet_data | {"characters": names}


def _numbered_names(ctx: SeatContext, command: Any) -> list[str]:
    """Names for the new copies, numbered on from the highest that there is."""
    copies = CharacterLookup(ctx.source).copies(command.name)
    highest = max(copies, default=0)
    if highest:
        ctx.character(ctx.book.sheet, copies[highest])  # the new numbers rest on that copy
    numbers = range(highest + 1, highest + 1 + command.count)
    return [NAME.read(f"{command.name} {number}") for number in numbers]


def _add_like(ctx: SeatContext, command: Any, like: str) -> None:
    """Add a copy of another character's sheet, and then set what the command itself gives."""
    book = ctx.book
    add = type(command)
    model = ctx.character(book.sheet, like)
    keys = {slot.field for slot in sheet_keys(add)} - set(book.not_copied)
    copied = {key: value for key, value in book.as_written(model).items() if key in keys}
    traits = tuple((NEW + trait, rating) for trait, rating in model.traits.items())
    book.handlers[add](ctx, add(name=command.name, traits=traits, **copied))

    copy = ctx.character(book.sheet, command.name)
    copy.supplies = dict(model.supplies)
    copy.conditions = dict(model.conditions)

    set_: Any = ctx.catalogue.verbs["set"]
    given = {key: value for key, value in asdict(command).items() if key in set_.__struct_fields__}
    book.handlers[set_](ctx, set_(**given))
