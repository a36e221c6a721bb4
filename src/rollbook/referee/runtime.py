"""What a campaign takes from the program that runs it: dice, time, and a place for slow work."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import SystemRandom
from typing import Any

from msgspec import Struct

from rollbook.core.context import Progress, unwatched
from rollbook.core.dice import Source
from rollbook.referee.feature import Features

Clock = Callable[[], datetime]
_RANDOM = SystemRandom()


def system_die(sides: int) -> int:
    return _RANDOM.randint(1, sides)


def system_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Job(Struct, frozen=True):
    """Slow work for another process: a function of a database, a runtime and these arguments."""

    function: Callable[..., object]
    arguments: tuple[object, ...]
    owner: object  # whose turn it takes
    key: str = ""  # if it has one, its outcome is kept and shared
    bulky: bool = False  # it needs much memory, so its process does nothing else and then ends


class Runtime(Struct):
    features: Features
    dice: Source = system_die
    clock: Clock = system_clock
    progress: Progress = unwatched
    offload: Callable[[Job], Any] | None = None  # how a server has slow work done elsewhere
    has_seats: bool = True  # in a browser alone there is nobody to invite
