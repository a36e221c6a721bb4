"""A mission plan, as plain values that a page can draw."""

from msgspec import Struct

from rollbook.core.command import Command
from rollbook.core.tasks import Task


class Attempt(Struct, frozen=True):
    roll: Command
    chance: str  # of success


class PlannedTask(Struct, frozen=True):
    task: Task
    attempts: list[Attempt]  # those that the seat could make with one tap
    called: dict[str, Command]  # who is awaited, each with what withdraws their call
    call: Command | None  # to all the rest of the party


class MissionPlan(Struct, frozen=True):
    kind: type[Command]  # the book's verb that makes and changes a task
    tasks: list[PlannedTask]
    is_open: bool = True  # in a closed scene, nothing can be called or rolled
