"""Posts. Prose can be changed; the entries that a post carries cannot."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.store.campaigns import Campaign, CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore
from rollbook.store.model import LONGEST_PROSE, Edit, LastPost, Post
from rollbook.store.renames import Renames
from rollbook.store.scenes import Scenes

PostHook = Callable[[Database, Campaign, Post, Sequence[Entry]], None]
"""How a feature keeps its own table in line with a post and its entries."""

END = 2**62  # past any post's number


def checked_prose(prose: str) -> str:
    """The prose as it is stored. It is refused if it is too long."""
    prose = prose.replace("\r\n", "\n").strip()
    if len(prose) > LONGEST_PROSE:
        raise Refusal(
            "limit", f"A post has at most {LONGEST_PROSE:,} characters; this has {len(prose):,}."
        )
    return prose


def no_such_post(number: int) -> Refusal:
    return Refusal("unknown", f"There is no post {number}.")


class PostStore(CampaignRows):
    """These include the private ones. What a seat is shown comes from its secrecy filter."""

    def latest(self) -> tuple[int, int]:
        """The number of the last post, and of its scene."""
        sql = "SELECT number, scene FROM posts WHERE campaign = ? ORDER BY number DESC LIMIT 1"
        number, scene = self._run(sql).fetchone() or (0, 1)
        return number, scene

    def latest_scene(self, outside: Collection[int]) -> int:
        """The scene of the last post outside these scenes, or else the first scene."""
        sql = """SELECT scene FROM posts WHERE campaign = ?
            AND scene NOT IN (SELECT value FROM json_each(?)) ORDER BY number DESC LIMIT 1"""
        return self._database.value(sql, self._campaign.id, dump(list(outside))) or 1

    def add(self, post: Post, entries: Iterable[Entry]) -> None:
        """Store a post whose entries are in the log already."""
        self._save(post)
        self._index(post, list(entries))

    def _index(self, post: Post, entries: Sequence[Entry]) -> None:
        scenes = Scenes(self._database, self._campaign)
        scenes.note_cast(post, entries)
        if scenes.is_private(post.scene):
            scenes.note_private(post)
        if post.speaker and not (post.ooc or post.is_only_whispered):
            self._note_last(post, [post.speaker])
        for entry in entries:
            if entry.renaming:
                Renames(self._database, self._campaign).move("last_posts", entry.renaming.names)
            self._note_last(post, entry.posters)
        self._tell_features(post, entries)

    def _tell_features(self, post: Post, entries: Sequence[Entry]) -> None:
        self._database.schema.after_post(self._database, self._campaign, post, entries)

    def _note_last(self, post: Post, names: Iterable[str]) -> None:
        for name in names:
            row = (fold(name), post.number, post.scene, post.at.isoformat())
            self._run("REPLACE INTO last_posts VALUES (?, ?, ?, ?, ?)", *row)

    def last_of_each(self, outside: Collection[int]) -> dict[str, LastPost]:
        """Each character's last post outside these scenes, by the character's id."""
        sql = """SELECT who, max(post), scene, at FROM last_posts WHERE campaign = ?
            AND scene NOT IN (SELECT value FROM json_each(?)) GROUP BY who"""
        rows = self._run(sql, dump(list(outside)))
        return {
            who: LastPost(number, scene, datetime.fromisoformat(at))
            for who, number, scene, at in rows
        }

    def change(self, post: Post) -> None:
        """Save changed prose, so that every page and channel that shows it follows."""
        changes_open_prose = post.prose != self.post(post.number).prose
        self._save(post)
        scenes = Scenes(self._database, self._campaign)
        scene = scenes.numbered(post.scene)
        scene = replace(scene, edits=scene.edits + 1)
        if changes_open_prose:
            scenes.note_changed(post)
            others = [each for each in scene.latest_edits if each.post != post.number]
            scene = replace(scene, latest_edits=(*others, Edit(post.number, scene.edits)))
        scenes.save(scene)
        log = LogStore(self._database, self._campaign)
        self._tell_features(post, list(log.between(post.first, post.last)))

    def reindex(self) -> None:
        """Work out again all that follows from the log and its posts."""
        log = LogStore(self._database, self._campaign)
        log.reindex()
        self._run("DELETE FROM casts WHERE campaign = ?")
        self._run("DELETE FROM last_posts WHERE campaign = ?")
        last_post, _ = self.latest()
        for number in range(1, last_post + 1):
            if post := self._one("number = ?", number):
                self.add(post, log.between(post.first, post.last))

    def holding(self, entry: int) -> Post:
        """The post that carries an entry. Both are numbered in one order, so no index is needed."""
        last_post, _ = self.latest()
        numbers = range(1, last_post + 1)
        place = bisect_left(numbers, entry, key=lambda number: self.post(number).last)
        return self.post(place + 1)

    def post(self, number: int) -> Post:
        if post := self._one("number = ?", number):
            return post
        raise no_such_post(number)

    def requested(self, request: str) -> Post | None:
        """The post that was sent under this request id, if there is one."""
        return self._one("request = ?", request, index="by_request")

    def numbers(self, scene: int, *, most: int, before: int = END) -> list[int]:
        """The numbers of a scene's posts, the latest first."""
        sql = """SELECT number FROM posts INDEXED BY by_scene
            WHERE campaign = ? AND scene = ? AND number < ? ORDER BY number DESC LIMIT ?"""
        return [number for (number,) in self._run(sql, scene, before, most)]

    def has_any(self, scene: int, seat: int) -> bool:
        """Whether the seat has posted in the scene."""
        sql = (
            "SELECT 1 FROM posts INDEXED BY by_scene WHERE campaign = ? AND scene = ? AND seat = ?"
        )
        return self._run(sql, scene, seat).fetchone() is not None

    def page(self, scene: int, start: int, most: int) -> list[Post]:
        where = "scene = ? AND number >= ? ORDER BY number LIMIT ?"
        return list(self._posts(where, scene, start, most, index="by_scene"))

    def latest_first(self, scene: int) -> Iterator[Post]:
        where = "scene = ? ORDER BY number DESC"
        return self._posts(where, scene, index="by_scene")

    def latest_first_outside(self, scenes: Collection[int]) -> Iterator[Post]:
        where = "scene NOT IN (SELECT value FROM json_each(?)) ORDER BY number DESC"
        return self._posts(where, dump(list(scenes)))

    def whole(self, scene: int) -> Iterator[Post]:
        return self._posts("scene = ? ORDER BY number", scene, index="by_scene")

    def since(self, number: int) -> Iterator[Post]:
        return self._posts("number > ? ORDER BY number", number)

    def _save(self, post: Post) -> None:
        row = (post.number, post.scene, post.request, dump(post), post.seat)
        sql = """INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (campaign, number) DO UPDATE SET body = excluded.body"""
        self._run(sql, *row)
        self._touch()

    def _one(self, where: str, value: object, index: str = "") -> Post | None:
        return next(self._posts(where, value, index=index), None)

    def _posts(self, where: str, *values: object, index: str = "") -> Iterator[Post]:
        # Unless it is given the index, SQLite scans the posts by number.
        source = f"posts INDEXED BY {index}" if index else "posts"
        sql = f"SELECT body FROM {source} WHERE campaign = ? AND {where}"
        return (load(body, Post) for (body,) in self._run(sql, *values))
