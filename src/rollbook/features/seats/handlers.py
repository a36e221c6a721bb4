"""What `invite`, `seat`, `revoke` and `seats` do."""

from msgspec.structs import replace

from rollbook.core.names import exactly, pick
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Link
from rollbook.features.seats.members import reachable_seats
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.verbs import Invite, ListSeats, Reseat, Revoke
from rollbook.referee.context import SeatContext
from rollbook.referee.seat import Seat
from rollbook.store import campaigns
from rollbook.store.tokens import digest, new_token


def invite(ctx: SeatContext, command: Invite) -> None:
    if command.link:
        give_link(ctx, command, new_token())
    else:
        _seat_without_link(ctx, command)


def _seat_without_link(ctx: SeatContext, command: Invite) -> None:
    """Seat someone who plays on the forum. Any link that they had ends."""
    seats = ctx.store.rows(Seats)
    seat = seat_invited(ctx, command)
    had_link = seat.number in seats.linked()
    _require_another_gm(ctx, seat)
    seat = _save_with(ctx, replace(seat, on_forum=True), command.role, command.plays or None)
    seats.set_link(seat, None)
    ctx.title = f"A seat for {seat.person} ({seat})"
    ctx.say("Their old link no longer works." if had_link else "They have no link.")
    ctx.result = {"person": seat.person}


def seat_invited(ctx: SeatContext, command: Invite) -> Seat:
    """The seat that this person has, or else the one that they would be given."""
    by_person = _by_person(ctx)
    if person := exactly(command.person, by_person):
        return by_person[person]
    return Seat(len(ctx.store.rows(Seats).ever()) + 1, command.person, command.role)


def give_link(ctx: SeatContext, command: Invite, token: str) -> None:
    """Save the invited seat, with this token in its link."""
    seats = ctx.store.rows(Seats)
    seat = seat_invited(ctx, command)
    had_link = seat in seats.taken() and not seat.on_forum
    if seat.number in seats.linked() or command.role != "gm":
        _require_another_gm(ctx, seat)
    seat = _save_with(ctx, replace(seat, on_forum=False), command.role, command.plays or None)
    seats.set_link(seat, digest(token))
    tell_link(ctx, seat, token, ends_another=had_link)


def tell_link(ctx: SeatContext, seat: Seat, token: str, *, ends_another: bool) -> None:
    link = f"{campaigns.site_url(ctx.store.database)}/join/{token}"
    ctx.title = f"A seat for {seat.person} ({seat})"
    ctx.tell(Link("Link", link))
    ended = " Their old link no longer works." if ends_another else ""
    ctx.say(f"Send it to them alone: it is their key, and it is not shown again.{ended}")
    ctx.result = {"person": seat.person, "link": link, "token": token}


def reseat(ctx: SeatContext, command: Reseat) -> None:
    seat = _seat_of(ctx, command.person)
    if command.role not in (None, "gm"):
        _require_another_gm(ctx, seat)
    seat = _save_with(ctx, seat, command.role or seat.role, command.plays)
    _tell(ctx, [seat])


def revoke(ctx: SeatContext, command: Revoke) -> None:
    seat = _seat_of(ctx, command.person)
    _require_another_gm(ctx, seat)
    ctx.store.rows(Seats).save(replace(seat, revoked=True))
    ctx.store.rows(Seats).set_link(seat, None)
    ctx.title = f"{seat.person} no longer has a seat"
    ctx.result = {"person": seat.person}


def list_seats(ctx: SeatContext, command: ListSeats) -> None:
    seats = [*ctx.store.rows(Seats).given(), *ctx.store.rows(Seats).taken()]
    _tell(ctx, list(map(ctx.secrecy.other_seat, seats)))


def _require_another_gm(ctx: SeatContext, seat: Seat) -> None:
    """A GM who ends their own seat or link must leave one who could let them back in."""
    if seat.number != ctx.seat.number:
        return
    others = reachable_seats(ctx.store) - {seat.number}
    taken = ctx.store.rows(Seats).taken()
    if not any(other.is_gm and other.number in others for other in taken):
        raise Refusal(
            "illegal",
            "You are the last GM, and that could lock you out. First invite another GM, who may be "
            "you under another name.",
        )


def _by_person(ctx: SeatContext) -> dict[str, Seat]:
    return {seat.person: seat for seat in ctx.store.rows(Seats).taken()}


def _seat_of(ctx: SeatContext, person: str) -> Seat:
    by_person = _by_person(ctx)
    return by_person[pick(person, by_person, "There is no seat for")]


def _save_with(ctx: SeatContext, seat: Seat, role: str, plays: tuple[str, ...] | None) -> Seat:
    """Save the seat with this role. If `plays` is None, a player keeps their characters."""
    if plays and role != "player":
        raise Refusal("malformed", "Only a player has characters. A GM acts for everyone.")
    if role != "player":
        plays = ()
    elif plays is None:
        plays = seat.plays
    seat = replace(seat, role=role, plays=tuple(dict.fromkeys(plays)))
    ctx.store.rows(Seats).save(seat)
    return seat


def _tell(ctx: SeatContext, seats: list[Seat]) -> None:
    ctx.title = "Seats"
    ctx.tell(*(Fact(seat.person, str(seat)) for seat in seats))
    if not seats:
        ctx.say("Nobody has been invited.")
    rows = [{"person": seat.person, "role": seat.role, "plays": seat.plays} for seat in seats]
    ctx.result = {"seats": rows}
