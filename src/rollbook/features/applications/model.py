"""An application for a seat."""

from datetime import datetime

from msgspec import Struct

from rollbook.core.refusal import Refusal

MOST_WAITING = 30
LONGEST_SHEET = 10_000  # characters
LONGEST_REASON = 500


class Application(Struct, frozen=True, omit_defaults=True):
    """It is kept as it was typed, and dropped when it becomes a seat."""

    id: str  # never given twice, so that a late answer cannot reach another applicant
    at: datetime
    person: str
    character: str
    sheet: str
    link: str = ""  # the digest of the link that it came by
    declined: bool = False
    reason: str = ""


class RefusedPart(Refusal):
    """One part of an application is refused."""

    part: str = ""  # the name of its field in `Application`

    def of(self, part: str) -> "RefusedPart":
        self.part = part
        return self
