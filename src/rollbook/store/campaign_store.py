"""One campaign's log, posts and scenes."""

from copy import copy
from functools import lru_cache
from typing import TypeVar

from rollbook.books import MOST_MADE_BOOKS, book_made_from, open_book
from rollbook.core.book import Book
from rollbook.core.context import Progress, unwatched
from rollbook.core.records import RULES_TEXT, Character, RulesText, key_of
from rollbook.store.apart_records import ApartRecords, StoredRecords
from rollbook.store.campaigns import Campaign, CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.database import Database
from rollbook.store.log import LogStore
from rollbook.store.posts import PostStore
from rollbook.store.scenes import Scenes

T = TypeVar("T", bound=CampaignRows)


@lru_cache(maxsize=MOST_MADE_BOOKS)
def _text_in(stored: str) -> str:
    """Every command needs the text, and a long one takes time to decode."""
    rules: RulesText = load(stored, RulesText)
    return rules.text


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
        self._former_books: dict[int, Book] = {}  # by the entry that replaced each
        self.log = LogStore(database, campaign)
        self.posts = PostStore(database, campaign)
        self.scenes = Scenes(database, campaign)
        self.apart = 0  # the scene apart whose records are read, or 0 for the real ones

    def reading(self, apart: int) -> "CampaignStore":
        """The same store, with the `records` of that scene apart, or for 0 the real ones."""
        store = copy(self)
        store.apart = apart
        return store

    @property
    def records(self) -> StoredRecords:
        """The present records, by the keys that commands use."""
        return self.records_apart(self.apart) if self.apart else self.log

    def records_apart(self, scene: int) -> ApartRecords:
        return ApartRecords(self.log, scene, lambda: self.book)

    def perhaps_awaited(self) -> list[str]:
        """The ids of at least those characters from whom these records await something."""
        if not self.apart:
            return self.log.awaited()
        start = key_of(Character, "")
        copies = self.records_apart(self.apart).own_records(start)
        return [key.removeprefix(start) for key, _ in copies]

    def scenes_apart(self) -> list[int]:
        """The open scenes apart in which something has been played."""
        return list(filter(self.scenes.is_open_apart, self.log.scenes_with_records()))

    @property
    def book(self) -> Book:
        """The campaign's present book, which changes with any rules that it keeps in its log."""
        if not self.keeps_rules:
            return self._installed
        stored = self.log.body(RULES_TEXT)
        if stored != self._rules:
            self._book = self._book_from(stored or "{}")
            self._rules = stored
        return self._book

    def book_after(self, entry: int) -> Book:
        """The book as that entry left it, by which the sheets of that time are to be read."""
        changes = self.log.rule_changes() if self.keeps_rules else []
        later = [number for number in changes if number > entry]
        if not later:
            return self.book
        if later[0] not in self._former_books:
            self._former_books[later[0]] = self._book_replaced_by(later[0])
        return self._former_books[later[0]]

    def _book_replaced_by(self, entry: int) -> Book:
        change = next(each for each in self.log.entry(entry).changes if each.key == RULES_TEXT)
        return self._book_from(dump(change.before or {}))

    def _book_from(self, stored: str) -> Book:
        return book_made_from(self.campaign.book, _text_in(stored))

    @property
    def keeps_rules(self) -> bool:
        """Whether its book is made from a text in its log."""
        return self._installed.from_text is not None

    def rows(self, table: type[T]) -> T:
        """This campaign's rows in a feature's own table."""
        return table(self.database, self.campaign)
