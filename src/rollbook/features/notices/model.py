"""Notices, and the devices that are sent them."""

from datetime import datetime

from msgspec import Struct, field


class Notice(Struct, frozen=True):
    number: int
    at: datetime
    key: str  # what it is about, so that it is made once
    title: str
    text: str
    scene: int
    post: int  # whoever has read this one has seen it; 0 if no post tells of it
    page: str = ""  # that it opens, if it is about no scene


class Device(Struct, omit_defaults=True):
    """A browser's push subscription."""

    endpoint: str
    p256dh: str
    auth: str
    told: int = 0  # the last notice that needs no sending
    failures: int = field(default=0, name="refusals")  # in a row
    cause: str = ""  # of the latest failure
    resting_until: datetime | None = None  # after a failure
    held_until: datetime | None = None  # because its push service asked for that
    has_ended: bool = False  # it is kept so that its browser can renew it
    wants_test: bool = False


class Listener(Struct, omit_defaults=True):
    """A seat that wants notices."""

    seat: int
    wants_posts: bool = False
    last_post: int = 0
    standing: list[str] = field(default_factory=list)  # the keys of its open moves
    notices: list[Notice] = field(default_factory=list)
    devices: list[Device] = field(default_factory=list)

    @property
    def last_notice(self) -> int:
        """The number of the latest notice, or 0."""
        return self.notices[-1].number if self.notices else 0
