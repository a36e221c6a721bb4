"""Hints: what its reader could send next. Each front end words them for its own users."""

from collections.abc import Iterable

from msgspec import Struct


class Blank(str):
    """A place in a hinted command that its reader fills in, such as SUM."""


class Hint(Struct, frozen=True, omit_defaults=True):
    """A command that the reader could send next."""

    verb: str
    words: str = ""  # the rest of the line
    why: str = ""  # such as "To rest a post"
    given: tuple[tuple[str, str], ...] = ()  # the same values by key, for a form

    @property
    def line(self) -> str:
        return f"{self.verb} {self.words}".strip()

    def worded(self, prefix: str = "") -> str:
        """Word the hint for someone who types lines, each after this prefix."""
        opening = f"{self.why}, type" if self.why else "Type"
        return f"{opening}: {prefix}{self.line}"


def with_hints(text: str, hints: Iterable[Hint], prefix: str = "") -> str:
    """Return the text, followed by each hint in words."""
    advice = ". ".join(hint.worded(prefix) for hint in hints)
    return f"{text} {advice}".strip()


ADD_SOMEONE = Hint("add", "NAME TRAIT=N", "To make a character")
