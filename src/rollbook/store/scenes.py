"""Scenes, and who has been in each."""

from collections.abc import Iterable

from rollbook.core.names import fold, pick
from rollbook.core.refusal import Refusal
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.entry import Entry, Noticed
from rollbook.store.model import Post, Scene
from rollbook.store.renames import Renames


class Scenes(CampaignRows):
    def every(self) -> list[Scene]:
        return self._scenes("ORDER BY number")

    def numbered(self, number: int) -> Scene:
        if found := self._scenes("AND number = ?", number):
            return found[0]
        raise Refusal("unknown", f"There is no scene {number}.")

    def titled(self, typed: str) -> Scene:
        """The scene whose title is or starts with what was typed."""
        by_title = {scene.title: scene for scene in self.every()}
        return by_title[pick(typed, by_title, "There is no scene")]

    def save(self, scene: Scene) -> None:
        self._run("REPLACE INTO scenes VALUES (?, ?, ?, ?)", scene.number, scene.title, dump(scene))
        self._touch()

    def cast(self, scene: int) -> dict[str, bool]:
        """The ids of those who have acted or posted there, in order, and whether anyone saw it."""
        sql = """SELECT who, since IS NOT NULL FROM casts WHERE campaign = ? AND scene = ?
            ORDER BY since IS NULL, since, who"""
        return dict(self._run(sql, scene))

    def note_cast(self, post: Post, entries: Iterable[Entry]) -> None:
        """Add to a scene's cast whoever speaks or acts in a post. Upkeep adds nobody."""
        renames = Renames(self._database, self._campaign)
        if post.speaker:
            self._note(post, post.speaker, openly=True)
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
