"""The shapes that any result is made of.

Every string here is plain text. Markup is added, and all text escaped, in `rollbook.render`.
"""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rollbook.core.hints import Hint

Tone = Literal["plain", "good", "bad", "aside"]

BY_HAND = "entered by hand"
EVERYONE = ""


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
        notes += [BY_HAND] if self.by_hand else []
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
    signed: bool = False  # the modifiers of a roll that is only being weighed
    tells_of_sheet: bool = field(default=False, name="private")  # even its total gives a sheet away
    note: str = ""

    @property
    def by_hand(self) -> bool:
        return self.note == BY_HAND or any(term.by_hand for term in self.terms)


class Line(Shape, frozen=True):
    """What happened, in a sentence."""

    text: str
    tone: Tone = "plain"
    # Whose sheet it could give away: a name, EVERYONE's to read, or by default anyone's involved.
    about: str | None = None
    hints: tuple[Hint, ...] = ()
    for_sender: bool = False  # and the GM, since nobody can tell whose secret it may be


class Heading(Shape, frozen=True):
    text: str
    about: str | None = None  # as for a line


class Fact(Shape, frozen=True):
    """A labelled row of a sheet, a list or the help."""

    label: str
    text: str
    about: str | None = None  # as for a line


class State(Shape, frozen=True):
    """How a character stands afterwards."""

    who: str
    text: str


class Bar(Shape, frozen=True):
    """A row of a chart."""

    label: str
    share: float  # of the full width
    figure: str


class Link(Shape, frozen=True):
    label: str
    url: str  # Rollbook's own, never a user's


class Ask(Shape, frozen=True):
    """Something that is awaited, with the line to type."""

    who: str
    what: str
    hint: str
    since: int  # the entry that asked
    optional: bool = False
    for_gm: bool = False
    routine: bool = False  # it would be asked however that entry had turned out
    tells_of_sheet: bool = False  # merely by being asked


Block = Roll | Line | Heading | Fact | State | Bar | Link | Ask


def waiting_on(blocks: Iterable[Block]) -> list[str]:
    return list(dict.fromkeys(b.who for b in blocks if isinstance(b, Ask) and not b.optional))


class Report(Struct, frozen=True, omit_defaults=True):
    title: str
    blocks: tuple[Block, ...] = ()
    reason: str = ""
    plain_title: str = ""  # for those who may not see a sheet, if the title tells of one
    entry: int | None = None
    marks: tuple[str, ...] = ()  # "secret", "amends #4", "undone by #9"
    void: bool = False  # undone or amended
    brief: tuple[Line, ...] = ()  # what it comes to, if it is long enough to have a brief form

    def briefly(self) -> "Report":
        """The brief form, with a line for how everyone stands and one for who is awaited."""
        if not self.brief:
            return self
        states = "; ".join(f"{b.who}: {b.text}" for b in self.blocks if isinstance(b, State))
        awaited = ", ".join(waiting_on(self.blocks))
        ends = (Line(f"{text}.") for text in (states, awaited and f"Next: {awaited}") if text)
        links = (block for block in self.blocks if isinstance(block, Link))
        return replace(self, blocks=(*self.brief, *ends, *links), brief=())

    def without_asks(self) -> "Report":
        return replace(self, blocks=tuple(b for b in self.blocks if not isinstance(b, Ask)))

    def without_hints(self) -> "Report":
        """For readers who have nowhere to type a command."""
        return replace(self, blocks=tuple(filter(None, map(_unhinted, self.blocks))))


def _unhinted(block: Block) -> Block | None:
    if isinstance(block, Line):
        return replace(block, hints=()) if block.text else None
    return replace(block, hint="") if isinstance(block, Ask) else block


class Answer(Struct, frozen=True):
    """What a command came to."""

    report: Report
    result: dict[str, Any]
    entry: int | None = None  # None when nothing was logged
