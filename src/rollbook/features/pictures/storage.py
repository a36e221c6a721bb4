"""The tables of pictures, of the posts that show them, and of portraits."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from rollbook.render.prose_tags import PICTURE_ID
from rollbook.store.campaigns import CampaignRows

TABLES = (
    """CREATE TABLE pictures (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    id TEXT NOT NULL,
    seat INTEGER NOT NULL,  -- that sent it
    added INTEGER NOT NULL,  -- in seconds
    content BLOB NOT NULL,
    PRIMARY KEY (campaign, id)
)""",
    """CREATE TABLE post_pictures (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    picture TEXT NOT NULL,
    post INTEGER NOT NULL,
    PRIMARY KEY (campaign, picture, post)
) WITHOUT ROWID""",
    "CREATE INDEX pictures_by_post ON post_pictures (campaign, post)",
    """CREATE TABLE portraits (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    who TEXT NOT NULL,
    picture TEXT NOT NULL,
    description TEXT NOT NULL,
    PRIMARY KEY (campaign, who)
) WITHOUT ROWID""",
    """CREATE TRIGGER pictures_count AFTER INSERT ON pictures BEGIN
    UPDATE campaigns SET size = size + length(new.content)
    WHERE id = new.campaign AND of_group != ''; END""",
    """CREATE TRIGGER pictures_uncount AFTER DELETE ON pictures BEGIN
    UPDATE campaigns SET size = size - length(old.content)
    WHERE id = old.campaign AND of_group != ''; END""",
)
_UNSHOWN = """id NOT IN (SELECT picture FROM post_pictures WHERE campaign = ?1)
    AND id NOT IN (SELECT picture FROM portraits WHERE campaign = ?1)"""

_Id = Annotated[str, Meta(pattern=rf"\A{PICTURE_ID}\Z")]


class Picture(Struct, frozen=True):
    id: _Id
    seat: int
    content: bytes


class Portrait(Struct, frozen=True):
    who: str  # the character's id
    picture: _Id
    description: str


class Unshown(Struct, frozen=True):
    """A picture that is in no post, and is nobody's portrait."""

    id: str
    seat: int
    added: int


class Pictures(CampaignRows):
    def add(self, picture: Picture, added: int) -> None:
        sql = "INSERT INTO pictures VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        self._run(sql, picture.id, picture.seat, added, picture.content)

    def get(self, id: str) -> Picture:
        sql = "SELECT id, seat, content FROM pictures WHERE campaign = ? AND id = ?"
        return Picture(*self._run(sql, id).fetchone())

    def sender_of(self, id: str) -> int | None:
        sql = "SELECT seat FROM pictures WHERE campaign = ? AND id = ?"
        seat: int | None = self._database.value(sql, self._campaign.id, id)
        return seat

    def shown(self) -> list[str]:
        sql = f"SELECT id FROM pictures WHERE campaign = ?1 AND NOT ({_UNSHOWN}) ORDER BY id"
        return [id for (id,) in self._run(sql)]

    def unshown(self) -> list[Unshown]:
        sql = f"SELECT id, seat, added FROM pictures WHERE campaign = ?1 AND {_UNSHOWN}"
        return [Unshown(*row) for row in self._run(sql)]

    def delete(self, id: str) -> None:
        self._run("DELETE FROM pictures WHERE campaign = ? AND id = ?", id)

    def posts_with(self, id: str) -> list[int]:
        sql = "SELECT post FROM post_pictures WHERE campaign = ? AND picture = ?"
        return [post for (post,) in self._run(sql, id)]

    def in_post(self, post: int) -> set[str]:
        sql = """SELECT picture FROM post_pictures INDEXED BY pictures_by_post
            WHERE campaign = ? AND post = ?"""
        return {id for (id,) in self._run(sql, post)}

    def note_post(self, post: int, ids: Iterable[str]) -> None:
        self._run("DELETE FROM post_pictures WHERE campaign = ? AND post = ?", post)
        for id in ids:
            self._run("INSERT INTO post_pictures VALUES (?, ?, ?)", id, post)

    def portraits(self) -> list[Portrait]:
        sql = "SELECT who, picture, description FROM portraits WHERE campaign = ?"
        return [Portrait(*row) for row in self._run(sql)]

    def save_portrait(self, portrait: Portrait) -> None:
        sql = "REPLACE INTO portraits VALUES (?, ?, ?, ?)"
        self._run(sql, portrait.who, portrait.picture, portrait.description)

    def delete_portrait(self, who: str) -> None:
        self._run("DELETE FROM portraits WHERE campaign = ? AND who = ?", who)

    def last_rename(self) -> int:
        """The number of the last entry that renamed anyone. Later posts have today's names."""
        return self._run("SELECT max(entry) FROM renames WHERE campaign = ?").fetchone()[0] or 0
