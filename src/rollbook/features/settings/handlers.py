"""Changing a table's settings."""

from msgspec.structs import asdict

from rollbook.core.context import CommandContext
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.value_kinds import DURATION
from rollbook.features.settings.verbs import Configure
from rollbook.referee.settings import settings_at


def change(ctx: CommandContext, command: Configure) -> None:
    if command == Configure():
        example = Configure(deadline=48 * 60)
        raise Refusal("malformed", "Say what changes.", example.hint("For instance"))
    settings = settings_at(ctx)
    ctx.put(settings)
    ctx.title = "How the table runs, from now on"
    if command.deadline is not None:
        settings.deadline = command.deadline
        ctx.tell(Fact("Deadline", DURATION.write(settings.deadline)))
    if command.player_dice is not None:
        settings.player_dice = command.player_dice
        ctx.tell(Fact("Entering dice", "anyone" if settings.player_dice else "the GM alone"))
    if command.forum_dice is not None:
        settings.forum_dice = command.forum_dice
        ctx.tell(Fact("Members' dice", "the forum's" if settings.forum_dice else "Rollbook's"))
    if command.approval is not None:
        settings.approval = command.approval
        ctx.tell(
            Fact("Players' sheets", "need approval" if settings.approval else "change at once")
        )
    ctx.result = asdict(settings)
