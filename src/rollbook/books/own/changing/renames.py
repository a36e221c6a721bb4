"""Which names in the new rules stand for which in the old."""

from collections.abc import Collection, Iterable, Mapping

from rollbook.books.own.rules.file import RulesFile
from rollbook.kit import Refusal, exactly, fold

Names = dict[str, str]
"""The new name of each thing that is kept, by its old one. What is removed is left out."""


class Successors:
    """What each named part of the old rules has become.

    `renames` has new names by the old, and a choice's word as CHOICE.WORD. A name that is not
    in it goes on under the same spelling, or under one that differs only in its capitals.
    """

    def __init__(self, old: RulesFile, new: RulesFile, renames: Mapping[str, str]) -> None:
        self._unused = dict(renames)
        self._spelt_exactly = {*old.stats, *old.choices, *old.pools, *old.conditions, *old.moves}
        self.stats = self._matched(old.stats, new.stats)
        self.choices = self._matched(old.choices, new.choices)
        self.pools = self._matched(old.pools, new.pools)
        self.conditions = self._matched(old.conditions, new.conditions)
        self.moves = self._matched(old.moves, new.moves)
        self.words = {
            name: self._matched(old.choices[name], new.choices[successor], f"{name}.")
            for name, successor in self.choices.items()
        }
        for typed in self._unused:
            raise Refusal("unknown", f"The present rules have no {typed} to rename.")

    @property
    def renames_any(self) -> bool:
        kinds = [self.stats, self.choices, self.pools, self.conditions, self.moves]
        pairs = (pair for names in [*kinds, *self.words.values()] for pair in names.items())
        return any(old != new for old, new in pairs)

    def _matched(self, old: Collection[str], new: Collection[str], prefix: str = "") -> Names:
        names: Names = {}
        for name in old:
            wanted = self._take_rename(prefix + name)
            if wanted is None:
                continue
            successor = exactly(wanted, new)
            if successor is None:
                cause = f"{name} cannot become {wanted}: the new rules have none of that kind."
                raise Refusal("unknown", cause)
            if successor in names.values():
                raise Refusal("illegal", f"Two things cannot both be renamed to {successor}.")
            names[name] = successor
        unclaimed = [name for name in new if name not in names.values()]
        for name in old:
            namesake = exactly(name, unclaimed)
            if name not in names and namesake:
                names[name] = namesake
        return names

    def _take_rename(self, name: str) -> str | None:
        """A stat and a move may differ only in their capitals, so an exact spelling decides."""
        for typed in self._unused:
            is_alike = fold(typed) == fold(name) and typed not in self._spelt_exactly
            if typed == name or is_alike:
                return self._unused.pop(typed)
        return None


def read_renames(pairs: Iterable[str]) -> dict[str, str]:
    """Renames as they are typed, each as OLD:NEW."""
    renames = {}
    for pair in pairs:
        old, _, new = (part.strip() for part in pair.partition(":"))
        if not (old and new):
            raise Refusal("malformed", f'"{pair}" is no rename. Write it as OLD:NEW.')
        if old in renames:
            raise Refusal("malformed", f"{old} is renamed twice.")
        renames[old] = new
    return renames
