"""The GM's verbs for tasks. A book's own `task` adds the options of its difficulty."""

from collections import Counter
from typing import Self

from msgspec.structs import asdict, replace

from rollbook.core.command import Command, Menu
from rollbook.core.context import CommandContext
from rollbook.core.doubtful_signs import require_whole_sum
from rollbook.core.names import MINUS_SIGNS, distinct, exactly, fold, resembling, unknown
from rollbook.core.records import Called, Calls, Character
from rollbook.core.refusal import Refusal
from rollbook.core.slots import option, required, switch, word
from rollbook.core.tasks import (
    TITLE,
    Task,
    known_tasks,
    open_task,
    standing,
    sum_for,
    task_meant,
    titled,
    withdraw,
)
from rollbook.core.value_kinds import CHARACTERS, SUM, SWITCH, Choice, Name
from rollbook.core.wording import listed

_NOT_FIELDS = ("title", "new", "retitle", "remove")  # of a task


class TaskCommand(Command, frozen=True):
    """An option that is given changes the task's field of the same name."""

    gm_only = True
    bookkeeping = True
    title: str = word(TITLE)
    using: str | None = option(SUM, "the traits to roll", label="Traits")
    each: bool | None = option(
        SWITCH, "everyone faces it, and no roll closes it", label="Each for themselves"
    )
    hidden: bool | None = option(SWITCH, "players learn of it when it is called")
    state: str | None = option(
        Choice("open", "done", "jammed"), "only an open task can be rolled", blank="as it is"
    )
    new: bool = switch("refuse a title that is in use", typed_only=True)
    retitle: str | None = option(
        Name("NEW", spaced=True), "another title for it; its calls stay", label="A new title"
    )
    remove: bool = switch("take it out of the plan, and end its calls", typed_only=True)

    def amending(self, original: Self) -> Self:
        if self.title != original.title:
            raise Refusal(
                "illegal",
                "Amending keeps the title. Give the task a new one instead.",
            )
        return self


class Call(Command, frozen=True):
    """Call for a roll at a task. Each of them is awaited, and may do other things first."""

    examples = ("call Kira,Tam task=Ledge", "call Tam task=Ledge withdraw=yes")
    menu = Menu("Call for a roll", "Call for it")
    gm_only = True
    names: tuple[str, ...] = word(CHARACTERS, "who must roll", label="From whom")
    task: str = required(TITLE, "what they roll for")
    withdraw: bool = switch("they need not roll after all", typed_only=True)


def set_task(ctx: CommandContext, command: TaskCommand) -> None:
    """Make a task, or change or remove the one that has this title."""
    known = titled(ctx, _kind(ctx), command.title)
    if known is None:
        task = _new_task(ctx, command)
    elif command.new:
        raise _title_in_use(known)
    elif command.remove:
        _remove(ctx, known, command)
        return
    else:
        task = known
        _begin_change(ctx, task, command)
    for field, value in asdict(command).items():
        if value is not None and field not in _NOT_FIELDS:
            setattr(task, field, value)
    task.revise()
    if task.hidden or task.state != "open":
        task.lapsed = ctx.entry
    ctx.put(task)
    ctx.secret = task.hidden
    ctx.answered = task.made
    ctx.announce(f"{task.terms}. It is {task.standing}.")
    if command.using is not None:
        _look_over_sum(ctx, task)
    ctx.result = task.data()


def _new_task(ctx: CommandContext, command: TaskCommand) -> Task:
    kind = _kind(ctx)
    titles = [task.title for task in known_tasks(ctx, kind)]
    if command.remove or command.retitle:
        raise unknown(command.title, titles, "There is no task")
    if command.using is None:
        close = resembling(command.title, titles)
        advice = f" Or did you mean {listed(close, 'or')}?" if close else ""
        raise Refusal("malformed", f"{command.title} is a new task, so it needs traits.{advice}")
    task = kind(ctx.entry, command.title)
    _take_title(ctx, task, command.title)
    ctx.title = f"A new task: {task.title}"
    return task


def _begin_change(ctx: CommandContext, task: Task, command: TaskCommand) -> None:
    """Check the new traits, and give the task its new title if it is to have one."""
    require_whole_sum(
        command.using, task.using, lambda text, why: replace(command, using=text).hint(why)
    )
    ctx.title = f"The task {task.title} changes"
    if command.retitle and command.retitle != task.title:
        if task.hidden and command.hidden is False:
            # The entry is public, but the old title never was.
            ctx.title = f"The task {command.retitle} changes"
        else:
            ctx.title = f"The task {task.title} is now {command.retitle}"
        task.former += (task.title,)
        _take_title(ctx, task, command.retitle)


