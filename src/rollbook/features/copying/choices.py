"""The form in which each seat copies posts, which it chooses once."""

from msgspec import Struct

from rollbook.referee.session import Session
from rollbook.store.campaigns import CampaignRows

TABLE = """CREATE TABLE copy_choices (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    seat INTEGER NOT NULL,
    format TEXT NOT NULL,
    PRIMARY KEY (campaign, seat)
) WITHOUT ROWID"""


class CopyChoice(Struct, frozen=True):
    format: str = "bbcode"


class _CopyChoices(CampaignRows):
    def get(self, seat: int) -> CopyChoice:
        sql = "SELECT format FROM copy_choices WHERE campaign = ? AND seat = ?"
        row = self._run(sql, seat).fetchone()
        return CopyChoice(*row) if row else CopyChoice()

    def save(self, seat: int, choice: CopyChoice) -> None:
        row = (self._campaign.id, seat, choice.format)
        self._database.write("REPLACE INTO copy_choices VALUES (?, ?, ?)", *row)


def copy_choice(session: Session) -> CopyChoice:
    return session.store.rows(_CopyChoices).get(session.seat.number)


def choose_copies(session: Session, choice: CopyChoice) -> None:
    session.store.rows(_CopyChoices).save(session.seat.number, choice)
