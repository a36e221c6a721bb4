"""Tasks: obstacles whose difficulty the GM has set, as any book keeps them and rolls at them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, Literal, TypeVar

from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.context import CommandContext
from rollbook.core.moves import Button, Move
from rollbook.core.names import exactly, pick
from rollbook.core.records import Called, Calls, Character, Data, Record
from rollbook.core.refusal import Refusal
from rollbook.core.report import Tone
from rollbook.core.slots import option
from rollbook.core.sums import Sum, read_sum
from rollbook.core.traits import traits_meant
from rollbook.core.value_kinds import Name
from rollbook.core.wording import listed

T = TypeVar("T", bound="Task")
State = Literal["open", "done", "jammed"]

TITLE = Name("TITLE", spaced=True)
TASK = option(TITLE, "a task, which sets the difficulty")

_TONES: dict[State, Tone] = {"open": "aside", "done": "good", "jammed": "bad"}


class Task(Record):
    """A book's own kind adds the difficulty, with a default for every field."""

    kind = "task"
    own_words: ClassVar[tuple[str, ...]] = ("title", "using", "hyphenated", "state", "former")

    made: int  # an entry
    title: str
    using: str = ""
    hyphenated: tuple[str, ...] = ()  # the traits in that sum that could be read as a subtraction
    each: bool = False
    hidden: bool = False
    state: State = "open"
    lapsed: int = 0  # the entry that last closed or hid it, and so ended the calls before it
    former: tuple[str, ...] = ()  # the titles that it has given up
    removed: bool = False  # its record stays, since old calls refer to it

    @property
    def id(self) -> str:
        return str(self.made)

    @property
    def difficulty(self) -> str:
        raise NotImplementedError

    def roll(self, name: str) -> Command:
        """This character's attempt at it. Its odds give the chance of `success`."""
        raise NotImplementedError

    def stakes(self) -> list[str]:
        return ["everyone for themselves"] if self.each else []

    def progress(self) -> str:
        return ""

    def revise(self) -> None:
        """After the GM's changes: refuse what is missing, and apply what follows from them."""

    def data(self) -> Data:
        return {key: getattr(self, key) for key in ("title", "state", "using", "each", "hidden")}

    @property
    def terms(self) -> str:
        return "; ".join([f"{self.using} against {self.difficulty}", *self.stakes()])

    @property
    def standing(self) -> str:
        parts = [self.state, self.progress()]
        if self.hidden:
            parts.append("hidden")
        return ", ".join(part for part in parts if part)


def is_known(ctx: CommandContext, task: Task) -> bool:
    """Whether the sender may know of the task. A removed one is known to nobody."""
    if task.removed or not ctx.reads_scene_of(task.made):
        return False
    return ctx.by_gm or not task.hidden


def known_tasks(ctx: CommandContext, kind: type[T]) -> list[T]:
    """Those that the sender may know of, oldest first."""
    tasks = (task for task in ctx.every(kind) if is_known(ctx, task))
    return sorted(tasks, key=lambda task: task.made)


def titled(ctx: CommandContext, kind: type[T], title: str) -> T | None:
    """The known task that has this whole title, if there is one."""
    ids = {task.title: task.id for task in known_tasks(ctx, kind)}
    known = exactly(title, ids)
    return ctx.find(kind, ids[known]) if known else None


def task_meant(ctx: CommandContext, kind: type[T], typed: str) -> T:
    """The known task whose title is or starts with what was typed.

    Whatever is done with a task is logged in its scene.
    """
    task = _in_hand(ctx, kind, typed)
    if task is None:
        ids = {task.title: task.id for task in known_tasks(ctx, kind)}
        task = ctx.get(kind, ids[pick(typed, ids, "There is no task")])
    ctx.answered = task.made
    return task


def _in_hand(ctx: CommandContext, kind: type[T], title: str) -> T | None:
    for task in ctx.in_hand(kind):
        if task.title == title and is_known(ctx, task):
            return task
    return None


def open_task(ctx: CommandContext, kind: type[T], typed: str) -> T:
    task = task_meant(ctx, kind, typed)
    ctx.require_open_scene(task.made)
    if task.state != "open":
        raise Refusal("illegal", f"{task.title} is {task.state}. Only the GM can reopen it.")
    return task


def sum_for(task: Task, sheet: Character) -> Sum:
    """Whoever lacks one of its traits has 0 for it."""
    absent = {name: 0 for name in task.hyphenated if not traits_meant(name, sheet)}
    return read_sum(task.using, replace(sheet, traits=sheet.traits | absent), lenient=True)


def traits_asked_of(ctx: CommandContext, sheet: Character) -> list[str]:
    """All that the tasks' sums name, whether or not this character has them."""
    found = []
    for task in known_tasks(ctx, ctx.book.task) if ctx.book.task else ():
        with suppress(Refusal):  # a sum may be ambiguous on this sheet
            found += sum_for(task, sheet).traits
    return found


def tell_lacking(ctx: CommandContext, sheet: Character, using: Sum) -> list[str]:
    if lacking := [name for name in using.traits if name not in sheet.traits]:
        ctx.say(f"{sheet.name} has no {listed(lacking, 'or')}, and adds 0.", "aside", sheet.name)
    return lacking


def attempted(ctx: CommandContext, task: Task, sheet: Character, using: Sum, state: State) -> None:
    """End the result of a roll that would leave the task in this state. Any roll answers a call."""
    withdraw(ctx, task, sheet)
    lacking = tell_lacking(ctx, sheet, using)
    if not task.each:
        task.state = state
    if task.state != "open":
        task.lapsed = ctx.entry
    if not task.each or task.progress():
        ctx.announce(f"{task.title} is {task.standing}.", _TONES[task.state])
    ctx.secret |= task.hidden
    ctx.result |= {"task": task.data(), "lacking": lacking}


def withdraw(ctx: CommandContext, task: Task, sheet: Character) -> bool:
    """End a character's call to a task, and say whether there was one."""
    calls = ctx.find(Calls, sheet.id)
    if calls is None or task.id not in calls.tasks:
        return False
    called = calls.tasks.pop(task.id)
    if not calls.tasks:
        ctx.drop(calls)
    return called.entry > task.lapsed


def standing(ctx: CommandContext, kind: type[T], calls: Calls) -> list[tuple[T, Called]]:
    """Closing a task ends everyone's calls to it without touching their records."""
    found = ((ctx.get(kind, id), called) for id, called in calls.tasks.items())
    return [(task, called) for task, called in found if called.entry > task.lapsed]


def awaited(ctx: CommandContext, kind: type[Task], sheets: Iterable[Character]) -> list[Move]:
    """The rolls that the GM has called for, in the order of the calls."""
    moves = {}
    for sheet in sheets:
        calls = ctx.find(Calls, sheet.id)
        if calls and ctx.book.can_roll(sheet) and not sheet.retired:
            for task, called in standing(ctx, kind, calls):
                moves[called] = _move(sheet.name, called, task)
    return [moves[called] for called in sorted(moves)]


def _move(name: str, called: Called, task: Task) -> Move:
    return Move(
        who=name,
        what=f"{name} rolls for {task.title}",
        answer=task.roll(name),
        since=called.entry,
        encounter=task.made,
        blocks=False,
        buttons=(Button(f"Roll for {task.title}", task.roll(name), task.terms),),
    )
