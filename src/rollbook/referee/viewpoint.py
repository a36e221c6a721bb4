"""One campaign, as one seat finds it at one moment."""

from datetime import datetime

from rollbook.language.catalogue import Catalogue
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.store.campaign_store import CampaignStore


class Viewpoint:
    """The store holds every secret. Whatever is shown to the seat must go through `secrecy`."""

    def __init__(
        self, store: CampaignStore, catalogue: Catalogue, seat: Seat, now: datetime
    ) -> None:
        self.store = store
        self.catalogue = catalogue
        self.seat = seat
        self.now = now
        self.secrecy = SecrecyFilter(store, seat)

    def of(self, seat: Seat) -> "Viewpoint":
        """The same campaign at the same moment, as another seat finds it."""
        return Viewpoint(self.store, self.catalogue, seat, self.now)
