"""`add` with `count=` or `like=`, made of any book's own `add` and `set`."""

from typing import Any

from msgspec.structs import asdict, replace

from rollbook.core.command import Command, Enrolling, sheet_keys
from rollbook.core.renaming import Names, swapped
from rollbook.core.traits import NEW
from rollbook.core.values import NAME
from rollbook.referee.character_lookup import CharacterLookup
from rollbook.referee.context import SeatContext


def is_copying(command: Command) -> bool:
    given = (getattr(command, key, None) for key in ("count", "like"))
    return isinstance(command, Enrolling) and any(given)


def add_copies(ctx: SeatContext, command: Any, renamed: Names) -> None:
    """If the entry is being amended, `renamed` has the names that its copies have come to have."""
    names = [command.name]
    if command.count:
        copies = CharacterLookup(ctx.source).copies(command.name)
        if highest := max(copies, default=0):
            ctx.character(ctx.book.sheet, copies[highest])  # the new numbers rest on them
        first = highest + 1
        names = [NAME.read(f"{command.name} {n}") for n in range(first, first + command.count)]
    names = swapped(names, renamed)
    for name in names:
        _add(ctx, replace(command, name=name, count=None, like=None), command.like)
    sheet = ctx.character(ctx.book.sheet, names[0])
    ctx.actor, ctx.blocks = None, [*ctx.book.rows(ctx, sheet)]
    joining = f"{names[0]} to {names[-1]} join" if names[1:] else f"{names[0]} joins"
    ctx.title = f"{joining} the campaign"
    ctx.result = ({} if command.count else ctx.book.data(sheet)) | {"characters": names}


def _add(ctx: SeatContext, command: Any, like: str | None) -> None:
    book, add = ctx.book, type(command)
    if like is None:
        book.handlers[add](ctx, command)
        return
    model = ctx.character(book.sheet, like)
    keys = {slot.field for slot in sheet_keys(add)}
    copied = {k: v for k, v in book.as_written(model).items() if k in keys - set(book.not_copied)}
    traits = tuple((NEW + trait, rating) for trait, rating in model.traits.items())
    book.handlers[add](ctx, add(name=command.name, traits=traits, **copied))
    copy = ctx.character(book.sheet, command.name)
    copy.supplies, copy.conditions = dict(model.supplies), dict(model.conditions)
    set_: Any = ctx.catalogue.verbs["set"]
    given = {k: v for k, v in asdict(command).items() if k in set_.__struct_fields__}
    book.handlers[set_](ctx, set_(**given))
