"""How far each seat has read in a scene, and the voice that it last chose there."""

from rollbook.core.renaming import Names
from rollbook.store.campaigns import CampaignRows


class Bookmarks(CampaignRows):
    def get(self, seat: int, scene: int) -> tuple[int, str | None]:
        """The last post read, and the voice last chosen."""
        sql = "SELECT read, voice FROM bookmarks WHERE campaign = ? AND seat = ? AND scene = ?"
        read, voice = self._run(sql, seat, scene).fetchone() or (0, None)
        return read, voice

    def revoice(self, seat: int, names: Names) -> None:
        """Give the seat's chosen voices their new names."""
        sql = "SELECT scene, read, voice FROM bookmarks WHERE campaign = ? AND seat = ?"
        for scene, read, voice in self._run(sql, seat).fetchall():
            self.save(seat, scene, read, names.get(voice, voice))

    def save(self, seat: int, scene: int, read: int, voice: str | None) -> None:
        if (read, voice) != self.get(seat, scene):
            row = (self._campaign.id, seat, scene, read, voice)
            self._database.write("REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?)", *row)
