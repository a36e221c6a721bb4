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
    return f"{entry.number}-{entry.receipt}{_copy_mark(campaign, entry)}"


def _copy_mark(campaign: Campaign, entry: Entry) -> str:
    """A restored copy has its original's codes. This tells them apart, and tells nothing else."""
    return sha256(f"{campaign.slug} {entry.receipt}".encode()).hexdigest()[:8]


def _is_eventful(report: Report) -> bool:
    return any(
        isinstance(b, Roll) or getattr(b, "tone", "") in ("good", "bad") for b in report.blocks
    )


def result_of(viewer: Viewpoint, entry: Entry) -> Result:
    report = viewer.secrecy.answer(entry, viewer.store.log.reversed_by(entry.number)).report
    # What kind of line it was is as secret as the line.
    known, kind = viewer.secrecy.sees_all_of(entry), viewer.catalogue.verbs.get(entry.verb)
    return Result(
        entry.number,
        entry.at,
        entry.by,
        report,
        receipt_code(viewer.store.campaign, entry),
        entry.sealed and viewer.secrecy.is_in_on(entry),
        entry.line if entry.sealed and entry.seat == viewer.seat.number else "",
        not (report.void or entry.undoes),
        known and bool(entry.rollers or entry.amends),
        known
        and bool(kind and kind.bookkeeping and report.blocks)
        and not (_is_eventful(report) or entry.is_about_a_request),
    )
