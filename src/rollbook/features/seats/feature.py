"""Gives the referee the verbs for seats, and keeps each seat's characters up to date."""

from msgspec.structs import replace

from rollbook.core.records import Character, is_of
from rollbook.core.renaming import swapped
from rollbook.features.seats import handlers
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.verbs import Invite, ListSeats, Reseat, Revoke
from rollbook.referee.feature import Feature
from rollbook.referee.judging import JudgingContext
from rollbook.referee.seat import Seat
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry


def _follow_characters(ctx: JudgingContext, entry: Entry) -> None:
    """A seat loses a character who is undone, keeps one who is renamed, and gains one it makes."""
    seats = ctx.store.rows(Seats)
    for change in entry.changes:
        if is_of(change.key, Character) and change.before and not change.after:
            seats.forget(change.before["name"])
    if entry.renaming:
        for seat in seats.taken():
            plays = swapped(seat.plays, entry.renaming.living)
            if plays != seat.plays:
                seats.save(replace(seat, plays=plays))
    if ctx.player and entry.made:
        seats.give(ctx.player.number, entry.made)


def _has_withdrawn(store: CampaignStore, seat: Seat) -> bool:
    for now in store.rows(Seats).ever():
        if now.number == seat.number:
            return now.revoked or now.role != seat.role or not set(seat.plays) <= set(now.plays)
    return False  # no invitation gave it, so none can be changed


FEATURE = Feature(
    handlers={
        Invite: handlers.invite,
        Reseat: handlers.reseat,
        Revoke: handlers.revoke,
        ListSeats: handlers.list_seats,
    },
    after_entry=_follow_characters,
    has_withdrawn=_has_withdrawn,
)
