"""Following every way that something can go, by running it once for each."""

from collections.abc import Callable, Iterator
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from rollbook.kit import Refusal

MOST_STEPS = 4_000_000  # about a second's work
T = TypeVar("T")


class Work:
    """Counts the steps that one question of odds has taken."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Refusal(
                "limit",
                "These dice can fall in too many ways for exact odds, which cover about a "
                "second's work. The move can still be rolled.",
            )


class Spread(NamedTuple, Generic[T]):
    """Things that can happen, each with its number of ways."""

    ways: list[tuple[T, int]]
    total: int  # of all ways, with any that are left out


class Branches(Generic[T]):
    """Picks differently on each run of a function, until every path has been taken."""

    def __init__(self) -> None:
        self._spreads: list[Spread[T]] = []
        self._picks: list[int] = []
        self._depth = 0

    def pick(self, find_spread: Callable[[], Spread[T]]) -> T:
        """This run's pick. The spread is found only when a path first comes here."""
        depth = self._depth
        self._depth += 1
        if depth == len(self._spreads):
            self._spreads.append(find_spread())
            self._picks.append(0)
        return self._spreads[depth].ways[self._picks[depth]][0]

    def chance(self) -> tuple[int, int]:
        """The ways to make this run's picks, and of how many."""
        ways = 1
        total = 1
        for spread, pick in zip(self._spreads, self._picks, strict=True):
            ways *= spread.ways[pick][1]
            total *= spread.total
        return ways, total

    def runs(self) -> Iterator[None]:
        """Yield once for each path."""
        while True:
            self._depth = 0
            yield
            while self._picks and self._picks[-1] == len(self._spreads[-1].ways) - 1:
                self._picks.pop()
                self._spreads.pop()
            if not self._picks:
                return
            self._picks[-1] += 1


class Tally(Generic[T]):
    """Gathers a spread. Things that have the same key are kept as one."""

    def __init__(self) -> None:
        self._first: dict[object, T] = {}
        self._ways: dict[object, int] = {}
        self._total = 1

    def add(self, key: object, thing: T, ways: int, total: int) -> None:
        if total != self._total:
            common = lcm(total, self._total)
            if common != self._total:
                scale = common // self._total
                self._ways = {each: some * scale for each, some in self._ways.items()}
                self._total = common
            ways *= common // total
        if key in self._ways:
            self._ways[key] += ways
        else:
            self._ways[key] = ways
            self._first[key] = thing

    def spread(self) -> Spread[T]:
        return Spread([(self._first[key], ways) for key, ways in self._ways.items()], self._total)
