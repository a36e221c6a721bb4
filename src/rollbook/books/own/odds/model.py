"""The question that is asked about a fight, and its answer."""

from msgspec import Struct

from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.standing import Standing
from rollbook.books.own.turns import Bout

Modifiers = tuple[tuple[str, int], ...]

# The ways for a fight to end. The first two are also the winning side's index.
FIRST_WINS = 0
SECOND_WINS = 1
DRAW = 2
ENDLESS = 3
ENDS = 4

MOST_ROUNDS = 500  # A simulated fight that lasts longer counts as endless.


class Fighter(Struct, frozen=True):
    standing: Standing
    verbs: tuple[str, ...]  # They make the first of these moves that they can, or else pass.
    rolling: dict[str, Modifiers]  # by verb, the GM's conditions on their own roll
    opposing: dict[str, Modifiers]  # the same, when they are its target

    @property
    def name(self) -> str:
        return self.standing.name


class Matchup(Struct, frozen=True):
    rules: Rules
    sides: tuple[tuple[Fighter, ...], tuple[Fighter, ...]]
    bout: Bout | None = None  # if the fight is under way, with its sides in this order

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return self.sides[0] + self.sides[1]

    @property
    def verbs(self) -> set[str]:
        return {verb for fighter in self.fighters for verb in fighter.verbs}


class Forecast(Struct, frozen=True):
    ends: tuple[float, ...]  # the chance of each way to end
    rounds: float | None  # the mean, counting the present one; None if it may not end
    trials: int = 0  # 0 if it was solved
    error: float = 0.0  # the 95% interval of a simulation
    is_cut_off: bool = False  # The longest runs of exploding dice were left out.
