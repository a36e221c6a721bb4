"""The shapes that any result is made of.

Every string here is plain text. Markup is added, and all text escaped, in `rollbook.render`.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "good", "bad", "aside"]


class Term(Struct, frozen=True, omit_defaults=True):
    """One part of a total: a trait, a bare number or, if it has faces, dice."""

    label: str
    value: int
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    by_hand: bool = False

    @property
    def dice(self) -> str:
        """Such as "4d6kh3 (6, 4, 3; dropped 1)"; empty if it is no dice."""
        notes = [", ".join(map(str, self.faces))]
        notes += [f"dropped {', '.join(map(str, self.dropped))}"] if self.dropped else []
        notes += ["entered by hand"] if self.by_hand else []
        return f"{self.label} ({'; '.join(notes)})" if self.faces else ""


def total_of(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def modifier(label: str, value: int) -> list[Term]:
    """A term that is shown only when it counts."""
    return [Term(label, value)] if value else []


class Shape(Struct, frozen=True, omit_defaults=True, tag_field="shape", tag=str.lower):
    pass


class Roll(Shape, frozen=True):
    """A total with every part of it."""

    who: str
    action: str
    total: int
    terms: tuple[Term, ...]
    against: str = ""
    rolled: bool = True  # False for the modifiers of a roll that is only being weighed


class Line(Shape, frozen=True):
    """What happened, in a sentence."""

    text: str
    tone: Tone = "plain"


class Heading(Shape, frozen=True):
    text: str


class Fact(Shape, frozen=True):
    """A labelled row of a sheet, a list or the help."""

    label: str
    text: str


class State(Shape, frozen=True):
    """How a character stands afterwards."""

    who: str
    text: str


class Bar(Shape, frozen=True):
    """A row of a chart."""

    label: str
    share: float  # of the full width
    figure: str


class Ask(Shape, frozen=True):
    """Something that is awaited, with the line to type."""

    who: str
    what: str
    hint: str
    since: int  # the entry that asked
    optional: bool = False


Block = Roll | Line | Heading | Fact | State | Bar | Ask


class Report(Struct, frozen=True, omit_defaults=True):
    title: str
    blocks: tuple[Block, ...] = ()
    reason: str = ""
    entry: int | None = None
    marks: tuple[str, ...] = ()  # "secret", "amends #4", "undone by #9"
