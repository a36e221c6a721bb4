"""An entry as one seat is shown it."""

from datetime import datetime
from hashlib import sha256

from msgspec import Struct

from rollbook.core.report import Report, Roll
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.campaigns import Campaign
from rollbook.store.entry import Entry


class Result(Struct, frozen=True):
    """An entry as it now stands."""

    number: int
    at: datetime
    by: str
    report: Report  # with what it then awaited
    receipt: str
    sealed: bool
    own_line: str  # empty unless it is sealed and this seat sent it
    standing: bool  # whether it can still be undone
    rolled: bool
    bookkeeping: bool


def receipt_code(campaign: Campaign, entry: Entry) -> str:
    return f"{entry.number}-{entry.receipt}{copy_mark(campaign, entry)}"


def copy_mark(campaign: Campaign, entry: Entry) -> str:
    """A restored copy has its original's codes. This tells them apart, and tells nothing else."""
    return sha256(f"{campaign.slug} {entry.receipt}".encode()).hexdigest()[:8]


def _is_eventful(report: Report) -> bool:
    """Whether it has a roll in it, or good or bad news."""
    for block in report.blocks:
        if isinstance(block, Roll) or getattr(block, "tone", "") in ("good", "bad"):
            return True
    return False


def _is_bookkeeping(viewer: Viewpoint, entry: Entry, report: Report) -> bool:
    kind = viewer.catalogue.verbs.get(entry.verb)
    if kind is None or not kind.bookkeeping or not report.blocks:
        return False
    return not _is_eventful(report) and not entry.is_about_a_request


def result_of(viewer: Viewpoint, entry: Entry) -> Result:
    secrecy = viewer.secrecy
    report = secrecy.answer(entry, viewer.store.log.reversed_by(entry.number)).report
    # What kind of line it was is as secret as the line.
    sees_line = secrecy.sees_all_of(entry)
    return Result(
        number=entry.number,
        at=entry.at,
        by=entry.by,
        report=report,
        receipt=receipt_code(viewer.store.campaign, entry),
        sealed=secrecy.sees_as_sealed(entry),
        own_line=secrecy.sealed_line(entry),
        standing=not report.void and not entry.undoes,
        rolled=sees_line and bool(entry.rollers or entry.amends),
        bookkeeping=sees_line and _is_bookkeeping(viewer, entry, report),
    )
