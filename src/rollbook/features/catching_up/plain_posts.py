"""Counting the posts that have no action line, in a book where a post passes time."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rollbook.core.names import fold
from rollbook.features.catching_up.digests import wording
from rollbook.features.catching_up.model import Marks
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.storage import Sighting

_KEPT = 7  # digests of prose by which a post, or a page, is known again
_NOT_SPEECH = re.compile(r"([^:]{1,60}): ?\w")
_OUT_OF_CHARACTER = re.compile(r"\W*ooc\b|\(\(", re.IGNORECASE)


class PlainPost(NamedTuple):
    who: str
    place: int  # among the page's lines
    marks: Marks
    prose: tuple[str, ...]


class Tally:
    """The plain posts of one page, and those of them that were counted before.

    A post that is counted earns its character something, so one that is in any doubt is left out.
    `quoted` has the places of the action lines that are known to be quotations.
    """

    def __init__(
        self,
        lines: Sequence[Line],
        sightings: Iterable[Sighting],
        players: Mapping[str, str],
        quoted: Collection[int],
    ) -> None:
        self._lines = lines
        self._quoted = quoted
        self._has_dates = any(line.post.is_dated for line in lines)
        self._times = Counter(line.digest for line in lines if line.quoted == "no")
        self._on_page = {line.digest for line in lines}
        self._sightings = [sighting for sighting in sightings if sighting.is_plain]
        self._found: dict[str, list[PlainPost]] = {}
        characters: dict[str, list[str]] = {}
        for name, member in players.items():
            characters.setdefault(member, []).append(name)
        by_post = groupby(range(len(lines)), lambda place: lines[place].post.number)
        posts = [list(places) for _, places in by_post]
        for post, following in pairwise([*posts, []]):
            own = characters.get(lines[post[0]].post.author, [])
            # If a member plays several, nothing says whose post it is.
            if len(own) == 1 and self._is_plain(post, following, own[0]):
                self._found.setdefault(own[0], []).append(self._plain(post, own[0]))

    def _is_plain(self, places: list[int], following: list[int], who: str) -> bool:
        post = self._lines[places[0]].post
        if self._has_dates and not post.is_dated:
            return False  # It is part of a header, or a quotation under a bare name.
        own = self._unquoted(places)
        if any(self._may_act(line, who) for line in own):
            return False
        # A line that looks like a header can cut one post in two.
        cut_off = (line for line in self._unquoted(following) if not self._is_headed(line))
        if any(line.statement and line.statement.who == who for line in cut_off):
            return False
        for line in own:
            if _OUT_OF_CHARACTER.match(line.text):
                return False
            if line.kind == "prose" and self._is_only_here(line):
                return True
        return False

    def _unquoted(self, places: list[int]) -> list[Line]:
        lines = (self._lines[place] for place in places if place not in self._quoted)
        return [line for line in lines if line.quoted != "yes"]

    def _is_headed(self, line: Line) -> bool:
        return bool(line.post.author) and line.post.is_dated == self._has_dates

    def _is_only_here(self, line: Line) -> bool:
        """A signature is in other posts too, and so is what was quoted."""
        return self._times[line.digest] == (1 if line.quoted == "no" else 0)

    def _may_act(self, line: Line, who: str) -> bool:
        """Whether it is the character's action line, or may be an attempt at one."""
        if line.statement:
            return line.statement.who in (who, "")
        named = _NOT_SPEECH.match(line.text)
        has_the_name = named is not None and fold(named[1]) in (fold(who), *fold(who).split())
        return (has_the_name or line.kind == "dice") and self._is_only_here(line)

    def _plain(self, places: list[int], who: str) -> PlainPost:
        lines = [self._lines[place] for place in places if self._lines[place].quoted != "yes"]
        prose = [line for line in lines if line.kind == "prose"]
        post = lines[0].post
        numbered = f"{post.day} {post.serial}" if post.day and post.serial else ""
        marks = Marks(stamp=wording(post.stamp or numbered))
        return PlainPost(who, places[0], marks, _longest(prose))

    @property
    def characters(self) -> list[str]:
        return list(self._found)

    def found(self, who: str) -> int:
        return len(self._found.get(who, ()))

    def counted(self, who: str) -> int:
        stamps = {post.marks.stamp for post in self._found.get(who, ())} - {""}
        return sum(
            1
            for sighting in self._sightings
            if sighting.who == who
            and (sighting.marks.stamp in stamps or _is_among(sighting, self._on_page))
        )

    def uncounted(self, who: str, total: int) -> list[PlainPost]:
        """The posts to play, if the page has this many. Those not found go at its end."""
        own = [sighting for sighting in self._sightings if sighting.who == who]
        fresh = [
            post
            for post in self._found.get(who, ())
            if not any(
                post.marks.shares(sighting.marks, "stamp") or _is_among(sighting, set(post.prose))
                for sighting in own
            )
        ]
        wanted = max(0, total - self.counted(who))
        story = [line for line in self._lines if line.kind == "prose"] or self._lines
        unplaced = PlainPost(who, len(self._lines), Marks(), _longest(story[-_KEPT:]))
        return [*fresh, *[unplaced] * wanted][:wanted]


def _longest(prose: Sequence[Line]) -> tuple[str, ...]:
    longest_first = sorted(prose, key=lambda line: -len(line.text))
    return tuple(dict.fromkeys(line.digest for line in longest_first))[:_KEPT]


def _is_among(sighting: Sighting, prose: set[str]) -> bool:
    """Most of it must be there, since a signature or a footer is on every page."""
    return 2 * len(prose.intersection(sighting.prose)) > len(sighting.prose)
