"""Who can get into a file, carried over to an earlier copy of it so that no ended link revives.

Campaigns are matched by their slug, since two files may give one id to different campaigns.
"""

from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.features.drafts.model import Draft
from rollbook.features.drafts.storage import Drafts
from rollbook.features.notices.model import Listener
from rollbook.features.seats.members import Member, Members
from rollbook.features.seats.storage import Seats
from rollbook.referee.seat import Seat
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.campaigns import Campaign
from rollbook.store.codec import dump, load
from rollbook.store.database import Database
from rollbook.store.log import LogStore
from rollbook.store.posts import PostStore

Rows = list[tuple[Any, ...]]

_HOSTS_KEYS = ("host link", "host keys")
# Browsers' cookies and subscriptions depend on these.
_SITES_KEYS = ("secret", "push key", "url")
_NEWER_TABLES = ("application_links", "applications")  # which a file of format 2 lacks
_ENDED = "ended"  # in place of the digest of a member's invitation, and equal to none


class CampaignWaysIn(Struct, frozen=True):
    revision: int = 0
    seats: Rows = []
    members: Rows = []
    listeners: Rows = []
    channels: Rows = []
    drafts: Rows = []
    application_links: Rows = []
    applications: Rows = []


class WaysIn(Struct, frozen=True):
    """By default there are none, so that every link ends."""

    settings: dict[str, str] = {}
    groups: Rows = []
    campaigns: dict[str, CampaignWaysIn] = {}  # by slug


def read(file: Connection) -> WaysIn:
    """Everything in a file that lets someone in, with their drafts and notices."""

    tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}

    def rows(columns: str, table: str, id: int) -> Rows:
        if table in _NEWER_TABLES and table not in tables:
            return []
        return file.execute(f"SELECT {columns} FROM {table} WHERE campaign = ?", [id]).fetchall()

    by_slug = {}
    whole = "SELECT id, slug, revision FROM campaigns WHERE arriving IS NULL"
    for id, slug, revision in file.execute(whole).fetchall():
        by_slug[slug] = CampaignWaysIn(
            revision,
            seats=rows("body, token", "seats", id),
            members=rows("account, seat, token", "members", id),
            listeners=rows("body, feed", "listeners", id),
            channels=rows("id", "channels", id),
            drafts=rows("seat, body", "drafts", id),
            application_links=rows("token, is_open", "application_links", id),
            applications=rows("token, declined, body", "applications", id),
        )
    settings = dict(file.execute("SELECT key, value FROM server WHERE key != 'stamp'"))
    groups = file.execute("SELECT name, token FROM groups").fetchall()
    return WaysIn(settings, groups, by_slug)


def impose(present: WaysIn, copy: Database) -> list[Campaign]:
    """Put today's ways in into the copy, in place of its own.

    Returns the campaigns that only the copy has, all of whose links have ended.
    """
    with copy.transaction(write=True):
        _carry_settings(present.settings, copy)
        copy.run("UPDATE groups SET token = NULL")
        for name, token in present.groups:
            copy.run("REPLACE INTO groups VALUES (?, ?)", name, token)
        copy.run("UPDATE seats SET token = NULL")
        copy.run("UPDATE members SET token = ?", _ENDED)
        for table in ("listeners", "application_links", "applications", "farewells"):
            copy.run(f"DELETE FROM {table}")
        every = campaigns.every(copy)
        for campaign in every:
            _carry_campaign(present.campaigns.get(campaign.slug, CampaignWaysIn()), copy, campaign)
            campaigns.start_clock(copy, campaign, datetime.now(UTC))
    return [campaign for campaign in every if campaign.slug not in present.campaigns]


def _carry_settings(settings: dict[str, str], copy: Database) -> None:
    for key in _HOSTS_KEYS:
        campaigns.remember(copy, key, settings.get(key, ""))
    for key in _SITES_KEYS:
        if key in settings:
            campaigns.remember(copy, key, settings[key])


def _carry_campaign(present: CampaignWaysIn, copy: Database, campaign: Campaign) -> None:
    seated = _carry_seats(present.seats, copy, campaign)
    for account, seat, token in present.members:
        Members(copy, campaign).save(Member(account, seat), token if seat in seated else _ENDED)

    seated |= {seat.number for seat in Seats(copy, campaign).unlisted()}
    _carry_drafts(present.drafts, seated, CampaignStore(copy, campaign))
    for body, feed in present.listeners:
        listener: Listener = load(body, Listener)
        if listener.seat in seated:
            _carry_listener(listener, feed, copy, campaign)

    for row in copy.run("SELECT id FROM channels WHERE campaign = ?", campaign.id).fetchall():
        if row not in present.channels:
            copy.run("DELETE FROM channels WHERE id = ?", *row)

    for row in present.application_links:
        copy.run("INSERT INTO application_links VALUES (?, ?, ?)", campaign.id, *row)
    for row in present.applications:
        copy.run("INSERT INTO applications VALUES (?, ?, ?, ?)", campaign.id, *row)

    # Pages that are still open must see a change.
    sql = "UPDATE campaigns SET revision = max(revision, ?) + 1 WHERE id = ?"
    copy.run(sql, present.revision, campaign.id)


def _carry_seats(present: Rows, copy: Database, campaign: Campaign) -> set[int]:
    """Returns the numbers of the seats that are the same person's in both files."""
    seats = Seats(copy, campaign)
    log = LogStore(copy, campaign)
    earlier = {seat.number: seat for seat in seats.ever()}
    carried = set()
    for body, token in present:
        seat: Seat = load(body, Seat)
        was = earlier.get(seat.number, seat)
        if was.person != seat.person:
            continue  # a file that was once put back by hand has given the number out again
        # Who plays whom goes back with the characters, some of whom may not exist yet.
        plays = was.plays if seat.role == "player" else ()
        existing = tuple(name for name in plays if log.get(key_of(Character, fold(name))))
        seats.save(replace(seat, plays=existing))
        seats.set_link(seat, token)
        carried.add(seat.number)
    return carried


def _carry_drafts(present: Rows, seated: set[int], store: CampaignStore) -> None:
    """Unsent writing is not play, so it stays wherever the copy has its scene."""
    scenes = {scene.number for scene in store.scenes.every()}
    for seat, body in present:
        draft: Draft = load(body, Draft)
        if draft.is_empty or seat not in seated or draft.scene not in scenes:
            continue
        # A post is known by its draft's id, so none that the copy has used may come round again.
        id = max(draft.id, store.rows(Drafts).get(seat, draft.scene, draft.voice).id)
        store.rows(Drafts).save(seat, replace(draft, id=id, corrects=0, corrected=None, moves=()))


def _carry_listener(
    listener: Listener, feed: str | None, copy: Database, campaign: Campaign
) -> None:
    """Its notices tell of play that the copy does not have, so they start afresh."""
    afresh = Listener(
        listener.seat,
        wants_posts=listener.wants_posts,
        last_post=PostStore(copy, campaign).latest()[0],
        devices=[replace(device, told=0) for device in listener.devices],
    )
    sql = "INSERT INTO listeners (campaign, seat, feed, revision, body) VALUES (?, ?, ?, 0, ?)"
    copy.run(sql, campaign.id, listener.seat, feed, dump(afresh))
