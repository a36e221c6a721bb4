"""The action lines of a page, and the earlier lines that have their words."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from rollbook.core.names import fold
from rollbook.features.catching_up.marks import marks_of
from rollbook.features.catching_up.model import Marks, State
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.statements import Statement
from rollbook.features.catching_up.storage import Sighting


class Occurrence(Struct, eq=False):
    """An action line at one place on the page."""

    place: int
    line: Line
    statement: Statement
    marks: Marks
    player: str  # the member who plays its character, if any does
    is_signed: bool  # the prose below it recurs on the page, as a signature does
    in_signature: bool = False
    sighting: Sighting | None = None  # if it is the very line that was entered or dropped

    @property
    def who(self) -> str:
        return self.statement.who

    def is_by_character_of(self, other: "Occurrence | Sighting") -> bool:
        return self.marks.shares(other.marks, "name") or (bool(self.who) and self.who == other.who)

    def has_faces_of(self, other: Marks) -> bool:
        """Whether it gives faces, and the same as another line with its words."""
        return self.statement.has_faces or self.marks.shares(other, "dice")

    @property
    def is_in_own_post(self) -> bool:
        return bool(self.player) and self.line.post.author == self.player

    @property
    def is_in_anothers_post(self) -> bool:
        return self.line.post.author not in ("", self.player)

    @property
    def is_under_own_heading(self) -> bool:
        """Whether it follows the heading of a quotation of its own player."""
        return any(names(self.line.headings, name) for name in (self.player, self.statement.name))


class Verdict(NamedTuple):
    state: State
    why: str = ""
    holds_back: bool = False


def unsure(why: str) -> Verdict:
    return Verdict("unsure", why, holds_back=True)


def names(text: str, name: str) -> bool:
    """Whether a text has a name as whole words."""
    return bool(name) and bool(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(text)))


def occurrences_in(
    lines: Sequence[Line], players: Mapping[str, str], scene: int
) -> list[Occurrence]:
    marks = marks_of(lines, scene)
    own_prose = (line for line in lines if line.kind == "prose" and line.quoted != "yes")
    times = Counter(line.digest for line in own_prose)
    return [
        Occurrence(
            place,
            line,
            line.statement,
            marks[place],
            player=players.get(line.statement.who, ""),
            is_signed=times[marks[place].below] > 1,
        )
        for place, line in enumerate(lines)
        if line.statement
    ]


class SameWords:
    """Finds the lines that have a line's character and words."""

    def __init__(self, occurrences: Sequence[Occurrence], sightings: Sequence[Sighting]) -> None:
        self._seen: dict[str, list[Sighting]] = defaultdict(list)
        # The newest comes first, since a line that was dropped may have been entered since.
        for sighting in reversed(sightings):
            self._seen[sighting.marks.words].append(sighting)
        self._on_page: dict[str, list[Occurrence]] = defaultdict(list)
        for occurrence in occurrences:
            self._on_page[occurrence.marks.words].append(occurrence)
        self._by_character: dict[tuple[str, str, str], list[Occurrence]] = {}

    def seen_before(self, line: Occurrence) -> list[Sighting]:
        return [each for each in self._seen[line.marks.words] if line.is_by_character_of(each)]

    def on_page(self, line: Occurrence) -> Sequence[Occurrence]:
        """They are in the page's order, and the line itself is among them."""
        # A line may recur in every post, so its like are found only once.
        key = (line.marks.words, line.marks.name, line.who)
        if key not in self._by_character:
            with_its_words = self._on_page[line.marks.words]
            self._by_character[key] = list(filter(line.is_by_character_of, with_its_words))
        return self._by_character[key]
