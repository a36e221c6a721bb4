"""Making a link from a form, which may well be sent twice.

Only a link's digest is stored, so a link cannot be looked up for the second sending. Its token is
therefore worked out from a random value that the form holds, and that is stored nowhere.
"""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Callable

from rollbook.core.report import Answer
from rollbook.features.seats.handlers import give_link, seat_invited, tell_link
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.verbs import Invite
from rollbook.referee import permissions
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session
from rollbook.store.tokens import digest

_TOKEN_BYTES = 24


def token_for(seed: str, seat: int) -> str:
    """The token that a form's seed gives a seat. It looks like any other."""
    signed = hmac.digest(seed.encode(errors="replace"), str(seat).encode(), "sha256")
    return "r" + urlsafe_b64encode(signed[:_TOKEN_BYTES]).decode()


def link_mark(session: Session, seat: Seat) -> str:
    """A short text that changes whenever the seat's link does, and tells nothing of it."""
    return digest(session.store.rows(Seats).link_of(seat.number) or "")[:12]


def invite_once(
    session: Session, command: Invite, seed: str, require_wanted: Callable[[Seat], None]
) -> Answer:
    """Invite someone, or show their link again if this very seed made it, for such a seat.

    Before someone who has a seat is given another link, `require_wanted` may refuse.
    """
    permissions.require_verb(session.seat, command)
    session.require_possible(command)
    with session.database.transaction(write=True):
        ctx = session.context()
        seats = ctx.store.rows(Seats)
        command = ctx.secrecy.characters.spelt_out(command)
        seat = seat_invited(ctx, command)
        token = token_for(seed, seat.number)
        if seats.link_of(seat.number) == digest(token) and _is_as_invited(seat, command):
            tell_link(ctx, seat, token, ends_another=False)
        else:
            if seat in seats.taken():
                require_wanted(seat)
            give_link(ctx, command, token)
        return Answer(ctx.report, ctx.result)


def _is_as_invited(seat: Seat, command: Invite) -> bool:
    """An invitation that names no characters leaves a player theirs."""
    has_characters = not command.plays or set(command.plays) == set(seat.plays)
    return seat.role == command.role and has_characters
