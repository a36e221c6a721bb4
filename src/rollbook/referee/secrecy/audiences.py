"""Who may read what. A scene, a whisper, a note and a secret roll all come to one question."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rollbook.core.names import pick, unused
from rollbook.core.records import PlayerNotes, PrivateNotes
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy.whispers import as_heard
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Audience, Post, Scene
from rollbook.store.posts import no_such_post
from rollbook.store.scenes import no_such_scene


def is_among(seat: Seat, audience: Audience | None) -> bool:
    """Whether a seat may read something that has this audience."""
    if audience is None or seat.is_gm:
        return True
    plays_one = any(name in audience.players_of for name in seat.plays)
    return plays_one or seat.number in audience.seats


class Reader:
    """The scenes and posts that one seat may read. It is refused others as if there were none."""

    def __init__(self, store: CampaignStore, seat: Seat) -> None:
        self.seat = seat
        self._store = store

    def is_among(self, audience: Audience | None) -> bool:
        return is_among(self.seat, audience)

    def reads_notes(self, notes: PrivateNotes) -> bool:
        players_of = (notes.name,) if isinstance(notes, PlayerNotes) else ()
        return self.is_among(Audience(players_of=players_of))

    def reads_scene(self, number: int) -> bool:
        scenes = self._store.scenes
        if self.seat.is_gm or not scenes.is_private(number):
            return True
        return self.is_among(scenes.numbered(number).audience)

    def scenes_kept_back(self) -> list[int]:
        """The numbers of the private scenes that are kept from the seat."""
        if self.seat.is_gm:
            return []
        private = self._store.scenes.private()
        return [scene.number for scene in private if not self.is_among(scene.audience)]

    def reads_scene_of(self, entry: int) -> bool:
        """Whether an entry is in a scene that the seat may read, or is still being played."""
        if self.seat.is_gm:
            return True
        scene = self._store.scenes.privately_holding(entry)
        return scene is None or self.reads_scene(scene)

    def scenes(self) -> list[Scene]:
        """The seat's scenes, oldest first. No two have the same title."""
        stored = [each for each in self._store.scenes.every() if self.is_among(each.audience)]
        taken = [scene.title for scene in stored if not scene.shares_title]
        scenes = []
        for scene in stored:
            title = scene.title
            if scene.shares_title:
                title = unused(title, taken)
                taken.append(title)
            scenes.append(self._known_part(replace(scene, title=title)))
        return scenes

    def scene(self, which: int | str) -> Scene:
        """The scene of this number, or whose title is or starts with this text."""
        if isinstance(which, str):
            by_title = {scene.title: scene for scene in self.scenes()}
            return by_title[pick(which, by_title, "There is no scene")]
        scene = self._store.scenes.numbered(which)
        if not self.is_among(scene.audience):
            raise no_such_scene(which)
        if scene.shares_title:
            return next(each for each in self.scenes() if each.number == which)
        return self._known_part(scene)

    def _known_part(self, scene: Scene) -> Scene:
        """A scene, without the characters of whom the seat does not know."""
        return replace(scene, named=tuple(filter(self.knows, scene.named)), shares_title=False)

    def hides(self, name: str) -> bool:
        """Whether this character's sheet is kept from the seat."""
        return not self.seat.acts_for(name) and self._store.log.is_hidden(name)

    def knows(self, name: str) -> bool:
        """A hidden character's very name is unknown until they act in the open."""
        return not self.hides(name) or self.has_met(name)

    def has_met(self, name: str) -> bool:
        """Whether the character has acted openly in a scene that the seat may read."""
        return self._store.log.has_been_met(name, self.scenes_kept_back())

    def post(self, number: int) -> Post:
        """A post, with only those whispers that are for the seat."""
        post = self.readable(self._store.posts.post(number))
        if post is None:
            raise no_such_post(number)
        return post

    def posts(self, stored: Iterable[Post]) -> Iterator[Post]:
        """As much of these posts as the seat may read."""
        return filter(None, map(self.readable, stored))

    def readable(self, post: Post) -> Post | None:
        """As much of a stored post as the seat may read. None if it may not know of the post."""
        if not self.reads_scene(post.scene):
            return None
        if post.mentions:
            post = replace(post, mentions=())
        is_author = post.seat == self.seat.number
        if not is_author:
            post = replace(post, request=None, digest="", refused="")
        if not (post.parts or post.whispers_edited):
            return post
        if is_author or self.seat.is_gm:
            return replace(post, edited=post.edited or post.whispers_edited)
        parts = as_heard(part for part in post.parts if self.is_among(part.audience))
        if parts:
            return replace(post, parts=parts, edited=post.edited or post.whispers_edited)
        open_part = replace(post, parts=(), whispers_edited=False)
        if not post.is_only_whispered:
            return open_part
        has_entries = post.first <= post.last
        return replace(open_part, speaker="", ooc=False) if has_entries else None
