"""Scenes, and who has been in each."""

from collections.abc import Iterable

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.entry import Entry, Noticed
from rollbook.store.model import Post, Scene
from rollbook.store.renames import Renames


def no_such_scene(number: int) -> Refusal:
    return Refusal("unknown", f"There is no scene {number}.")


class Scenes(CampaignRows):
    """These include the private ones. What a seat is shown comes from its secrecy filter."""

    def every(self) -> list[Scene]:
        return self._scenes("ORDER BY number")

    def numbered(self, number: int) -> Scene:
        if found := self._scenes("AND number = ?", number):
            return found[0]
        raise no_such_scene(number)

    def private(self) -> list[Scene]:
        return self._scenes("AND private")

    def is_open_apart(self, number: int) -> bool:
        """Every line asks this, so the rest of the scene is not read."""
        sql = """SELECT json_extract(body, '$.apart') AND json_extract(body, '$.closed') IS NOT 1
            FROM scenes WHERE campaign = ? AND number = ?"""
        return bool(self._database.value(sql, self._campaign.id, number))

    def is_private(self, number: int) -> bool:
        sql = "SELECT 1 FROM scenes WHERE campaign = ? AND number = ? AND private"
        return self._run(sql, number).fetchone() is not None

    def privately_holding(self, entry: int) -> int | None:
        """The number of an entry's scene, if that scene is private."""
        sql = "SELECT scene FROM private_entries WHERE campaign = ? AND entry = ?"
        scene: int | None = self._database.value(sql, self._campaign.id, entry)
        return scene

    def save(self, scene: Scene) -> None:
        was_private = self.is_private(scene.number)
        row = (scene.number, scene.title, dump(scene), scene.private)
        self._run("REPLACE INTO scenes VALUES (?, ?, ?, ?, ?)", *row)
        if scene.private != was_private:
            self._change_audience(scene)
        self._touch()

    def _change_audience(self, scene: Scene) -> None:
        """A scene's past goes with it, and any channel that shows its prose must follow."""
        if not scene.private:
            self._run("DELETE FROM private_entries WHERE campaign = ? AND scene = ?", scene.number)
            return
        sql = "SELECT body FROM posts INDEXED BY by_scene WHERE campaign = ? AND scene = ?"
        for (body,) in self._run(sql, scene.number).fetchall():
            post: Post = load(body, Post)
            self.note_private(post)
            self.note_changed(post)

    def note_private(self, post: Post) -> None:
        """Note the entries of a post that is in a private scene."""
        for entry in range(post.first, post.last + 1):
            self._run("REPLACE INTO private_entries VALUES (?, ?, ?)", entry, post.scene)

    def note_changed(self, post: Post) -> None:
        """Have every channel that shows a post look at it again."""
        sql = "UPDATE excerpts SET changes = changes + 1 WHERE campaign = ? AND post = ?"
        self._run(sql, post.number)

    def cast(self, scene: int) -> dict[str, bool]:
        """The ids of those who have acted or posted there, in order, and whether anyone saw it."""
        sql = """SELECT who, since IS NOT NULL FROM casts WHERE campaign = ? AND scene = ?
            ORDER BY since IS NULL, since, who"""
        return dict(self._run(sql, scene))

    def note_cast(self, post: Post, entries: Iterable[Entry]) -> None:
        """Add to a scene's cast whoever speaks or acts in a post. Upkeep adds nobody."""
        renames = Renames(self._database, self._campaign)
        if post.speaker:
            self._note(post, post.speaker, openly=not post.is_only_whispered)
        for entry in entries:
            if entry.renaming:
                renames.move("casts", entry.renaming.names)
            if entry.edits_sheets or entry.made:
                continue
            noticed = entry.noticed()
            for name in entry.cast:
                self._note(post, name, openly=noticed[name] is Noticed.ANYONE)

    def _note(self, post: Post, name: str, *, openly: bool) -> None:
        sql = """INSERT INTO casts VALUES (?, ?, ?, ?) ON CONFLICT (campaign, scene, who)
            DO UPDATE SET since = excluded.since WHERE since IS NULL"""
        self._run(sql, post.scene, fold(name), post.number if openly else None)

    def _scenes(self, clause: str, *values: object) -> list[Scene]:
        sql = f"SELECT number, title, body FROM scenes WHERE campaign = ? {clause}"
        rows = self._run(sql, *values)
        return [load(body, Scene) if body else Scene(number, title) for number, title, body in rows]
