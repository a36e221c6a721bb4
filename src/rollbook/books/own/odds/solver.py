"""Solving a duel, as a Markov chain.

Every position that the duel can reach is found first, leaving wounds aside. Loops among those
positions are then summed. Wounds only grow, so what is left can be followed in one pass.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.own.formulas.branching import Branches, Spread, Work
from rollbook.books.own.odds.arena import Arena, Happening, Result, Standings
from rollbook.books.own.odds.model import (
    DRAW,
    ENDLESS,
    ENDS,
    FIRST_WINS,
    SECOND_WINS,
    Forecast,
    Matchup,
)
from rollbook.books.own.rules.odds import chance_to_go_first
from rollbook.books.own.rules.results import Total
from rollbook.books.own.rules.standing import Standing
from rollbook.books.own.turns import Bout, Progress

T = TypeVar("T")
_LEAST_CHANCE = 1e-100  # of leaving a loop, that can still be divided by


class Position(NamedTuple):
    bout: Bout
    standings: Standings
    has_moved: bool  # The move has been made, and the turn is still to end.


class Row(Struct):
    """Where the duel goes from one position, with the chance of each."""

    ends: defaultdict[int, float]
    unhurt: defaultdict[int, float]  # by the next position
    hurt: defaultdict[tuple[int, int, int], float]  # by each side's new wounds, and that position
    rounds: float = 0.0  # how many begin on the way, on average

    @classmethod
    def empty(cls) -> "Row":
        return cls(defaultdict(float), defaultdict(float), defaultdict(float))

    @property
    def parts(self) -> list[defaultdict[Any, float]]:
        return [self.ends, self.unhurt, self.hurt]

    def add(self, other: "Row", chance: float) -> None:
        self.rounds += chance * other.rounds
        for ours, theirs in zip(self.parts, other.parts, strict=True):
            for key, further in theirs.items():
                ours[key] += chance * further


def solve(matchup: Matchup, work: Work) -> Forecast:
    chain = _Chain(matchup, work)
    rows = _without_loops(chain.rows(), work)
    ends, rounds = _follow(chain, rows, work)
    if sum(map(bool, ends)) == 1:  # Rounding must not leave a certainty in doubt.
        ends = [float(bool(chance)) for chance in ends]
    mean = None if ends[ENDLESS] else rounds
    return Forecast(tuple(min(1.0, each) for each in ends), mean, is_cut_off=chain.is_cut_off)


class _Chain(Arena):
    """The positions of a duel. Number 0 stands for the moment before the first."""

    def __init__(self, matchup: Matchup, work: Work) -> None:
        super().__init__(matchup, work)
        self.names = [fighter.name for fighter in matchup.fighters]
        self.positions: list[Position] = []
        self._numbers: dict[Hashable, int] = {}
        self._spreads: dict[Hashable, Spread[Any]] = {}
        self._branches = Branches[Any]()

    def draw(self, key: Hashable, happening: Happening, before: Sequence[Standing]) -> Result:
        return self._pick(key, lambda: self.every_result(happening, before, self.work))

    def turn_order(self, standings: Sequence[Standing]) -> tuple[list[str], tuple[Total, ...]]:
        names = [standing.name for standing in standings]
        if len(names) < 2:
            return names, ()

        def orders() -> Spread[list[str]]:
            one, other = standings
            first, total = chance_to_go_first(self.rules, one, other, self.work).as_integer_ratio()
            ways = [(names, first), (names[::-1], total - first)]
            return Spread([(order, some) for order, some in ways if some], total)

        return self._pick(("order", *map(id, standings)), orders), ()

    def _pick(self, key: Hashable, find_spread: Callable[[], Spread[T]]) -> T:
        if key not in self._spreads:
            self._spreads[key] = find_spread()
        picked: T = self._branches.pick(lambda: self._spreads[key])
        return picked

    def _every_way(self, step: Callable[[], T]) -> Iterator[tuple[T, float]]:
        self._branches = Branches()
        for _ in self._branches.runs():
            self.work.spend(40)
            result = step()
            ways, total = self._branches.chance()
            yield result, ways / total

    def rows(self) -> list[Row]:
        bout = self.matchup.bout
        rows = [self._between_moves(self.begin, bout.round if bout else 1)]
        while len(rows) <= len(self.positions):
            bout, standings, has_moved = self.positions[len(rows) - 1]
            if has_moved:
                step = partial(self.after_turn, bout, standings, bout.acting)
                rows.append(self._between_moves(step, bout.round))
            else:
                name = self.whose_turn(bout, standings)
                rows.append(self._of_a_move(replace(bout, acting=name), standings))
        return rows

    def fallen(self, number: int) -> list[bool]:
        """Who is out in a position, whatever their wounds."""
        standings = self.positions[number - 1].standings
        return [self.is_out(standings[name]) for name in self.names]

    def _of_a_move(self, bout: Bout, standings: Standings) -> Row:
        row = Row.empty()
        for result, chance in self._every_way(lambda: self.move(bout, standings, bout.acting)):
            number = self._number(bout, standings | result.played.standings, has_moved=True)
            if wounds := dict(result.wounds):
                first, second = (wounds.get(name, 0) for name in self.names)
                row.hurt[first, second, number] += chance
            else:
                row.unhurt[number] += chance
        return row

    def _between_moves(self, step: Callable[[], Progress], from_round: int) -> Row:
        row = Row.empty()
        for progress, chance in self._every_way(step):
            row.rounds += chance * (progress.bout.round - from_round)
            if progress.ending is None:
                number = self._number(progress.bout, progress.standings, has_moved=False)
                row.unhurt[number] += chance
            else:
                winner = progress.ending.winner
                row.ends[DRAW if winner is None else winner] += chance
        return row

    def _number(self, bout: Bout, standings: Standings, *, has_moved: bool) -> int:
        if bout.last_round is None:  # Then one round is like another.
            bout = replace(bout, round=1)
        key = (bout, has_moved, *(id(standings[name]) for name in self.names))
        if key not in self._numbers:
            self.positions.append(Position(bout, standings, has_moved))
            self._numbers[key] = len(self.positions)
        return self._numbers[key]


def _without_loops(rows: list[Row], work: Work) -> list[Row]:
    """Rows that lead only to later positions or to more wounds. This is Gaussian elimination."""
    done: list[Row] = []
    for number, row in enumerate(rows):
        earlier = [other for other in row.unhurt if other < number]
        heapify(earlier)
        while earlier:
            other = heappop(earlier)
            work.spend(20 + sum(map(len, done[other].parts)))
            for further in done[other].unhurt:
                if further < number and further not in row.unhurt:
                    heappush(earlier, further)
            row.add(done[other], row.unhurt.pop(other))
        row.unhurt.pop(number, None)
        leaving = sum(sum(part.values()) for part in row.parts)
        onward = Row.empty()
        if leaving > _LEAST_CHANCE:
            onward.add(row, 1 / leaving)
        else:
            onward.ends[ENDLESS] = 1.0
        done.append(onward)
    return done


def _follow(chain: _Chain, rows: list[Row], work: Work) -> tuple[list[float], float]:
    """The chance of each end, and the mean number of rounds.

    A state is both sides' wounds and a position, packed in one number that only grows.
    """
    lethal_first, lethal_second = (chain.pools.lethal[name] for name in chain.names)
    count = len(rows)
    exits = [_exits(chain, row, number, lethal_second, count) for number, row in enumerate(rows)]
    ends = [0.0] * ENDS
    rounds = 1.0
    chances = {0: 1.0}
    waiting = [0]
    while waiting:
        state = heappop(waiting)
        here = chances.pop(state)
        wounds, number = divmod(state, count)
        first, second = divmod(wounds, lethal_second)
        first_bears = lethal_first - first
        second_bears = lethal_second - second
        work.spend(8 + len(exits[number]))
        rounds += here * rows[number].rounds
        for end, chance in rows[number].ends.items():
            ends[end] += here * chance
        for chance, on_first, on_second, stride, if_first_falls, if_second_falls in exits[number]:
            if on_first >= first_bears:
                ends[DRAW if on_second >= second_bears else if_first_falls] += here * chance
            elif on_second >= second_bears:
                ends[if_second_falls] += here * chance
            elif state + stride in chances:
                chances[state + stride] += here * chance
            else:
                chances[state + stride] = here * chance
                heappush(waiting, state + stride)
    return ends, rounds


class _Exit(NamedTuple):
    chance: float
    on_first: int  # new wounds
    on_second: int
    stride: int  # to the next state
    if_first_falls: int  # how the duel then ends
    if_second_falls: int


def _exits(chain: _Chain, row: Row, number: int, lethal_second: int, count: int) -> list[_Exit]:
    exits = []
    unhurt = {(0, 0, later): chance for later, chance in row.unhurt.items()}
    for (on_first, on_second, later), chance in (unhurt | row.hurt).items():
        first_is_out, second_is_out = chain.fallen(later)
        stride = (on_first * lethal_second + on_second) * count + later - number
        if_first_falls = DRAW if second_is_out else SECOND_WINS
        if_second_falls = DRAW if first_is_out else FIRST_WINS
        exits.append(_Exit(chance, on_first, on_second, stride, if_first_falls, if_second_falls))
    return exits
