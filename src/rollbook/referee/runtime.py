"""What a campaign takes from the program that runs it: its features, dice and time."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import SystemRandom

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


class Runtime(Struct):
    features: Features
    dice: Source = system_die
    clock: Clock = system_clock
    progress: Progress = unwatched
    has_links: bool = True  # nobody else can reach a browser alone
