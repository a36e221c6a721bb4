"""The shapes that any result is made of.

Every string here is plain text. Markup is added, and all text escaped, in `rollbook.render`.
"""

from collections.abc import Iterable, Sequence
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
    value: int | float  # A book may have half points.
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    by_hand: bool = False

    @property
    def dice(self) -> str:
        """The dice in words, such as "4d6kh3 (6, 4, 3; dropped 1)". Other terms have none."""
        if not self.faces:
            return ""
        notes = [", ".join(map(str, self.faces))]
        if self.dropped:
            notes.append(f"dropped {', '.join(map(str, self.dropped))}")
        if self.by_hand:
            notes.append(BY_HAND)
        return f"{self.label} ({'; '.join(notes)})"


def total_of(terms: Iterable[Term]) -> int:
    """Add up terms that are whole numbers."""
    return int(sum(term.value for term in terms))


def itemised(terms: Sequence[Term]) -> str:
    """Write out the parts of a total, such as "Climb 45, rope +10, -5"."""
    parts: list[str] = []
    for term in terms:
        number = f"{term.value:+}" if parts else str(term.value)
        parts.append(f"{term.label} {number}".strip())
    return ", ".join(parts)


def modifier(label: str, value: int) -> list[Term]:
    """Return a list of this one term, or an empty list if its value is 0."""
    return [Term(label, value)] if value else []


class Shape(Struct, frozen=True, omit_defaults=True, tag_field="shape", tag=str.lower):
    """A block of a report."""


class Roll(Shape, frozen=True):
    """A total with every part of it."""

    who: str
    action: str
    total: int | float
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
    url: str = ""  # where the label leads; Rollbook's own, never a user's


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


class Prose(Shape, frozen=True):
    """What someone wrote in a post. Unlike any other text here, it is in Markdown."""

    byline: str
    text: str


Block = Roll | Line | Heading | Fact | State | Bar | Link | Ask | Prose


def waiting_on(blocks: Iterable[Block]) -> list[str]:
    """Return the names of those who must answer something, each once."""
    names = [block.who for block in blocks if isinstance(block, Ask) and not block.optional]
    return list(dict.fromkeys(names))


class Report(Struct, frozen=True, omit_defaults=True):
    """What happened, as a title and blocks, with no markup."""

    title: str
    blocks: tuple[Block, ...] = ()
    reason: str = ""
    plain_title: str = ""  # for those who may not see a sheet, if the title tells of one
    entry: int | None = None
    marks: tuple[str, ...] = ()  # "secret", "amends #4", "undone by #9"
    void: bool = False  # undone or amended
    brief: tuple[Line, ...] = ()  # what it comes to, if it is long enough to have a brief form

    @property
    def rolls(self) -> list[Roll]:
        """Each roll once, though one against several opponents is reported for each of them."""
        return list(dict.fromkeys(block for block in self.blocks if isinstance(block, Roll)))

    def briefly(self) -> "Report":
        """Return the brief form, with a line for how everyone stands and one for who is awaited."""
        if not self.brief:
            return self
        blocks: list[Block] = list(self.brief)
        states = [f"{block.who}: {block.text}" for block in self.blocks if isinstance(block, State)]
        if states:
            blocks.append(Line(f"{'; '.join(states)}."))
        if awaited := ", ".join(waiting_on(self.blocks)):
            blocks.append(Line(f"Next: {awaited}."))
        blocks.extend(block for block in self.blocks if isinstance(block, Link))
        return replace(self, blocks=tuple(blocks), brief=())

    def without_asks(self) -> "Report":
        blocks = [block for block in self.blocks if not isinstance(block, Ask)]
        return replace(self, blocks=tuple(blocks))

    def without_hints(self) -> "Report":
        """Return the report for readers who have nowhere to type a command."""
        blocks: list[Block] = []
        for block in self.blocks:
            if isinstance(block, Ask):
                blocks.append(replace(block, hint=""))
            elif not isinstance(block, Line):
                blocks.append(block)
            elif block.text:
                blocks.append(replace(block, hints=()))
        return replace(self, blocks=tuple(blocks))


class Transcript(Report, frozen=True):
    """Prose and results in their order, to be posted elsewhere without the title."""


class Answer(Struct, frozen=True):
    """What a command came to: a report for people, and a result for programs."""

    report: Report
    result: dict[str, Any]
    entry: int | None = None  # None when nothing was logged
