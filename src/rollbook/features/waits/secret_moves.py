"""Who must be told privately that they are awaited."""

from rollbook.features.seats.finding import members_of
from rollbook.features.waits.awaited import waits_of
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from rollbook.store.campaigns import Campaign
from rollbook.store.tokens import digest


def awaited_in_secret(lobby: Lobby, campaign: Campaign, platform: str) -> dict[str, str]:
    """The accounts that owe an answer to a secret question, by a key for each question."""
    public = {(wait.move.who, wait.move.since) for wait in waits_of(lobby.sit(campaign))}
    accounts = {}
    for wait in waits_of(lobby.sit(campaign, OWNER)):
        move = wait.move
        if move.optional or (move.who, move.since) in public:
            continue
        for account, seat in members_of(lobby, campaign).on(platform).items():
            if wait.falls_to(seat):
                accounts[digest(f"{account} {move.since} {move.who}")] = account
    return accounts
