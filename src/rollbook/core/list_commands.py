"""One command for several characters, as one entry."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.context import CommandContext
from rollbook.core.report import EVERYONE, Block, Fact, Heading, Line
from rollbook.core.slots import option
from rollbook.core.value_kinds import CHARACTERS
from rollbook.core.wording import listed

C = TypeVar("C", bound=Command)
Handler = Callable[[CommandContext, C], None]

ALSO = option(
    CHARACTERS, "for the GM: the rest of a squad, who do the same", default=(), label="The same for"
)


def for_each(title: str, after_names: str = "") -> Callable[[Handler[C]], Handler[C]]:
    """Let a handler for one character take a list. The title must name none of them.

    With `after_names`, the title is their names and those words, unless one of them is hidden.
    """

    def decorate(handler: Handler[C]) -> Handler[C]:
        @wraps(handler)
        def handle(ctx: CommandContext, command: C) -> None:
            if len(command.actors) == 1:
                handler(ctx, command.for_all(command.actors))
                return
            for name in command.actors:
                start = len(ctx.blocks)
                handler(ctx, command.for_all([name]))
                told = [Heading(ctx.title), *ctx.blocks[start:]]
                ctx.blocks[start:] = [_about(name, block) for block in told]
            ctx.title = title
            if after_names:
                sheets = [ctx.character(ctx.book.sheet, name) for name in command.actors]
                if not any(sheet.hidden for sheet in sheets):
                    names = listed([sheet.name for sheet in sheets], most=4)
                    ctx.title = f"{names} {after_names}"
            ctx.plain_title = ""
            ctx.actor = EVERYONE
            ctx.only_news = True
            ctx.result = {"characters": list(command.actors)}

        return handle

    return decorate


def _about(name: str, block: Block) -> Block:
    """Mark a block as one character's, so that a hidden one's part is left out whole."""
    if isinstance(block, Heading | Fact | Line) and block.about in (None, EVERYONE):
        return replace(block, about=name)
    return block
