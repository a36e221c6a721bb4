"""Setting a task, whose move and outcomes must fit one another."""

from msgspec.structs import replace

from rollbook.books.own.game import Game
from rollbook.books.own.verbs.tasks import NOTHING_ADDED, SetTask
from rollbook.kit import CommandContext, exactly, handle_task


def set_task(game: Game, ctx: CommandContext, command: SetTask) -> None:
    """A task needs no traits here, since its move says what is rolled."""
    titles = [task.title for task in ctx.every(game.task) if not task.removed]
    is_new = exactly(command.title, titles) is None
    if is_new and command.using is None and not (command.remove or command.retitle):
        command = replace(command, using=NOTHING_ADDED)
    handle_task(ctx, command)
