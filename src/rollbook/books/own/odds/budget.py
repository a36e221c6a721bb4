"""Bounding the work on a fight's odds. It is counted in steps, so that answers can be repeated."""

from collections.abc import Callable

from rollbook.books.own.formulas.branching import MOST_STEPS, Work

A_SECOND = MOST_STEPS
_BETWEEN_REPORTS = A_SECOND // 50


class OverspentError(Exception):
    """A piece of work has used up what it was allowed."""

    def __init__(self, steps: int) -> None:
        self.steps = steps  # that it asked for last


class Meter(Work):
    """Counts all the steps of one command, and reports how far it has come."""

    def __init__(self, report: Callable[[float], None], expected: int) -> None:
        self.spent = 0
        self._report = report
        self._expected = expected
        self._next_report = _BETWEEN_REPORTS

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent < self._next_report:
            return
        self._next_report = self.spent + _BETWEEN_REPORTS
        self._report(min(1.0, self.spent / self._expected))


class Allowance(Work):
    """A share of some larger work."""

    def __init__(self, whole: Work, steps: int) -> None:
        self.left = steps
        self._whole = whole

    def spend(self, steps: int) -> None:
        if steps > self.left:
            raise OverspentError(steps)
        self._whole.spend(steps)
        self.left -= steps
