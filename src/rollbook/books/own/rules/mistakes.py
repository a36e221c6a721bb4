"""What is wrong with a rules file, and where."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rollbook.kit import Refusal, counted

Place = tuple[str | int, ...]
MistakeKind = Literal["malformed", "limit"]

MOST_MISTAKES = 50
_MOST_TOLD = 5
_LONGEST_KEY_SHOWN = 60


class Mistake(Struct, frozen=True):
    place: Place  # the keys that lead to it. Items of a list count from 0.
    cause: str
    kind: MistakeKind = "malformed"

    @property
    def path(self) -> str:
        return "/".join(map(str, self.place))

    @property
    def where(self) -> str:
        """The place for someone who reads the file, and so counts from 1."""
        keys = (f"no. {key + 1}" if isinstance(key, int) else key for key in self.place)
        return " > ".join(key[:_LONGEST_KEY_SHOWN] for key in keys)

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}" if self.place else self.cause


class BadRules(Refusal):
    """Rules that cannot be used, with their mistakes."""

    mistakes: tuple[Mistake, ...] = ()

    @classmethod
    def of(cls, mistakes: Sequence[Mistake]) -> "BadRules":
        lines = [str(mistake) for mistake in mistakes[:_MOST_TOLD]]
        if untold := len(mistakes[_MOST_TOLD:]):
            lines.append(f"Rollbook also found {counted(untold, 'other mistake')}.")
        refusal = cls(mistakes[0].kind, "\n".join(lines))
        refusal.mistakes = tuple(mistakes)
        return refusal


class Mistakes:
    """Gathers mistakes, so that they can be mended all at once."""

    def __init__(self) -> None:
        self._found: list[Mistake] = []

    def add(self, place: Place, cause: str, kind: MistakeKind = "malformed") -> None:
        mistake = Mistake(place, cause, kind)
        if mistake not in self._found:
            self._found.append(mistake)
        if len(self._found) == MOST_MISTAKES:
            self.refuse_any()

    def refuse_any(self) -> None:
        if self._found:
            raise BadRules.of(self._found)
