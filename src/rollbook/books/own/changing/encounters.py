"""Going on with what was under way when the rules changed."""

from rollbook.books.own.changing.renames import Names
from rollbook.books.own.records import Challenge, Fight
from rollbook.books.own.verbs.tasks import Task
from rollbook.kit import CommandContext


def take_encounters(ctx: CommandContext, moves: Names) -> None:
    """Take each fight and challenge, since only what a command has taken is followed up.

    A challenge or a task whose move has a new name is given it.
    """
    for fight in ctx.every(Fight):
        ctx.find(Fight, fight.id)
    for copy in ctx.every(Challenge):
        challenge = ctx.get(Challenge, copy.id)
        challenge.verb = moves.get(challenge.verb, challenge.verb)
    for task in ctx.every(ctx.book.task or Task):
        if moves.get(task.move, task.move) != task.move:
            task.move = moves[task.move]
            ctx.put(task)
