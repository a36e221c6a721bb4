"""Going on with what was under way when the rules changed."""

from rollbook.books.own.records import Challenge, Fight
from rollbook.kit import CommandContext


def take_encounters(ctx: CommandContext) -> None:
    """Take each fight and challenge, since only what a command has taken is followed up."""
    for kind in (Fight, Challenge):
        for record in ctx.every(kind):
            ctx.find(kind, record.id)
