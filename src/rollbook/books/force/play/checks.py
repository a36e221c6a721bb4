"""Checks against a DC."""

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.force.commands import Check
from rollbook.books.force.house import House
from rollbook.books.force.open_questions import UnnamedPeril
from rollbook.books.force.play import guards
from rollbook.books.force.play.perils import trap
from rollbook.books.force.play.posts import spend_post
from rollbook.books.force.rules import checks as rules
from rollbook.books.force.sheet import Peril, Sheet
from rollbook.books.force.task import Task
from rollbook.kit import (
    CommandContext,
    Refusal,
    Sum,
    TaskState,
    Term,
    end_attempt,
    listed,
    open_task,
    require_whole_sum,
    task_sum,
)


class Attempt(Struct, frozen=True):
    sheet: Sheet
    using: Sum
    dc: int
    victim: Sheet | None = None
    carried: Sheet | None = None
    lifting: bool = False
    hurt: int = rules.USUAL_HURT
    task: Task | None = None

    @property
    def terms(self) -> list[Term]:
        return [*self.using.terms, *self.sheet.wounds]

    @property
    def against(self) -> str:
        return f"DC {self.dc}, {rules.band_of(self.dc).name}"


def attempt_of(ctx: CommandContext, command: Check) -> Attempt:
    """What the command asks its character to roll. Whatever the rules forbid is refused."""
    sheet = guards.ready(ctx, command.name)
    if command.task is not None:
        return _at_task(ctx, sheet, command, open_task(ctx, Task, command.task))
    using = None if command.using is None else sheet.sum(command.using)
    victim = None if command.frees is None else ctx.character(Sheet, command.frees)
    if victim and victim.peril is None:
        raise Refusal("illegal", f"{victim.name} is neither pinned nor crushed.")
    command.require_complete()
    assert using is not None
    if victim and victim.peril:
        return Attempt(sheet, using, victim.peril.dc + rules.FREEING_DC, victim, hurt=command.hurt)
    assert command.dc is not None
    carried = _carried(ctx, sheet, command)
    return Attempt(sheet, using, command.dc, None, carried, command.lifting, command.hurt)


def _at_task(ctx: CommandContext, sheet: Sheet, command: Check, task: Task) -> Attempt:
    if command.dc is not None or command.frees or command.hurt != rules.USUAL_HURT:
        cause = f"The GM has set the DC of {task.title}, and what is at stake."
        raise Refusal("malformed", cause, task.roll(sheet.name).hint())
    assert task.dc is not None
    require_whole_sum(
        command.using, task.using, lambda text, why: replace(command, using=text).hint(why)
    )
    using = sheet.sum(command.using) if command.using else task_sum(task, sheet)
    carried = _carried(ctx, sheet, command)
    lifting = task.lifting or command.lifting
    return Attempt(sheet, using, task.dc, None, carried, lifting, task.hurt, task)


def _carried(ctx: CommandContext, sheet: Sheet, command: Check) -> Sheet | None:
    if command.carrying == sheet.name:
        raise Refusal("illegal", f"{sheet.name} can only carry someone else.")
    carried = ctx.character(Sheet, command.carrying) if command.carrying else None
    if carried and carried.state == "up" and not ctx.plays(carried.name):
        raise Refusal(
            "forbidden", f"{carried.name} is up, so only the GM can have someone else carry them."
        )
    return carried


def check(ctx: CommandContext, command: Check) -> None:
    attempt = attempt_of(ctx, command)
    sheet = attempt.sheet
    aim = f" to free {attempt.victim.name}" if attempt.victim else ""
    goal = f" for {attempt.task.title}" if attempt.task else ""
    ctx.title = f"{sheet.name} checks {attempt.using}{aim}{goal}"
    ctx.plain_title = f"{sheet.name} makes a check{goal}"
    die = ctx.dice.roll(20, "check", sheet.name)
    total = ctx.show_roll(sheet.name, "rolls", die, attempt.terms, attempt.against)
    margin = total - attempt.dc
    outcome = rules.outcome_of(margin)

    stamina = ctx.rules(House).dire_stamina if outcome is rules.DIRE else outcome.stamina
    health = attempt.hurt if outcome is rules.CATASTROPHE else 0
    sheet.change_stamina(-stamina)
    sheet.change_health(-health)
    costs = [f"{n} {pool}" for pool, n in (("stamina", stamina), ("health", health)) if n]
    cost = f" It costs {listed(costs)}." if costs else ""
    ctx.announce(f"{outcome.meaning} ({margin:+}).{cost}", "good" if outcome.success else "bad")

    ctx.result = {
        "total": total,
        "dc": attempt.dc,
        "band": rules.band_of(attempt.dc).name,
        "margin": margin,
        "stamina": stamina,
        "outcome": outcome.name,
        "success": outcome.success,
    }
    if attempt.task:
        end_attempt(ctx, attempt.task, sheet, attempt.using, _task_state_after(outcome))
    _aftermath(ctx, attempt, outcome)
    spend_post(ctx, sheet, extra=command.extra, exerted=command.exerted or stamina > 0)


def _task_state_after(outcome: rules.Outcome) -> TaskState:
    if outcome.success:
        return "done"
    return "jammed" if outcome is rules.BOTCHED else "open"


def _aftermath(ctx: CommandContext, attempt: Attempt, outcome: rules.Outcome) -> None:
    """Free, drop, pin or imperil whomever the outcome calls for."""
    sheet = attempt.sheet
    using = str(attempt.using.within(attempt.sheet))
    under_a_weight = (attempt.lifting or attempt.carried is not None) and attempt.victim is None
    if outcome.success and attempt.victim:
        attempt.victim.peril = None
        ctx.announce(f"{attempt.victim.name} is free.", "good")
    elif outcome is rules.BOTCHED and attempt.carried:
        attempt.carried.change_health(-1)
        ctx.announce(f"{attempt.carried.name} is dropped, and loses 1 health.", "bad")
    elif outcome is rules.CATASTROPHE and under_a_weight and not sheet.peril:
        trap(ctx, sheet, Peril("pinned", attempt.dc, using))
    elif outcome is rules.DIRE and not sheet.peril:
        sheet.questions.append(UnnamedPeril(ctx.entry, attempt.dc, using))
