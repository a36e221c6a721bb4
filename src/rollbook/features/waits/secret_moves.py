"""Who must be told privately that they are awaited."""

from rollbook.features.seats.finding import members_of
from rollbook.features.waits.awaited import waits_of
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from rollbook.store.campaigns import Campaign
from rollbook.store.tokens import digest


def awaited_in_secret(lobby: Lobby, campaign: Campaign, platform: str) -> dict[str, str]:
    """The accounts that owe an answer to a secret question, by a key for each question."""
    known = {(wait.move.who, wait.move.since) for wait in waits_of(lobby.sit(campaign))}
    return {
        digest(f"{account} {wait.move.since} {wait.move.who}"): account
        for wait in waits_of(lobby.sit(campaign, OWNER))
        if not wait.move.optional and (wait.move.who, wait.move.since) not in known
        for account, seat in members_of(lobby, campaign).on(platform).items()
        if wait.falls_to(seat)
    }
