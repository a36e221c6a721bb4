"""Carrying a sheet over to new rules, and saying what that does to it."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from rollbook.books.own.changing.effects import SheetEffect
from rollbook.books.own.changing.renames import Names, Successors
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.file import Number
from rollbook.books.own.rules.sheet import filled_in, full_of, value_of
from rollbook.books.own.standings import store
from rollbook.kit import exactly

V = TypeVar("V")


def carried(
    old: Sheet, kind: type[Sheet], successors: Successors
) -> tuple[Sheet, list[SheetEffect]]:
    """The sheet as one of `kind`, which is the new rules' class, and all that is not as it was."""
    carrying = _Carrying(old, kind, successors)
    return carrying.new, carrying.effects


def reshapes_sheets(old: type[Sheet], new: type[Sheet], successors: Successors) -> bool:
    """Whether a sheet as it was before the change would be misread after it."""
    if successors.renames_any:
        return True
    parts = ("halves", "stats", "choices", "pools", "conditions", "values", "tables")
    return any(getattr(old.rules.file, part) != getattr(new.rules.file, part) for part in parts)


class _Carrying:
    def __init__(self, old: Sheet, kind: type[Sheet], successors: Successors) -> None:
        self.effects: list[SheetEffect] = []
        self._old = old
        self._was = old.rules.file
        self._file = kind.rules.file
        self._successors = successors
        self.new = kind(**asdict(old) | self._renamed_fields())
        self._carry_traits()
        self._carry_choices()
        self._keep_pools_in_bounds()
        self._note_defaults()
        self._note_pools()
        self._note_conditions()
        if old.is_up != self.new.is_up:
            self._note("State", _state(old), _state(self.new), "by the new rules")

    def _note(self, what: str, before: object, after: object, why: str) -> None:
        sheet = self._old
        effect = SheetEffect(sheet.name, what, str(before), str(after), why, sheet.hidden)
        self.effects.append(effect)

    def _renamed_fields(self) -> dict[str, Any]:
        """What needs no more than its new names. Traits and choices are written afterwards."""
        old = self._old
        successors = self._successors
        rolls = successors.stats | successors.moves
        counts = successors.conditions | {f"/{a}": f"/{b}" for a, b in successors.moves.items()}
        return {
            "traits": {},
            "halves": (),
            "choices": {},
            "full": _kept(old.full, successors.pools),
            "pools": _kept(old.pools, successors.pools),
            "uses": _kept(old.uses, successors.moves),
            "cooldowns": _kept(old.cooldowns, successors.moves),
            "lasting": _kept(old.lasting, successors.conditions),
            "fresh": tuple(counts[name] for name in old.fresh if name in counts),
            "conditions": {
                name: replace(condition, on=tuple(rolls.get(each, each) for each in condition.on))
                for name, condition in old.conditions.items()
            },
        }

    def _carry_traits(self) -> None:
        stats = self._successors.stats
        for name in self._old.traits:
            value = self._old.stat(name)
            if name in stats:
                self._write_stat(name, stats[name], value)
            else:
                self._carry_plain_trait(name, value)

    def _write_stat(self, name: str, successor: str, value: Number) -> None:
        can_have_a_half = self._file.halves and successor in self._file.stats
        kept = value if can_have_a_half else int(value // 1)
        self.new.write_stat(successor, kept)
        if kept != value:
            self._note(name, value, kept, "it cannot have a half point")

    def _carry_plain_trait(self, name: str, value: Number) -> None:
        """A trait that is no stat, or is one no longer, joins any new thing that has its name."""
        file = self._file
        successors = self._successors
        stat = exactly(name, file.stats)
        pool = exactly(name, file.pools)
        if stat and stat not in successors.stats.values():
            self._write_stat(name, stat, value)
        elif pool and pool not in successors.pools.values():
            self._make_pool(pool, value)
        elif exactly(
            name, [*file.stats, *file.pools, *file.choices, *file.conditions, *file.values]
        ):
            self._note(name, value, "", "the rules give its name to something else")
        else:
            self._write_stat(name, name, value)

    def _make_pool(self, pool: str, value: Number) -> None:
        """The number means what it would in `add`. It is noted once the pool is within bounds."""
        numbers = self.new.pools if self._file.pools[pool].counts_up else self.new.full
        numbers[pool] = value if self._file.halves else int(value // 1)

    def _carry_choices(self) -> None:
        had = filled_in(self._old.rules, self._old.standing).choices
        self.new.choices = {name: next(iter(words)) for name, words in self._file.choices.items()}
        for name, word in had.items():
            successor = self._successors.choices.get(name)
            if successor is None:
                self._note(name, word, "", "the choice is removed")
            elif word in self._successors.words[name]:
                self.new.choices[successor] = self._successors.words[name][word]
            else:
                self._note(successor, word, self.new.choices[successor], "that word is removed")

    def _keep_pools_in_bounds(self) -> None:
        """What is cut off is written so, or it would come back with a later change."""
        new = self.new
        if not self._file.halves:
            new.full = {name: int(value // 1) for name, value in new.full.items()}
            new.pools = {name: int(value // 1) for name, value in new.pools.items()}
        store(new, filled_in(new.rules, new.standing))

    def _note_defaults(self) -> None:
        for name, successor in self._successors.stats.items():
            before = self._was.stats[name]
            after = self._file.stats[successor]
            if before != after and self.new.stat(successor) == before:
                self._note(successor, before, before, f"only new sheets start at {after}")

    def _note_pools(self) -> None:
        old = self._old
        pools = self._successors.pools
        for name in self._was.pools:
            before = _gauge(old, name)
            if name not in pools:
                self._note(name, before, "", "the pool is removed")
            elif before != _gauge(self.new, pools[name]):
                self._note(pools[name], before, _gauge(self.new, pools[name]), "the pool changes")
        for trait, pool in self._traits_made_pools():
            self._note(pool, old.stat(trait), _gauge(self.new, pool), "the trait becomes a pool")

    def _traits_made_pools(self) -> Iterator[tuple[str, str]]:
        added = self._file.pools.keys() - self._successors.pools.values()
        for trait in self._old.traits:
            pool = exactly(trait, added)
            if pool and trait not in self._successors.stats:
                yield trait, pool

    def _note_conditions(self) -> None:
        for name, turns in self._old.standing.conditions.items():
            if name not in self._successors.conditions:
                self._note(name, turns, "", "the condition is removed")


def _kept(values: Mapping[str, V], names: Names) -> dict[str, V]:
    return {names[name]: value for name, value in values.items() if name in names}


def _gauge(sheet: Sheet, pool: str) -> str:
    value = value_of(sheet.rules, sheet.standing, pool)
    full = full_of(sheet.rules, sheet.standing, pool)
    return str(value) if full is None else f"{value}/{full}"


def _state(sheet: Sheet) -> str:
    return "in play" if sheet.is_up else "out"
