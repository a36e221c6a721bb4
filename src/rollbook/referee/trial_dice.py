"""Made-up dice, on which a post is tried out before any real die is rolled."""

from collections.abc import Iterator
from random import Random

_LEVELS = 20  # so that every face of a d20 is tried
_MIXED_TRIALS = 20
_FEW_MIXED_TRIALS = 5
_MOST_ALIKE = 50  # dice in a row; a book may roll again for as long as a face comes up


class TrialDice:
    """Every die falls at one level, of which 0 is its lowest face. With no level, they vary."""

    def __init__(self, level: int | None, seed: int) -> None:
        self.rolled = 0
        self._level = level
        self._random = Random(seed)

    def __call__(self, sides: int) -> int:
        self.rolled += 1
        if self._level is None or self.rolled > _MOST_ALIKE:
            return self._random.randint(1, sides)
        return 1 + (sides - 1) * self._level // (_LEVELS - 1)


def varied_dice() -> Iterator[TrialDice]:
    """A few trials that reach the best and worst outcomes. One is enough if it rolls nothing."""
    first = TrialDice(None, seed=0)
    yield first
    if not first.rolled:
        return
    for level in (0, _LEVELS // 2, _LEVELS - 1):
        yield TrialDice(level, seed=level)
    for seed in range(1, _FEW_MIXED_TRIALS):
        yield TrialDice(None, seed)


def trial_dice() -> Iterator[TrialDice]:
    for level in reversed(range(_LEVELS)):
        yield TrialDice(level, seed=level)
    for seed in range(_MIXED_TRIALS):
        yield TrialDice(None, seed)
