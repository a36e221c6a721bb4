"""What is kept of pasted pages: digests, and the shape of the forum's dice lines."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rollbook.features.catching_up.model import Difference, Marks, Shape
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load

TABLES = (
    """CREATE TABLE sightings (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    number INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID""",
    "CREATE INDEX sightings_by_entry ON sightings (campaign, entry)",
    """CREATE TABLE unplayed_lines (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    scene INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, scene)
) WITHOUT ROWID""",
    """CREATE TABLE dice_lines (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns,
    body TEXT NOT NULL
)""",
)


class Sighting(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """An action line that was entered or dropped, or a plain post that was counted."""

    who: str
    at: int  # the length of the log then, by which `who` is followed through later renames
    entry: int = 0  # none, for a line that was dropped
    marks: Marks = Marks()
    prose: tuple[str, ...] = ()  # digests from a plain post, or from the page that had it
    is_plain: bool = False
    in_signature: bool = False
    differs: tuple[Difference, ...] = ()
    request: str = ""  # a digest of the id of the request that played it


class Sightings(CampaignRows):
    def every(self) -> Iterator[Sighting]:
        rows = self._run("SELECT body FROM sightings WHERE campaign = ? ORDER BY number")
        return (load(body, Sighting) for (body,) in rows)

    def of_entries(self, first: int, last: int) -> list[Sighting]:
        sql = "SELECT body FROM sightings WHERE campaign = ? AND entry BETWEEN ? AND ?"
        return [load(body, Sighting) for (body,) in self._run(sql, max(1, first), last)]

    def add(self, sighting: Sighting) -> None:
        sql = """INSERT INTO sightings VALUES (
            ?1, (SELECT coalesce(max(number), 0) + 1 FROM sightings WHERE campaign = ?1), ?2, ?3)"""
        self._run(sql, sighting.entry, dump(sighting))


class Unplayed(Struct, frozen=True):
    """A member's line that was not played. It has none of their text."""

    line: str  # a digest
    who: str
    verb: str
    why: str
    post: int  # a reply tells of it until this post has been copied


class UnplayedLines(CampaignRows):
    """An export leaves them out, since pasting the page again finds them."""

    def of_scene(self, scene: int) -> list[Unplayed]:
        sql = "SELECT body FROM unplayed_lines WHERE campaign = ? AND scene = ?"
        row = self._run(sql, scene).fetchone()
        return load(row[0], list[Unplayed]) if row else []

    def save(self, scene: int, lines: Sequence[Unplayed]) -> None:
        self._run("DELETE FROM unplayed_lines WHERE campaign = ? AND scene = ?", scene)
        if lines:
            self._run("INSERT INTO unplayed_lines VALUES (?, ?, ?)", scene, dump(lines))


class Shapes(CampaignRows):
    """A campaign has one at most."""

    def get(self) -> Shape | None:
        row = self._run("SELECT body FROM dice_lines WHERE campaign = ?").fetchone()
        return load(row[0], Shape) if row else None

    def save(self, shape: Shape | None) -> None:
        self._run("DELETE FROM dice_lines WHERE campaign = ?")
        if shape:
            self._run("INSERT INTO dice_lines VALUES (?, ?)", dump(shape))
        self._touch()