def _title_in_use(task: Task) -> Refusal:
    return Refusal("illegal", f"There is already a task {task.title}. Choose another title.")


def _take_title(ctx: CommandContext, task: Task, title: str) -> None:
    """Give a task a title that no other has."""
    for other in ctx.every(type(task)):
        if other.made == task.made:
            continue
        if not other.removed and exactly(title, [other.title]):
            raise _title_in_use(other)
        if exactly(title, other.former):
            # This entry now rests on that task, so no undo can give it the title back.
            ctx.get(type(task), other.id)
    task.title = title


def _remove(ctx: CommandContext, task: Task, command: TaskCommand) -> None:
    if command != type(command)(command.title, remove=True):
        raise Refusal("malformed", "A task that is being removed takes no other option.")
    task.removed = True
    task.former += (task.title,)
    task.lapsed = ctx.entry
    ctx.secret = task.hidden
    ctx.answered = task.made
    ctx.title = f"The task {task.title} is removed"
    ctx.result = task.data() | {"removed": True}


def _look_over_sum(ctx: CommandContext, task: Task) -> None:
    """Note the sum's hyphenated traits, and warn of any trait that no open sheet has.

    A misspelt trait would count as 0 for everyone, so the GM must hear of it now.
    """
    traits = open_traits(ctx)
    hyphenated = [name for name in traits if any(sign in name for sign in MINUS_SIGNS)]
    task.hyphenated = tuple(name for name in hyphenated if fold(name) in fold(task.using))
    everyone = ctx.book.sheet("", dict.fromkeys(traits, 0))
    try:
        named = sum_for(task, everyone).traits
    except Refusal as refusal:
        if refusal.kind == "ambiguous":  # among all the sheets, but perhaps on no one of them
            return
        raise
    unheard_of = [name for name in named if not exactly(name, traits)]
    if traits and unheard_of:
        ctx.announce(f"No open sheet has {listed(unheard_of, 'or')}, so it counts as 0.", "bad")


def open_traits(ctx: CommandContext) -> list[str]:
    """Return the traits on sheets that are not hidden, the commonest first."""
    sheets = (sheet for sheet in ctx.every(ctx.book.sheet) if not sheet.hidden)
    counts = Counter(name for sheet in sheets for name in sheet.traits)
    return distinct(name for name, _ in counts.most_common())


def call(ctx: CommandContext, command: Call) -> None:
    """Call on characters to roll at a task, or withdraw the call."""
    sheets = [ctx.character(ctx.book.sheet, name) for name in distinct(command.names)]
    if command.withdraw:
        task = task_meant(ctx, _kind(ctx), command.task)
        _withdraw(ctx, task, sheets)
    else:
        task = open_task(ctx, _kind(ctx), command.task)
        _call(ctx, task, sheets)
    ctx.cast = [sheet.name for sheet in sheets]
    ctx.result = {"task": task.data()}


def _call(ctx: CommandContext, task: Task, sheets: list[Character]) -> None:
    for place, sheet in enumerate(sheets):
        if not ctx.book.can_roll(sheet):
            raise Refusal("illegal", f"{sheet.name} is in no state to roll.")
        calls = ctx.find(Calls, sheet.id) or Calls(sheet.name)
        calls.tasks = {other.id: called for other, called in standing(ctx, type(task), calls)}
        calls.tasks[task.id] = Called(ctx.entry, place)
        ctx.put(calls)
    task.hidden = False
    ctx.title = f"The GM calls on {listed(sheet.name for sheet in sheets)} for {task.title}"
    ctx.plain_title = f"The GM calls for {task.title}"
    ctx.announce(f"{task.terms}.")


def _withdraw(ctx: CommandContext, task: Task, sheets: list[Character]) -> None:
    for sheet in sheets:
        if not withdraw(ctx, task, sheet):
            raise Refusal("illegal", f"{sheet.name} is not called to roll for {task.title}.")
        ctx.say(f"{sheet.name} need not roll.", about=sheet.name)
    ctx.title = f"A call is withdrawn: {task.title}"


def _kind(ctx: CommandContext) -> type[Task]:
    assert ctx.book.task is not None
    return ctx.book.task
