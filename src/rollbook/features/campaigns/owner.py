"""A campaign file in the hands of its owner."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from rollbook.core.names import pick
from rollbook.language.catalogue import no_campaign
from rollbook.referee.runtime import Runtime
from rollbook.referee.seat import OWNER
from rollbook.referee.session import Session
from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database


class FileOwner:
    """A file of campaigns, one of which is in use."""

    def __init__(self, path: Path | None, runtime: Runtime, campaign: str | None) -> None:
        self.path = path
        self.runtime = runtime
        self._wanted = campaign
        self._database: Database | None = None
        self._campaign: Campaign | None = None

    @property
    def database(self) -> Database:
        if self._database is None:
            self._database = Database(self.path, self.runtime.features.schema)
        return self._database

    @property
    def campaign(self) -> Campaign | None:
        """The one in use. Once found it is kept, whatever another terminal chooses."""
        if self._campaign is None:
            found = [self.find(self._wanted)] if self._wanted else self.campaigns()
            self._campaign = found[0] if found else None
        return self._campaign

    def session(self) -> Session:
        if self.campaign is None:
            raise no_campaign()
        return Session(self.database, self.campaign, OWNER, self.runtime)

    def use(self, campaign: Campaign) -> None:
        with self.database.transaction(write=True):
            campaigns.choose(self.database, campaign)
        self._campaign = campaign

    def transaction(self) -> AbstractContextManager[object]:
        """Hold the file for several steps. A fault in reading it is reported as this file's."""
        return self.database.transaction(write=True)

    def settle(self) -> None:
        """Call this while idle. It moves the -wal into the file, which may be copied or moved."""
        if self._database:
            self._database.settle(if_quiet=True)

    def campaigns(self) -> list[Campaign]:
        """Every campaign in the file. Asking does not make a file that is not there."""
        if self._database is None and not (self.path and self.path.exists()):
            return []
        with self.database.transaction(write=False):
            return campaigns.every(self.database)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def find(self, typed: str) -> Campaign:
        by_name = {campaign.label: campaign for campaign in self.campaigns()}
        if not by_name:
            raise no_campaign()
        return by_name[pick(typed, by_name, "There is no campaign")]
