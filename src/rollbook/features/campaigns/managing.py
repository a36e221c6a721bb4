"""Renaming and deleting a campaign."""

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import Session
from rollbook.store import campaigns, deletion
from rollbook.store.campaigns import Campaign


def rename_campaign(session: Session, name: str) -> None:
    _require_gm(session)
    with session.database.transaction(write=True):
        campaigns.rename(session.database, session.campaign, name)


def delete_campaign(session: Session, name: str) -> None:
    """`name` must be its own, to show that this is meant."""
    _require_gm(session)
    if fold(name) != fold(session.campaign.name):
        raise Refusal("illegal", "That is not this campaign's name, so nothing was deleted.")
    with session.database.transaction(write=True):
        session.runtime.features.before_deletion(session)
        deletion.dismiss(session.database, session.campaign)


def _require_gm(session: Session) -> None:
    if not session.seat.is_gm:
        raise Refusal("forbidden", "That is for the GM.")


def deleted_campaigns(lobby: Lobby) -> list[Campaign]:
    """The deleted campaigns whose rows are still in the file."""
    return deletion.dismissed(lobby.database)


def clear_a_piece(lobby: Lobby, campaign: Campaign) -> bool:
    """Whether there may be more."""
    return deletion.discard_a_piece(lobby.database, campaign)
