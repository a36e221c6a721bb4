"""Seats: who is at a campaign, and as what."""

from msgspec.structs import replace

from rollbook.referee.seat import OWNER, VISITING_HOST, Seat
from rollbook.referee.seat_rows import SeatRows
from rollbook.store.campaigns import COLUMNS, Campaign
from rollbook.store.codec import dump, load
from rollbook.store.database import Database
from rollbook.store.tokens import digest


def holder_of(database: Database, token: str) -> tuple[Campaign, Seat] | None:
    """The campaign and the seat whose link has this token."""
    sql = f"SELECT {COLUMNS}, body FROM seats JOIN campaigns ON id = campaign WHERE token = ?"
    row = database.run(sql, digest(token)).fetchone()
    if row is None:
        return None
    *campaign, body = row
    return Campaign(*campaign), load(body, Seat)


class Seats(SeatRows):
    def playing(self, character: str) -> Seat | None:
        """The seat of whoever plays a character, given by whole name. The GM's own have none."""
        for seat in self.taken():
            if character in seat.plays:
                return seat
        return None

    def played(self) -> set[str]:
        """The names of all the characters who have a player."""
        return {name for seat in self.taken() for name in seat.plays}

    def of_group(self) -> Seat | None:
        """The seat that the link of the campaign's group gives."""
        if not self._campaign.group:
            return None
        row = self._run("SELECT group_seat FROM campaigns WHERE id = ?").fetchone()
        was_given = row and row[0] != OWNER.number
        return Seat(row[0], self._campaign.group, "gm") if was_given else OWNER

    def given(self) -> list[Seat]:
        """The seat of a group that was given the campaign, which players should know of."""
        seat = self.of_group()
        return [seat] if seat and seat != OWNER else []

    def of_host(self) -> Seat:
        """The host has the owner's seat, unless a group started the campaign."""
        return VISITING_HOST if self.of_group() == OWNER else OWNER

    def unlisted(self) -> list[Seat]:
        """The seats of the host and the group, which no invitation gives."""
        return [seat for seat in (self.of_host(), self.of_group()) if seat]

    def in_force(self, number: int, hashed: str | None) -> Seat | None:
        """The seat, unless it was revoked, or the link that someone sat with has been replaced."""
        sql = "SELECT body, token FROM seats WHERE campaign = ? AND number = ?"
        body, token = self._run(sql, number).fetchone()
        seat: Seat = load(body, Seat)
        was_replaced = hashed is not None and hashed != token
        if seat.revoked or was_replaced:
            return None
        return seat

    def save(self, seat: Seat) -> None:
        sql = """INSERT INTO seats VALUES (?, ?, NULL, ?)
            ON CONFLICT (campaign, number) DO UPDATE SET body = excluded.body"""
        self._run(sql, seat.number, dump(seat))
        self._touch()

    def give(self, number: int, names: list[str]) -> None:
        """Add these characters to those that a seat plays."""
        for seat in self.taken():
            if seat.number == number:
                self.save(replace(seat, plays=tuple(dict.fromkeys([*seat.plays, *names]))))

    def forget(self, name: str) -> None:
        """Take a character from every seat, so that a later one of that name is nobody's."""
        for seat in self.taken():
            if name in seat.plays:
                self.save(replace(seat, plays=tuple(own for own in seat.plays if own != name)))

    def linked(self) -> set[int]:
        """The seats that have a link."""
        rows = self._run("SELECT number FROM seats WHERE campaign = ? AND token NOT NULL")
        return {number for (number,) in rows}

    def link_of(self, number: int) -> str | None:
        """The digest of a seat's link, if it has one."""
        row = self._run("SELECT token FROM seats WHERE campaign = ? AND number = ?", number)
        found = row.fetchone()
        return found[0] if found else None

    def set_link(self, seat: Seat, hashed: str | None) -> None:
        """Replace or end a link. It may have been stolen, so the seat's notices end with it."""
        self._run("DELETE FROM listeners WHERE campaign = ? AND seat = ?", seat.number)
        sql = "UPDATE seats SET token = ? WHERE campaign = ? AND number = ?"
        self._database.run(sql, hashed, self._campaign.id, seat.number)
