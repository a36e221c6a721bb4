"""Receipts: what anyone who holds a result's link may see of a campaign."""

import re
from collections.abc import Iterator
from datetime import datetime
from secrets import compare_digest

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.report import Report, Roll
from rollbook.referee.lobby import Lobby
from rollbook.referee.results import _copy_mark
from rollbook.referee.seat import PUBLIC
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore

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
    disputed: bool = False  # the link fits several copies of a campaign, and they differ on it


def look_up(database: Database, code: str) -> Receipt:
    match = re.fullmatch(r"([0-9]{1,12})-([0-9a-f]{16})([0-9a-f]{8})?", code)
    with database.transaction(write=False):
        found = list(_holders(database, int(match[1]), match[2])) if match else []
        if not (match and found):
            raise Refusal("unknown", "There is no such receipt. Was the link copied whole?")
        own = [pair for pair in found if _copy_mark(pair[0].campaign, pair[1]) == match[3]]
        first, *others = (_receipt(store, entry) for store, entry in own or found)
        return replace(first, disputed=any(o.report.void != first.report.void for o in others))


def _holders(database: Database, number: int, code: str) -> Iterator[tuple[CampaignStore, Entry]]:
    for campaign in sorted(
        campaigns.with_receipt(database, code), key=lambda campaign: campaign.id
    ):
        for entry in LogStore(database, campaign).between(number, number):
            if compare_digest(entry.receipt, code):
                yield CampaignStore(database, campaign), entry


def _receipt(store: CampaignStore, entry: Entry) -> Receipt:
    log, secrecy = store.log, SecrecyFilter(store, PUBLIC)

    def public(entry: Entry) -> Report:
        return secrecy.answer(entry, log.reversed_by(entry.number)).report.without_asks()

    def rolls_of(name: str, entry: Entry) -> Neighbour:
        report = public(entry)
        today, rolls = log.renames.today(entry.number), report.blocks
        own = dict.fromkeys(b for b in rolls if isinstance(b, Roll) and today(b.who) == name)
        title = "" if own else report.title  # which could name others
        return Neighbour(entry.at, replace(report, title=title, blocks=tuple(own)))

    report, standing = public(entry), entry
    while (later := log.reversed_by(standing.number)) and later.amends:
        standing = later
    rollers = dict.fromkeys(block.who for block in report.blocks if isinstance(block, Roll))
    today = log.renames.today(entry.number)
    rolls = {
        name or entry.by: [
            rolls_of(today(name), near) for near in log.rolls_around(entry, name, REACH)
        ]
        for name in rollers
    }
    amended = None if standing is entry else public(standing)
    return Receipt(entry.at, entry.by, report, amended, rolls)


def receipt_for(lobby: Lobby, code: str) -> Receipt:
    return look_up(lobby.database, code)
