"""Renaming a character, and telling the GM when a hidden one has lost their name."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.core.hints import Blank
from rollbook.core.moves import Button, Move
from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal, Unconfirmed
from rollbook.core.report import Fact
from rollbook.features.renaming.verbs import Rename
from rollbook.referee.context import SeatContext
from rollbook.referee.judging import JudgingContext


def rename(ctx: JudgingContext, command: Rename) -> None:
    old = command.name
    new = command.to
    other = ctx.afresh().namesake(ctx.book.sheet, new)
    if other and other.name != old:
        raise Refusal("illegal", f"{other.name} is already in the campaign.")
    if old == new and not _is_makeshift(ctx, new):
        raise Refusal("illegal", f"{old} has that name already.")
    if not command.reveal and fold(old) != fold(new) and _is_hidden_but_known(ctx, old):
        raise Unconfirmed(
            "illegal",
            f"The others know of {old}, so they would all see the new name.",
            replace(command, reveal=True).hint("To go ahead"),
        )
    ctx.rename({old: new})
    ctx.actor = new
    ctx.title = f"{old} is now {new}" if old != new else f"{old} keeps that name"
    ctx.tell(Fact("Name", f"{new} (was {old})"))
    ctx.result = ctx.book.data(ctx.character(ctx.book.sheet, new)) | {"was": old}
    ctx.only_shown = {key_of(Character, fold(new))}


def _is_hidden_but_known(ctx: JudgingContext, name: str) -> bool:
    return ctx.store.log.is_hidden(name) and ctx.secrecy.has_met(name)


def _is_makeshift(ctx: JudgingContext, name: str) -> bool:
    """Whether a hidden character was given this name when a player took theirs."""
    return any(name == makeshift for _, _, makeshift in ctx.store.log.renames.displaced())


def displacements(ctx: SeatContext) -> Iterator[Move]:
    """A move for the GM for each hidden character who still has a makeshift name."""
    for entry, old, new in ctx.secrecy.displaced_names():
        if ctx.sheets([new]):
            yield Move(
                who=new,
                what=f"A player has taken the name {old}, so your hidden character is now {new}",
                answer=Rename(new, Blank("NEW")),
                since=entry,
                for_gm=True,
                buttons=(Button("Keep that name", Rename(new, new)),),
            )
