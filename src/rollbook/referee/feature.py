"""What a feature gives the referee, which knows none of them by name."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from rollbook.books import MOST_MADE_BOOKS, open_book
from rollbook.core.book import Book
from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.language.catalogue import Catalogue, Handlers
from rollbook.referee.judging import JudgingContext
from rollbook.referee.seat import Seat
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.model import Post
from rollbook.store.schema import Statements, schema_with


class StoredPost(Struct, frozen=True):
    """A post that has just been written to the file, with its entries."""

    database: Database
    campaign: Campaign
    catalogue: Catalogue
    post: Post
    entries: Sequence[Entry]


class Feature(Struct, frozen=True, kw_only=True):
    handlers: Handlers = {}
    """What each of its verbs does.

    A handler is given a context and the command, and may return its whole answer. That of an
    `OwnerCommand` is given the `FileOwner`, the command, and whether the answer is for everyone.
    """

    tables: Mapping[int, Statements] = {}
    """The SQL that it adds to each format of the file, by the format's number."""

    holds_back: Callable[[JudgingContext, Command], bool] = lambda ctx, command: False
    """True if it has filled in the entry itself, and the command is not to be judged."""

    after_entry: Callable[[JudgingContext, Entry], None] = lambda ctx, entry: None
    """Brings what it stores in line with an entry that has just been logged."""

    after_post: Callable[[StoredPost], None] = lambda stored: None
    """Brings what it stores in line with a post and its entries.

    It is called when a post is sent, changed or restored, and again for every post when a file
    is upgraded. So a second call for one post must change nothing more.
    """

    has_withdrawn: Callable[[CampaignStore, Seat], bool] = lambda store, seat: False
    """True if the seat has lost a right since someone sat down with it."""

    before_deletion: Callable[[Viewpoint], None] = lambda deleter: None
    """Does what cannot wait until a deleted campaign's rows are cleared away."""


class Features:
    def __init__(self, *features: Feature) -> None:
        self._features = features
        self.catalogue_of = lru_cache(2 * MOST_MADE_BOOKS)(self._catalogue_of)
        tables = [feature.tables for feature in features]
        self.schema = schema_with(tables, self._after_post)

    def catalogue(self, book: str | None) -> Catalogue:
        """The verbs of a book as it is installed. A campaign's own are in its session."""
        return self.catalogue_of(open_book(book) if book else None)

    def _catalogue_of(self, book: Book | None) -> Catalogue:
        handlers = {
            kind: handler for each in self._features for kind, handler in each.handlers.items()
        }
        return Catalogue(handlers, book)

    def _after_post(
        self, database: Database, campaign: Campaign, post: Post, entries: Sequence[Entry]
    ) -> None:
        try:
            catalogue = self.catalogue_of(CampaignStore(database, campaign).book)
        except Refusal:  # a file is upgraded whole, even if one campaign's book is not installed
            catalogue = self.catalogue(None)
        stored = StoredPost(database, campaign, catalogue, post, entries)
        for feature in self._features:
            feature.after_post(stored)

    def hold_back(self, ctx: JudgingContext, command: Command) -> bool:
        return any(feature.holds_back(ctx, command) for feature in self._features)

    def after_entry(self, ctx: JudgingContext, entry: Entry) -> None:
        for feature in self._features:
            feature.after_entry(ctx, entry)

    def before_deletion(self, deleter: Viewpoint) -> None:
        for feature in self._features:
            feature.before_deletion(deleter)

    def have_withdrawn(self, store: CampaignStore, seat: Seat) -> bool:
        return any(feature.has_withdrawn(store, seat) for feature in self._features)
