"""A file of campaigns, before anyone has a seat. It is what a front end's work is given."""

from rollbook.referee.runtime import Runtime
from rollbook.referee.seat import PUBLIC, Seat
from rollbook.referee.session import Session
from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database


class Lobby:
    def __init__(self, database: Database, runtime: Runtime) -> None:
        self.database = database
        self.runtime = runtime

    def sit(self, campaign: Campaign, seat: Seat = PUBLIC) -> Session:
        return Session(self.database, campaign, seat, self.runtime)

    def campaigns(self) -> list[Campaign]:
        return campaigns.every(self.database)

    def at_address(self, slug: str) -> Campaign | None:
        return campaigns.at_address(self.database, slug)

    def of_group(self, group: str = "") -> list[Campaign]:
        """By default, the host's own."""
        return campaigns.of_group(self.database, group)

    def create(self, name: str, book: str, group: str = "") -> Campaign:
        with self.database.transaction(write=True):
            return campaigns.create(self.database, name, book, group)

    def revisions(self) -> dict[str, int]:
        """Each campaign's revision, by its slug."""
        return campaigns.revisions(self.database)

    def revision(self, campaign: Campaign) -> int:
        return campaigns.revision(self.database, campaign)

    def site_url(self) -> str:
        return campaigns.site_url(self.database)

    def recall(self, key: str) -> str | None:
        """One of a front end's own settings."""
        return campaigns.recall(self.database, key)

    def remember(self, key: str, value: str) -> None:
        campaigns.remember(self.database, key, value)
