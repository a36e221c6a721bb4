"""Keeping a private scene's play and everyone else's apart."""

from rollbook.core.command import Command
from rollbook.core.records import Calls, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.renaming import texts_in
from rollbook.referee.character_lookup import named_in
from rollbook.referee.seat import Seat
from rollbook.referee.seat_rows import SeatRows
from rollbook.referee.secrecy.audiences import is_among
from rollbook.referee.secrecy.filter import SecrecyFilter
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry
from rollbook.store.model import Scene


def require_within_cast(
    store: CampaignStore, secrecy: SecrecyFilter, scene: Scene, command: Command, entry: Entry
) -> None:
    """Refuse a command that would join an outsider's play to a private scene's.

    Someone who is caught up in it already, as when the cast changes mid-encounter, can play on.
    """
    involved = set(texts_in([change.before for change in entry.shared], keys=True))
    if not secrecy.is_among(scene.audience):
        if entry.shared and involved.isdisjoint(secrecy.seat.plays):
            raise Refusal("forbidden", "That would join in a secret roll. The GM can send it.")
        return
    # The GM may still roll for anyone there, or change their sheet, as with a secret roll.
    if secrecy.seat.is_gm and not _draws_in(entry):
        return
    seats = list(map(secrecy.other_seat, store.rows(SeatRows).taken()))
    for _, name in named_in(command):
        if name not in involved and _is_played_from_outside(name, seats, scene):
            raise Refusal(
                "illegal",
                f"{name}'s player cannot read this private scene. Add {name} to its cast, or "
                "play that in another scene.",
            )


def _draws_in(entry: Entry) -> bool:
    """Whether it has to do with an encounter, a task or a call, which need a scene to follow."""
    return bool(entry.shared) or any(is_of(each.key, Calls) for each in entry.played_changes)


def _is_played_from_outside(name: str, seats: list[Seat], scene: Scene) -> bool:
    players = [seat for seat in seats if name in seat.plays]
    return bool(players) and not any(is_among(seat, scene.audience) for seat in players)
