"""The numbers on one character's sheet, as the rules work them out."""

from collections.abc import Mapping

from msgspec.structs import replace

from rollbook.books.own.formulas.numbers import Exact, bounded, exact, plain, rounded_down
from rollbook.books.own.formulas.scope import Scope
from rollbook.books.own.formulas.tree import Node
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import Number
from rollbook.books.own.rules.standing import Standing


class View:
    """A standing as formulas see it. Each number is worked out once, when it is first wanted."""

    def __init__(self, rules: Rules, standing: Standing) -> None:
        self.standing = standing
        self.name = standing.name
        self._rules = rules
        self._numbers: dict[str, Exact] = {}
        self._words: dict[str, str] = {}
        self._fulls: dict[str, Exact | None] = {}

    def declare(self, numbers: Mapping[str, Exact], words: Mapping[str, str]) -> None:
        """Add the options that were declared with a move."""
        self._numbers.update(numbers)
        self._words.update(words)

    def number(self, name: str) -> Exact:
        if name not in self._numbers:
            self._numbers[name] = bounded(self._look_up(name))
        return self._numbers[name]

    def _look_up(self, name: str) -> Exact:
        file = self._rules.file
        standing = self.standing
        if name in file.stats:
            return exact(standing.stats.get(name, file.stats[name]))
        if name in file.pools:
            if name in standing.pools:
                return self.within_bounds(name, exact(standing.pools[name]))
            return self.start(name)
        if name in file.choices:
            return exact(file.choices[name][self.word(name)])
        if name in file.conditions:
            return standing.conditions.get(name, 0)
        return self.work_out(self._rules.values[name])

    def word(self, choice: str) -> str:
        if choice in self._words:
            return self._words[choice]
        words = self._rules.file.choices[choice]
        word = self.standing.choices.get(choice, "")
        return word if word in words else next(iter(words))

    def work_out(self, formula: Node) -> Exact:
        return bounded(formula.value(Scope(self)))

    def _points(self, formula: Node) -> Exact:
        return rounded_down(self.work_out(formula), self._rules.file.halves)

    def full(self, pool: str) -> Exact | None:
        if pool not in self._fulls:
            self._fulls[pool] = self._find_full(pool)
        return self._fulls[pool]

    def _find_full(self, pool: str) -> Exact | None:
        least = exact(self._rules.file.pools[pool].least)
        if pool in self.standing.fulls:
            return max(least, exact(self.standing.fulls[pool]))
        formula = self._rules.pools[pool].full
        return None if formula is None else max(least, self._points(formula))

    def start(self, pool: str) -> Exact:
        formula = self._rules.pools[pool].start
        if formula is not None:
            return self.within_bounds(pool, self._points(formula))
        if self._rules.file.pools[pool].counts_up:
            return self.within_bounds(pool, 0)
        return self.full(pool) or 0

    def within_bounds(self, pool: str, value: Exact) -> Exact:
        written = self._rules.file.pools[pool]
        full = self.full(pool)
        if full is not None and not written.overfills:
            value = min(value, full)
        return bounded(max(value, exact(written.least)))

    def is_out(self) -> bool:
        for name, pool in self._rules.pools.items():
            if pool.out is None:
                continue
            past = self.number(name) - self.work_out(pool.out)
            if past == 0 or (past > 0) == self._rules.file.pools[name].counts_up:
                return True
        return False


def value_of(rules: Rules, standing: Standing, name: str) -> Number:
    """What a stat, a choice, a pool, a condition or one of the sheet's values is worth."""
    return plain(View(rules, standing).number(name))


def full_of(rules: Rules, standing: Standing, pool: str) -> Number | None:
    full = View(rules, standing).full(pool)
    return None if full is None else plain(full)


def start_of(rules: Rules, standing: Standing, pool: str) -> Number:
    return plain(View(rules, standing).start(pool))


def within_bounds(rules: Rules, standing: Standing, pool: str, value: Number) -> Number:
    return plain(View(rules, standing).within_bounds(pool, exact(value)))


def is_out(rules: Rules, standing: Standing) -> bool:
    return View(rules, standing).is_out()


def loses_turn(rules: Rules, standing: Standing) -> str | None:
    """The condition that costs the character their turn, if they have one."""
    for name, condition in rules.file.conditions.items():
        if condition.loses_turn and standing.conditions.get(name):
            return name
    return None


def filled_in(rules: Rules, standing: Standing) -> Standing:
    """The same standing, with every stat, choice and pool written out."""
    view = View(rules, standing)
    return replace(
        standing,
        stats=rules.file.stats | standing.stats,
        choices={name: view.word(name) for name in rules.file.choices},
        pools={name: plain(view.number(name)) for name in rules.file.pools},
    )
