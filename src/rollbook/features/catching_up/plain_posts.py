"""Counting the posts that have no action line, in a book where a post passes time."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rollbook.features.catching_up.digests import wording
from rollbook.features.catching_up.model import Marks
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.storage import Sighting

_KEPT = 7  # digests of prose by which a post, or a page, is known again


class PlainPost(NamedTuple):
    who: str
    place: int  # among the page's lines
    marks: Marks
    prose: tuple[str, ...]


class Tally:
    """The plain posts of one page, and those of them that were counted before."""

    def __init__(
        self, lines: Sequence[Line], sightings: Iterable[Sighting], players: Mapping[str, str]
    ) -> None:
        self._lines = lines
        self._on_page = {line.digest for line in lines}
        self._sightings = [sighting for sighting in sightings if sighting.is_plain]
        self._found: dict[str, list[PlainPost]] = {}
        characters: dict[str, list[str]] = {}
        for name, member in players.items():
            characters.setdefault(member, []).append(name)
        for _, places in groupby(range(len(lines)), lambda place: lines[place].post.number):
            post = list(places)
            own = characters.get(lines[post[0]].post.author, [])
            # If a member plays several, nothing says whose post it is.
            if len(own) == 1 and (found := self._plain(post, own[0])):
                self._found.setdefault(own[0], []).append(found)

    def _plain(self, places: list[int], who: str) -> PlainPost | None:
        lines = [self._lines[place] for place in places if self._lines[place].quoted != "yes"]
        acts = any(line.statement and line.statement.who in (who, "") for line in lines)
        prose = [line for line in lines if line.kind == "prose"]
        if acts or not prose or prose[0].text.casefold().lstrip("([").startswith("ooc"):
            return None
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
