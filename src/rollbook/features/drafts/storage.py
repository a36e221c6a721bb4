"""The table of drafts."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollbook.features.drafts.model import Draft
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load


class Drafts(CampaignRows):
    def get(self, seat: int, scene: int, voice: str) -> Draft:
        sql = "SELECT body FROM drafts WHERE campaign = ? AND seat = ? AND scene = ? AND voice = ?"
        row = self._run(sql, seat, scene, voice).fetchone()
        return load(row[0], Draft) if row else Draft(scene, voice)

    def of(self, seat: int) -> list[Draft]:
        rows = self._run("SELECT body FROM drafts WHERE campaign = ? AND seat = ?", seat)
        return [load(body, Draft) for (body,) in rows]

    def unsent(self, seat: int) -> list[Draft]:
        """The drafts that are not empty, less their memory of pages, which can be large."""
        sql = """SELECT json_remove(body, '$.heard', '$.edits_heard') FROM drafts
            WHERE campaign = ? AND seat = ?"""
        drafts: list[Draft] = [load(body, Draft) for (body,) in self._run(sql, seat)]
        return [draft for draft in drafts if not draft.is_empty]

    def voices(self, seat: int) -> dict[str, int]:
        """How many drafts each voice has, empty ones included."""
        sql = "SELECT voice, count(*) FROM drafts WHERE campaign = ? AND seat = ? GROUP BY voice"
        return dict(self._run(sql, seat).fetchall())

    def size(self, seat: int) -> int:
        """How many characters the seat's drafts take up, as they are stored."""
        sql = "SELECT total(length(body)) FROM drafts WHERE campaign = ? AND seat = ?"
        return int(self._run(sql, seat).fetchone()[0])

    def save(self, seat: int, draft: Draft) -> None:
        with self._counted(seat):
            sql = "REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)"
            self._run(sql, seat, draft.scene, draft.voice, dump(draft))

    def empty_field(self, seat: int, field: str, but: Draft) -> None:
        """Take this field out of all the seat's other drafts."""
        sql = """UPDATE drafts SET body = json_remove(body, ?5)
            WHERE campaign = ?1 AND seat = ?2 AND (scene, voice) != (?3, ?4)"""
        with self._counted(seat):
            self._run(sql, seat, but.scene, but.voice, f"$.{field}")

    @contextmanager
    def _counted(self, seat: int) -> Iterator[None]:
        """A change to a seat's drafts, which counts toward the size of a group's campaign."""
        with self._database.transaction(write=True):
            before = self.size(seat)
            yield
            sql = "UPDATE campaigns SET size = size + ?2 WHERE id = ?1 AND of_group != ''"
            self._run(sql, self.size(seat) - before)
