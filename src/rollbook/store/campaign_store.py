"""One campaign's log, posts and scenes."""

from typing import TypeVar

from rollbook.books import open_book
from rollbook.core.context import Progress, unwatched
from rollbook.store.campaigns import Campaign, CampaignRows
from rollbook.store.database import Database
from rollbook.store.log import LogStore
from rollbook.store.posts import PostStore
from rollbook.store.scenes import Scenes

T = TypeVar("T", bound=CampaignRows)


class CampaignStore:
    def __init__(
        self, database: Database, campaign: Campaign, progress: Progress = unwatched
    ) -> None:
        self.progress = progress
        self.database = database
        self.campaign = campaign
        self.book = open_book(campaign.book)
        self.log = LogStore(database, campaign)
        self.posts = PostStore(database, campaign)
        self.scenes = Scenes(database, campaign)

    def rows(self, table: type[T]) -> T:
        """This campaign's rows in a feature's own table."""
        return table(self.database, self.campaign)
