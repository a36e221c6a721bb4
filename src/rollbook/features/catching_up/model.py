"""What is read from a pasted page, and what the GM makes of it, as plain values."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rollbook.core.command import Command

LONGEST_PAGE = 500_000  # characters; a page of 50 long posts has some 150,000
MOST_ROWS = 500  # action lines on a page, quoted ones included
MOST_PLAIN_POSTS = 50  # for one character on a page
CUT_SHORT = "~"  # starts a digest of less than usual, because the page began or ended there

State = Literal[
    "ready",  # in a preview: it will be played
    "entered",  # it was played by this request
    "unsure",  # the GM must confirm, correct or drop it
    "edited",  # it stands where another line was entered; the GM confirms or drops it
    "refused",  # the rules or its player's rights forbid it
    "held",  # it depends on a row that is unsure or refused
    "known",  # it was entered before
    "undone",  # it was entered before, and that entry was undone
    "quoted",  # it repeats a line from another post
    "dropped",  # by the GM, now or before
]
NEEDS_THE_GM: tuple[State, ...] = ("unsure", "edited", "refused")

Fault = Literal["unreadable", "no faces", "other faces"]
Side = Literal["above", "below"]


class Difference(Struct, frozen=True):
    """A number that a player gave after a trait, which is not the sheet's."""

    who: str
    trait: str
    claimed: int
    sheet: int

    def __str__(self) -> str:
        return f"{self.who} gave {self.trait} as {self.claimed}, and the sheet has {self.sheet}."


class Row(Struct, kw_only=True):
    """One action line of a page, or a command that the GM added."""

    key: int  # its place on the page, from 1; those that the GM added count down from -1
    who: str
    line: str  # as it was pasted, without markup
    command: Command | None = None  # with its faces; None if the line cannot be read
    faces: tuple[int, ...] = ()
    dice_line: str = ""  # the forum's own line, if it gave the faces
    differs: tuple[Difference, ...] = ()
    state: State = "ready"
    why: str = ""  # in whole sentences
    lacks_faces: bool = False  # it is unsure because Rollbook would roll a member's dice
    is_a_guess: bool = False  # its command is what the line may have meant
    entry: int | None = None  # the one that it made, now or before


class PlainPosts(Struct, frozen=True):
    """A character's posts on a page that have no action line, in a book where they pass time."""

    who: str
    found: int  # under their player's name; it is only a suggestion
    counted: int  # those of this page that were played before
    entered: int = 0  # by this request, or to be entered if it is a preview
    why: str = ""  # if fewer are entered than were asked for

    @property
    def suggested(self) -> int:
        return max(self.found, self.counted)


class Corrections(Struct, frozen=True, kw_only=True):
    """What the GM decided. Rows are given by their keys, and a known row is never played again."""

    dropped: frozenset[int] = frozenset()
    confirmed: frozenset[int] = frozenset()  # each is a new action, as it stands
    replaced: Mapping[int, Command] = {}  # each is a new action, and this is what it means
    rolled_here: frozenset[int] = frozenset()  # Rollbook rolls the dice that these lack
    added: Sequence[Command] = ()  # the GM's own, played after the page
    plain_posts: Mapping[str, int] = {}  # on the whole page; those counted before are left out


class Outcome(Struct, frozen=True):
    """A page as it was read, and what was or would be done with it."""

    rows: list[Row]
    plain_posts: list[PlainPosts]
    notice: str = ""  # for a page with no action line, what one looks like

    def count(self, *states: State) -> int:
        return sum(1 for row in self.rows if row.state in states)

    @property
    def differs(self) -> list[Difference]:
        """The claims that differ, in the rows that are played by this paste."""
        played = (row for row in self.rows if row.state in ("ready", "entered"))
        return [difference for row in played for difference in row.differs]


class Marks(Struct, frozen=True, omit_defaults=True):
    """Digests of what an action line says, and where. One is empty if the page lacks it."""

    name: str = ""
    words: str = ""
    above: str = ""  # the prose right above it
    below: str = ""
    before: str = ""  # the two lines of prose before those, with the action lines among them
    after: str = ""
    stamp: str = ""  # its post's date and time
    clock: str = ""  # the time alone, which stays when "Today" becomes "Yesterday"
    page: str = ""  # all of the page down to it, to the letter
    deed: str = ""  # its words without their faces
    dice: str = ""  # the dice lines of its post
    author: str = ""  # the name above its post
    day: str = ""  # its post's date
    serial: str = ""  # its post's number in the thread
    scene: str = ""  # into which it was pasted
    previous: str = ""  # the prose of the post before its own
    sketch: str = ""  # of the prose beside it, and much the same after a small edit
    phrases: str = ""  # of the prose around it, by which a part of that is known within a line
    roll: str = ""  # the dice line that it took

    @property
    def has_prose(self) -> bool:
        return bool(self.above or self.below)

    def has_prose_of(self, other: "Marks") -> bool:
        return self.above == other.above and self.below == other.below

    def is_dated_apart(self, other: "Marks") -> bool:
        """Whether the forum gave the two posts different dates or numbers."""
        if self.shares(other, "stamp") and self.shares(other, "day"):
            return False  # Posts are numbered anew when an earlier one is deleted.
        return self.conflicts(other, "day") or self.conflicts(other, "serial")

    def shares(self, other: "Marks", mark: str) -> bool:
        own: str = getattr(self, mark)
        return own != "" and own == getattr(other, mark)

    def conflicts(self, other: "Marks", mark: str) -> bool:
        own: str = getattr(self, mark)
        theirs: str = getattr(other, mark)
        if own == theirs or not (own and theirs):
            return False
        return not (own.startswith(CUT_SHORT) or theirs.startswith(CUT_SHORT))


class Shape(Struct, frozen=True):
    """How a forum prints a roll, as learnt from one example."""

    lead: str  # what stands between the dice and their faces
    side: Side  # of the action line
    shows: Literal["faces", "faces and total", "total", "one number"]

    def __str__(self) -> str:
        what = "a total" if self.shows == "total" else "faces"
        return f'A dice line stands {self.side} its action, with {what} after "{self.lead}".'
