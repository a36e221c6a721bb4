"""Whose dice are rolled on the forum."""

from rollbook.features.seats.storage import Seats
from rollbook.referee.session import Session


def forum_rollers(session: Session) -> frozenset[str]:
    """The characters for whom the GM is asked before Rollbook rolls.

    A player with a link, who presses their own button, has chosen for themselves.
    """
    if not (session.seat.is_gm and session.settings().forum_dice):
        return frozenset()
    return frozenset(session.store.rows(Seats).played())
