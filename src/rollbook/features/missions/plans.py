"""A campaign's tasks: as a list, and as the mission plan of one scene."""

from msgspec import to_builtins

from rollbook.core.command import Command
from rollbook.core.dice import Dice
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Heading
from rollbook.core.task_verbs import Call, TaskCommand
from rollbook.core.tasks import Task, is_known
from rollbook.core.wording import listed
from rollbook.features.missions.model import Attempt, MissionPlan, PlannedTask
from rollbook.features.missions.storage import SceneTasks
from rollbook.features.missions.verbs import ListTasks
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.awaited import waits
from rollbook.referee.context import SeatContext
from rollbook.referee.judging import JudgingContext
from rollbook.referee.pending_records import Overlay
from rollbook.referee.secrecy import public_sheets
from rollbook.referee.session import Session

LARGEST_PARTY = 6


def list_tasks(ctx: SeatContext, command: ListTasks) -> None:
    ctx.title = "Tasks"
    shown = [ctx.secrecy.scene(command.scene)] if command.scene else ctx.secrecy.scenes()
    if command.scene:
        ctx = ctx.in_time(shown[0].time)
    called = _called(ctx)
    rows = []
    for scene in shown:
        tasks = _tasks_in(ctx, scene.number)
        if tasks and len(shown) > 1:
            ctx.tell(Heading(scene.title))
        for task in tasks:
            names = called.get(task.made, [])
            awaits = f" It awaits {listed(names)}." if names else ""
            ctx.tell(Fact(task.title, f"{task.terms}. It is {task.standing}.{awaits}"))
            rows.append(task.data() | {"scene": scene.title, "called": names})
    if not rows:
        ctx.say("There are none.")
    ctx.result = {"tasks": rows}


def plan_of(session: Session, scene: int, voice: str) -> MissionPlan | None:
    """A scene's tasks, with what the seat can do about each. None if the book has no tasks.

    `voice` is the character, if any, as whom the seat is writing there.
    """
    ctx = session.context()
    kind = next((kind for kind in ctx.book.handlers if issubclass(kind, TaskCommand)), None)
    if kind is None:
        return None
    tasks = _tasks_in(ctx, scene)
    if not tasks:
        return MissionPlan(kind, [])
    if ctx.secrecy.scene(scene).closed:
        return MissionPlan(kind, [PlannedTask(task, [], {}, None) for task in tasks], is_open=False)
    playing = voice if ctx.seat.acts_for(voice) else ""
    called = _called(ctx, scene)
    party = _party(ctx, scene) if ctx.by_gm else []
    planned = [_planned(ctx, task, playing, called.get(task.made, []), party) for task in tasks]
    return MissionPlan(kind, planned)


def _planned(
    ctx: SeatContext, task: Task, playing: str, called: list[str], party: list[Character]
) -> PlannedTask:
    rollers = [playing] if playing else []
    rollers += [name for name in called if name in ctx.seat.plays and name != playing]
    attempts = []
    if task.state == "open":
        for name in rollers:
            if attempt := _attempt(ctx, task, name):
                attempts.append(attempt)
    withdrawals: dict[str, Command] = {
        name: Call((name,), task=task.title, withdraw=True) for name in called
    }
    uncalled = tuple(sheet.name for sheet in party if sheet.name not in called)
    call = Call(uncalled, task=task.title) if uncalled else None
    return PlannedTask(task, attempts, withdrawals, call)


def _tasks_in(ctx: SeatContext, scene: int) -> list[Task]:
    """The scene's tasks that the seat may know of, oldest first."""
    if ctx.book.task is None:
        return []
    tasks = []
    for id in ctx.store.rows(SceneTasks).ids(scene):
        task = ctx.find(ctx.book.task, id)
        if task and is_known(ctx, task):
            tasks.append(task)
    return tasks


def _called(ctx: SeatContext, scene: int | None = None) -> dict[int | None, list[str]]:
    """Who is awaited, by the entry that made the task."""
    found: dict[int | None, list[str]] = {}
    for wait in waits(ctx, scene):
        found.setdefault(wait.move.encounter, []).append(wait.move.who)
    return found


def _party(ctx: SeatContext, scene: int) -> list[Character]:
    """The players' characters. Only those in the scene, if it names a cast or they are many."""
    played = ctx.sheets(name for seat in ctx.store.rows(Seats).taken() for name in seat.plays)
    whole = ctx.secrecy.scene(scene)
    there = ctx.secrecy.cast_of(whole)
    if not played:  # the GM enters everyone's rolls
        played = public_sheets(there)
    elif whole.named or len(played) > LARGEST_PARTY:
        played = [sheet for sheet in there if sheet in played]
    return [sheet for sheet in played if ctx.book.can_roll(sheet) and not sheet.retired]


def _attempt(ctx: SeatContext, task: Task, name: str) -> Attempt | None:
    """A character's roll at a task, with its chance. None if the rules would not allow it now."""
    roll = task.roll(name)
    trial = ctx.afresh()
    trial.find(type(task), task.id)  # with the task in hand, the rules need not read all the others
    try:
        ctx.book.odds()[type(roll)](trial, roll)
        _try_out(ctx, task, roll)
    except Refusal:
        return None
    # Fractions are slow to import, and a plain command has no need of them.
    from fractions import Fraction

    from rollbook.core.chances import percent

    return Attempt(roll, percent(Fraction(trial.result["success"])))


def _try_out(ctx: SeatContext, task: Task, roll: Command) -> None:
    """Play a roll on a made-up die and keep nothing, to learn whether it would be refused.

    The odds cannot tell that, since they are also given for someone who may not roll yet.
    """
    trial = JudgingContext(ctx.viewpoint)
    trial.plays = ctx.seat.acts_for
    trial.dice = Dice(lambda sides: (sides + 1) // 2)
    # The task is in hand, so it need not be read from the file again.
    trial.read_from(Overlay(ctx.store.records, {key_of(Task, task.id): to_builtins(task)}))
    trial.find(type(task), task.id)
    ctx.book.handlers[type(roll)](trial, ctx.secrecy.characters.spelt_out(roll))
