"""How one row of a sheet differs."""

import re

from msgspec import Struct

_BETWEEN_VALUES = re.compile(r", (?![^()]*\))")


class Difference(Struct, frozen=True):
    label: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.after} (was {self.before})"
        return f"{self.after} (new)" if self.after else f"{self.before} (gone)"


def narrowed(label: str, before: str, after: str) -> Difference:
    """A row's difference. Of a row that lists several values, it has just those that changed."""
    old = _BETWEEN_VALUES.split(before)
    new = _BETWEEN_VALUES.split(after)
    removed = [value for value in old if value not in new]
    added = [value for value in new if value not in old]
    return Difference(label, ", ".join(removed) or None, ", ".join(added) or None)
