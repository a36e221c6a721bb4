"""Going on with what was under way when the rules changed."""

from msgspec.structs import replace

from rollbook.books.own.changing.renames import Names, Successors
from rollbook.books.own.records import Challenge, Fight, Sheet
from rollbook.books.own.verbs.tasks import Task
from rollbook.kit import MINUS_SIGNS, CommandContext, Refusal, task_sum


def take_encounters(ctx: CommandContext, old: type[Sheet], successors: Successors) -> None:
    """Take each fight and challenge, since only what a command has taken is followed up.

    Challenges and tasks are given the new names of their moves, and tasks those of their stats.
    """
    moves = successors.moves
    for fight in ctx.every(Fight):
        ctx.find(Fight, fight.id)
    for copy in ctx.every(Challenge):
        challenge = ctx.get(Challenge, copy.id)
        challenge.verb = moves.get(challenge.verb, challenge.verb)
    for task in ctx.every(ctx.book.task or Task):
        renamed = replace(task, move=moves.get(task.move, task.move))
        _rename_stats(renamed, old, successors.stats)
        if renamed != task:
            ctx.put(renamed)


def _rename_stats(task: Task, old: type[Sheet], stats: Names) -> None:
    """Rewrite the task's sum, in which a stat's old name would count as 0 for everyone."""
    try:
        using = task_sum(task, old(task.title))
    except Refusal:  # A shortened name fits several stats, so nobody could roll it before either.
        return
    if all(stats.get(name, name) == name for name in using.traits):
        return
    addends = [
        replace(each, trait=stats[each.trait]) if each.trait in stats else each
        for each in using.addends
    ]
    using = replace(using, addends=tuple(addends))
    task.using = str(using)
    task.hyphenated = tuple(name for name in using.traits if set(name) & set(MINUS_SIGNS))
