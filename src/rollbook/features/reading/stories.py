"""Chosen scenes, to be read straight through or kept as one page."""

from collections.abc import Callable, Iterator
from itertools import groupby
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rollbook.features.reading.model import Passage
from rollbook.features.reading.passages import passage_of
from rollbook.features.reading.scene_story import SceneStory
from rollbook.referee.jobs import Job
from rollbook.referee.session import Session
from rollbook.store.model import Scene

MOST_AT_ONCE = 100  # posts; a page has no more, and a download of more is a job

Embedder = Callable[[Session], Callable[[str], str]]
"""For a reader, it gives the function from a picture's id to an address that holds it."""


class Telling(Struct, frozen=True):
    """How a story is to be told."""

    scenes: list[int]
    with_results: bool = True
    with_asides: bool = False  # the posts that are out of character
    as_spectator: bool = True


class Chapter(Struct, frozen=True):
    scene: Scene
    passages: Iterator[Passage]


class _Place(Struct, frozen=True):
    scene: Scene
    post: int


class Story:
    """The scenes come in the order in which they were started."""

    def __init__(self, session: Session, telling: Telling) -> None:
        self._session = session
        self._reader = session.public if telling.as_spectator else session
        self._telling = telling
        self._told = 0
        self._places: list[_Place] = []
        for number in sorted(set(telling.scenes)):
            if session.scene(number).private and telling.as_spectator:
                continue
            story = SceneStory(self._reader, number)
            self._places += [_Place(story.scene, post) for post in story.following(1)]

    @property
    def pages(self) -> int:
        return ceil(len(self._places) / MOST_AT_ONCE)

    def page(self, number: int) -> Iterator[Chapter]:
        start = (number - 1) * MOST_AT_ONCE
        return self._chapters(self._places[start : start + MOST_AT_ONCE])

    def download(self, embedder: Embedder) -> bytes | Job[bytes]:
        """The whole story as one page of HTML, or the job that makes it, if it is long."""
        if self.pages <= 1:
            return self.as_html(embedder)
        return self._session.job(_as_html, self._telling, embedder, bulky=True)

    def as_html(self, embedder: Embedder) -> bytes:
        from rollbook.render.html import STYLES, environment  # Jinja is slow to import

        page = environment().get_template("story_file.html")
        parts = page.generate(
            view=self._reader,
            embedded=embedder(self._reader),
            scenes=list(dict.fromkeys(place.scene for place in self._places)),
            chapters=self._chapters(self._places),
            styles=(STYLES / "results.css").read_text("utf-8"),
        )
        return b"".join(part.encode() for part in parts)

    def _chapters(self, places: list[_Place]) -> Iterator[Chapter]:
        for scene, in_scene in groupby(places, key=lambda place: place.scene):
            yield Chapter(scene, self._passages(list(in_scene)))

    def _passages(self, places: list[_Place]) -> Iterator[Passage]:
        for place in places:
            if passage := self._passage(place.post):
                yield passage
            self._told += 1
            self._session.store.progress(min(self._told / len(self._places), 1))

    def _passage(self, number: int) -> Passage | None:
        """What the story tells of a post, if anything. Results taken back are left out."""
        post = self._reader.post(number)
        if post.ooc and not self._telling.with_asides:
            post = replace(post, prose="", parts=())
        results = []
        if self._telling.with_results:
            told = passage_of(self._reader, post).results
            results = [each for each in told if each.result.standing]
        return Passage(post, results) if post.written or results else None


def _as_html(session: Session, telling: Telling, embedder: Embedder) -> bytes:
    return Story(session, telling).as_html(embedder)
