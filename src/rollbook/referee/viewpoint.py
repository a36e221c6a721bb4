"""One campaign, as one seat finds it at one moment."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from typing import Self

from rollbook.core.book import Book
from rollbook.language.catalogue import Catalogue
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.store.campaign_store import CampaignStore


class Viewpoint:
    """The store holds every secret. Whatever is shown to the seat must go through `secrecy`."""

    def __init__(
        self,
        store: CampaignStore,
        catalogue_of: Callable[[Book], Catalogue],
        seat: Seat,
        now: datetime,
    ) -> None:
        self.store = store
        self.catalogue_of = catalogue_of
        self.seat = seat
        self.now = now
        self.secrecy = SecrecyFilter(store, seat)
        self.is_placed = False  # until it is, a line goes to the scene that the seat chose

    @property
    def apart(self) -> int:
        """The scene apart whose records it has, or 0 if they are the real ones."""
        return self.store.apart

    def in_time(self, apart: int) -> Self:
        """The same, with the records of that scene apart, or for 0 the real ones."""
        placed = copy(self)
        placed.is_placed = True
        if apart != self.store.apart:
            placed.store = self.store.reading(apart)
            placed.secrecy = SecrecyFilter(placed.store, self.seat)
        return placed

    @property
    def book(self) -> Book:
        return self.store.book

    @property
    def catalogue(self) -> Catalogue:
        """The present verbs. They are looked up each time, since a campaign's rules can change."""
        return self.catalogue_of(self.store.book)

    def of(self, seat: Seat) -> "Viewpoint":
        """The same campaign at the same moment, as another seat finds it."""
        return Viewpoint(self.store, self.catalogue_of, seat, self.now)
