"""Receipts: what anyone who holds a result's link may see of a campaign."""

import re
from datetime import datetime
from secrets import compare_digest

from msgspec import Struct
from msgspec.structs import replace

from rollbook.campaign.access.viewer import Viewer
from rollbook.campaign.storage import campaigns
from rollbook.campaign.storage.database import Database
from rollbook.campaign.storage.entry import Entry
from rollbook.campaign.storage.ledger import Ledger
from rollbook.campaign.storage.seats import PUBLIC
from rollbook.core.refusal import Refusal
from rollbook.core.report import Report, Roll

REACH = 3  # rolls on either side


class Neighbour(Struct, frozen=True):
    at: datetime
    report: Report


class Receipt(Struct, frozen=True):
    at: datetime
    by: str
    report: Report
    amended: Report | None  # the result that stands in its place
    rolls: dict[str, list[Neighbour]]  # by character; free rolls are under their sender


def receipt_url(site: str, entry: Entry) -> str:
    return f"{site}/r/{entry.number}-{entry.receipt}"


def look_up(database: Database, code: str) -> Receipt:
    match = re.fullmatch(r"([0-9]{1,12})-([0-9a-f]+)", code)
    with database.transaction(write=False):
        # A copy restored beside its original has the same codes; the original answers.
        for campaign in sorted(campaigns.every(database), key=lambda campaign: campaign.id):
            ledger = Ledger(database, campaign)
            if match and 0 < int(match[1]) <= ledger.store.length():
                entry = ledger.store.entry(int(match[1]))
                if compare_digest(entry.receipt, match[2]):
                    return _receipt(ledger, entry)
    raise Refusal("unknown", "There is no such receipt. Was the link copied whole?")


def _receipt(ledger: Ledger, entry: Entry) -> Receipt:
    store, viewer = ledger.store, Viewer(ledger.store, PUBLIC)

    def public(entry: Entry) -> Report:
        return viewer.answer(entry, store.reversed_by(entry.number)).report.without_asks()

    def rolls_of(name: str, entry: Entry) -> Neighbour:
        report = public(entry)
        own = dict.fromkeys(b for b in report.blocks if isinstance(b, Roll) and b.who == name)
        title = "" if own else report.title  # which could name others
        return Neighbour(entry.at, replace(report, title=title, blocks=tuple(own)))

    report, standing = public(entry), entry
    while (later := store.reversed_by(standing.number)) and later.amends:
        standing = later
    rollers = dict.fromkeys(block.who for block in report.blocks if isinstance(block, Roll))
    # That its sender also rolled in secret is shown, or that would be a way to discard a roll.
    rolls = {
        name or entry.by: [
            rolls_of(name, near)
            for near in store.rolls_around(entry, name, REACH)
            if not near.secret or near.seat == entry.seat > 0
        ]
        for name in rollers
    }
    amended = None if standing is entry else public(standing)
    return Receipt(entry.at, entry.by, report, amended, rolls)
