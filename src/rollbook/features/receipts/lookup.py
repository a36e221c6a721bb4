"""Receipts: what anyone who holds a result's link may see of a campaign."""

import re
from collections.abc import Iterator
from datetime import datetime
from secrets import compare_digest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.report import Report, Roll
from rollbook.referee.lobby import Lobby
from rollbook.referee.results import copy_mark
from rollbook.referee.seat import PUBLIC
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore

REACH = 3  # how many rolls are shown on either side
# The last part tells apart the copies of one campaign. A link may lack it.
_LINK = re.compile(r"(?P<entry>[0-9]{1,12})-(?P<code>[0-9a-f]{16})(?P<copy>[0-9a-f]{8})?")


class Neighbour(Struct, frozen=True):
    """One of a character's rolls, among those around the receipt's own."""

    at: datetime
    report: Report


class Receipt(Struct, frozen=True):
    at: datetime
    by: str
    report: Report
    amended: Report | None  # the result that stands in its place
    rolls: dict[str, list[Neighbour]]  # by character; free rolls are under their sender
    disputed: bool = False  # the link fits several copies of a campaign, and they differ on it


class _Found(NamedTuple):
    store: CampaignStore
    entry: Entry


def receipt_for(lobby: Lobby, code: str) -> Receipt:
    """The receipt that a link names, from the copy of the campaign that made it if that is here."""
    link = _LINK.fullmatch(code)
    if link is None:
        raise _no_such_receipt()
    with lobby.database.transaction(write=False):
        found = list(_matching(lobby.database, int(link["entry"]), link["code"]))
        if not found:
            raise _no_such_receipt()
        own = [each for each in found if copy_mark(each.store.campaign, each.entry) == link["copy"]]
        first, *others = [_receipt(store, entry) for store, entry in own or found]
    disputed = any(other.report.void != first.report.void for other in others)
    return replace(first, disputed=disputed)


def _no_such_receipt() -> Refusal:
    return Refusal("unknown", "There is no such receipt. Was the link copied whole?")


def _matching(database: Database, number: int, code: str) -> Iterator[_Found]:
    """That entry in each campaign where it has this code, oldest campaign first."""
    holders = campaigns.with_receipt(database, code)
    for campaign in sorted(holders, key=lambda campaign: campaign.id):
        for entry in LogStore(database, campaign).between(number, number):
            if compare_digest(entry.receipt, code):
                yield _Found(CampaignStore(database, campaign), entry)


def _receipt(store: CampaignStore, entry: Entry) -> Receipt:
    log = store.log
    secrecy = SecrecyFilter(store, PUBLIC)

    def public(entry: Entry) -> Report:
        return secrecy.answer(entry, log.reversed_by(entry.number)).report.without_asks()

    report = public(entry)
    today = log.renames.today(entry.number)
    rolls = {}
    for name in dict.fromkeys(roll.who for roll in _rolls_in(report)):
        rolls[name or entry.by] = [
            Neighbour(near.at, _only_rolls_of(today(name), public(near), log, near.number))
            for near in log.rolls_around(entry, name, REACH, secrecy.scenes_kept_back())
        ]
    amendment = _last_amendment(log, entry)
    amended = public(amendment) if amendment else None
    return Receipt(entry.at, entry.by, report, amended, rolls)


def _rolls_in(report: Report) -> list[Roll]:
    return [block for block in report.blocks if isinstance(block, Roll)]


def _only_rolls_of(name: str, report: Report, log: LogStore, number: int) -> Report:
    """The report of that entry, cut down to the rolls of whoever has this name today."""
    today = log.renames.today(number)
    own = dict.fromkeys(roll for roll in _rolls_in(report) if today(roll.who) == name)
    title = "" if own else report.title  # a title could name others
    return replace(report, title=title, blocks=tuple(own))


def _last_amendment(log: LogStore, entry: Entry) -> Entry | None:
    """The entry that stands in this one's place, if it has been amended."""
    amendment = None
    later = log.reversed_by(entry.number)
    while later and later.amends:
        amendment = later
        later = log.reversed_by(later.number)
    return amendment
