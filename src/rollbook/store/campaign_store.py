"""One campaign's log, posts and scenes."""

from typing import TypeVar

from rollbook.books import book_made_from, open_book
from rollbook.core.book import Book
from rollbook.core.context import Progress, unwatched
from rollbook.core.records import RULES_TEXT, RulesText
from rollbook.store.campaigns import Campaign, CampaignRows
from rollbook.store.codec import load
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
        self._installed = open_book(campaign.book)
        self._book = self._installed
        self._rules: str | None = None  # the stored record that `_book` was made from
        self.log = LogStore(database, campaign)
        self.posts = PostStore(database, campaign)
        self.scenes = Scenes(database, campaign)

    @property
    def book(self) -> Book:
        """The campaign's present book, which changes with any rules that it keeps in its log."""
        if not self.keeps_rules:
            return self._installed
        stored = self.log.body(RULES_TEXT)
        if stored != self._rules:
            rules: RulesText = load(stored or "{}", RulesText)
            self._book = book_made_from(self.campaign.book, rules.text)
            self._rules = stored
        return self._book

    @property
    def keeps_rules(self) -> bool:
        """Whether its book is made from a text in its log."""
        return self._installed.from_text is not None

    def rows(self, table: type[T]) -> T:
        """This campaign's rows in a feature's own table."""
        return table(self.database, self.campaign)
