"""A campaign's tasks: as a list, and as the mission plan of one scene."""

from fractions import Fraction

from rollbook.core.chances import percent
from rollbook.core.command import Command
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Heading
from rollbook.core.task_verbs import Call, TaskCommand
from rollbook.core.tasks import Task, known_tasks
from rollbook.core.wording import listed
from rollbook.features.missions.model import Attempt, MissionPlan, PlannedTask
from rollbook.features.missions.verbs import ListTasks
from rollbook.features.scenes.cast import cast_of
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.awaited import waits
from rollbook.referee.context import SeatContext
from rollbook.referee.session import Session

LARGEST_PARTY = 6


def list_tasks(ctx: SeatContext, command: ListTasks) -> None:
    scenes, called, rows = ctx.store.scenes, _called(ctx), []
    ctx.title = "Tasks"
    shown = [scenes.titled(command.scene)] if command.scene else scenes.every()
    by_scene = _by_scene(ctx)
    for scene in (scene for scene in shown if scene.number in by_scene):
        ctx.tell(*[Heading(scene.title)] * (len(shown) > 1))
        for task in by_scene[scene.number]:
            names = called.get(task.made, [])
            awaits = f" It awaits {listed(names)}." if names else ""
            ctx.tell(Fact(task.title, f"{task.terms}. It is {task.standing}.{awaits}"))
            rows.append(task.data() | {"scene": scene.title, "called": names})
    if not rows:
        ctx.say("There are none.")
    ctx.result = {"tasks": rows}


def mission_plan(ctx: SeatContext, scene: int, voice: str) -> MissionPlan | None:
    """`voice` is the character, if any, whom the seat is playing there."""
    kind = next((kind for kind in ctx.book.handlers if issubclass(kind, TaskCommand)), None)
    if kind is None:
        return None
    tasks = _by_scene(ctx).get(scene, [])
    called = _called(ctx, scene) if tasks else {}
    party = _party(ctx, scene) if tasks and ctx.by_gm else []
    planned = []
    for task in tasks:
        names = called.get(task.made, [])
        own = dict.fromkeys([voice, *(name for name in names if name in ctx.seat.plays)])
        attempts = [_attempt(ctx, task.roll(name)) for name in own if name and task.state == "open"]
        rest = tuple(sheet.name for sheet in party if sheet.name not in names)
        planned.append(
            PlannedTask(
                task,
                [attempt for attempt in attempts if attempt],
                {name: Call((name,), task=task.title, withdraw=True) for name in names},
                Call(rest, task=task.title) if rest else None,
            )
        )
    return MissionPlan(kind, planned)


def _by_scene(ctx: SeatContext) -> dict[int, list[Task]]:
    found: dict[int, list[Task]] = {}
    for task in known_tasks(ctx, ctx.book.task) if ctx.book.task else ():
        found.setdefault(ctx.scene_of(task.made), []).append(task)
    return found


def _called(ctx: SeatContext, scene: int | None = None) -> dict[int | None, list[str]]:
    """Who is awaited, by the entry that made the task."""
    found: dict[int | None, list[str]] = {}
    for wait in waits(ctx, scene):
        found.setdefault(wait.move.encounter, []).append(wait.move.who)
    return found


def _party(ctx: SeatContext, scene: int) -> list[Character]:
    """The players' characters. Only those in the scene, if it names a cast or they are many."""
    played = ctx.sheets(name for seat in ctx.store.rows(Seats).taken() for name in seat.plays)
    there = cast_of(ctx, whole := ctx.store.scenes.numbered(scene))
    if not played:  # the GM enters everyone's rolls
        played = [sheet for sheet in there if not sheet.hidden]
    elif whole.named or len(played) > LARGEST_PARTY:
        played = [sheet for sheet in there if sheet in played]
    return [sheet for sheet in played if ctx.book.can_roll(sheet) and not sheet.retired]


def _attempt(ctx: SeatContext, roll: Command) -> Attempt | None:
    """None if the rules would not let them roll now."""
    trial = ctx.afresh()
    try:
        ctx.book.odds()[type(roll)](trial, roll)
    except Refusal:
        return None
    return Attempt(roll, percent(Fraction(trial.result["success"])))


def plan_of(session: Session, scene: int, voice: str) -> MissionPlan | None:
    playing = voice if session.seat.acts_for(voice) else ""
    return mission_plan(session.context(), scene, playing)
