"""One character's side of a check or contest: its goal, its synergy and its roll."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from rollbook.books.crusade import rules
from rollbook.books.crusade.commands import Check, Contest, Resist
from rollbook.books.crusade.house import House
from rollbook.books.crusade.records import Sheet
from rollbook.books.crusade.sources import Synergy, synergy_of
from rollbook.books.crusade.task import Task
from rollbook.kit import (
    CommandContext,
    Data,
    Die,
    Refusal,
    Sum,
    Term,
    modifier,
    open_task,
    read_sum,
    require_whole_sum,
    task_sum,
    total_of,
)


class Effort(Struct, frozen=True):
    sheet: Sheet
    goal: Sum
    vs: str
    synergy: Synergy
    house: House
    task: Task | None = None

    @property
    def net(self) -> int:
        return self.synergy.net

    @property
    def difficulty(self) -> str:
        return f"{self.vs.title()} {rules.DIFFICULTIES[self.vs]}"

    def terms(self, synergy_bonus: int) -> list[Term]:
        gift = rules.MISHAP_GIFT if self.sheet.gift_bonus else 0
        return [
            *self.goal.terms,
            *modifier("synergy", synergy_bonus),
            *modifier("Mishap gift", gift),
        ]

    def judge(self, faces: Iterable[int], synergy_bonus: int) -> list[rules.Outcome]:
        goal = total_of(self.terms(synergy_bonus))
        difficulty = rules.DIFFICULTIES[self.vs]
        doubled = self.sheet.gift_double
        mishap_fails = self.house.mishap_fails
        return [rules.judge(face, goal, difficulty, doubled, mishap_fails) for face in faces]

    def synergy_data(self) -> Data:
        return {"synergy": self.net} | asdict(self.synergy)


def effort_of(ctx: CommandContext, command: Check | Contest | Resist) -> Effort:
    """What the command asks its character to roll. Whatever the rules forbid is refused."""
    sheet = ctx.character(Sheet, command.name)
    task = _task_of(ctx, command) if isinstance(command, Check) else None
    command.require_complete()
    if task:
        require_whole_sum(
            command.using, task.using, lambda text, why: replace(command, using=text).hint(why)
        )
    if command.using is not None:
        goal = read_sum(command.using, sheet)
    else:
        assert task is not None
        goal = task_sum(task, sheet)
    synergy = synergy_of(sheet, goal, command, task)
    vs = task.vs if task else command.vs or rules.USUAL_DIFFICULTY
    return Effort(sheet, goal, vs, synergy, ctx.rules(House), task)


def _task_of(ctx: CommandContext, command: Check) -> Task | None:
    task = open_task(ctx, Task, command.task) if command.task else None
    if task and command.vs:
        cause = f"The GM has set the Difficulty of {task.title}."
        raise Refusal("malformed", cause, task.roll(command.name).hint())
    return task


def make_roll(ctx: CommandContext, effort: Effort, die: Die, synergy_bonus: int) -> rules.Outcome:
    """Judge the die, report it, and spend what lasts only until a character's next roll."""
    sheet = effort.sheet
    (outcome,) = effort.judge([die.face], synergy_bonus)
    ctx.show_roll(sheet.name, "rolls", die, effort.terms(synergy_bonus), effort.difficulty)
    tell_synergy(ctx, effort, synergy_bonus)
    say = partial(ctx.say, about=sheet.name)
    if outcome.critical:
        say(f"A natural 20: a Critical Success doubles {sheet.name}'s VPs.", "good")
    if outcome.mishap:
        fails = ", which always fails at this table" if effort.house.mishap_fails else ""
        say(f"A natural 1: {sheet.name} has a Mishap{fails}.", "bad")
    if sheet.gift_double and outcome.success:
        say(f"An opponent's Mishap doubles {sheet.name}'s VPs.", "good")
    sheet.gift_bonus = False
    sheet.gift_double = False
    sheet.mishap = ctx.entry if outcome.mishap else None
    return outcome


def tell_synergy(ctx: CommandContext, effort: Effort, bonus: int = 0) -> None:
    name = effort.sheet.name
    if sources := effort.synergy.in_words():
        count = f"{name}'s sources of synergy come to {effort.net:+}: {sources}."
        worth = f" That adds {bonus} to the roll." if bonus else ""
        # An aside would be left out where a result is told in one line.
        ctx.say(count + worth, "plain" if effort.synergy.claimed else "aside", name)
    for note in effort.synergy.advice:
        ctx.say(note, "aside", name)
