"""The verbs that give, change, end and list seats."""

from msgspec.structs import replace

from rollbook.core.names import exactly, pick
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Link
from rollbook.features.seats.members import Members
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.verbs import Invite, ListSeats, Reseat, Revoke
from rollbook.referee.context import SeatContext
from rollbook.referee.seat import Seat
from rollbook.store import campaigns
from rollbook.store.tokens import digest, new_token


def invite(ctx: SeatContext, command: Invite) -> None:
    seats, by_person = ctx.store.rows(Seats), _by_person(ctx)
    known = by_person.get(exactly(command.person, by_person) or "")
    seat = known or Seat(len(seats.ever()) + 1, command.person, command.role)
    if seat.number in seats.linked() or command.role != "gm":
        _require_another_gm(ctx, seat)
    seat, token = _saved(ctx, seat, command.role, command.plays or None), new_token()
    seats.set_link(seat, digest(token))
    link = f"{campaigns.site_url(ctx.store.database)}/join/{token}"
    ctx.title = f"A seat for {seat.person} ({seat})"
    ctx.tell(Link("Link", link))
    ended = " Their old link no longer works." if known else ""
    ctx.say(f"Send it to them alone: it is their key, and it is not shown again.{ended}")
    ctx.result = {"person": seat.person, "link": link, "token": token}


def reseat(ctx: SeatContext, command: Reseat) -> None:
    seat = _seat_of(ctx, command.person)
    if command.role not in (None, "gm"):
        _require_another_gm(ctx, seat)
    _tell(ctx, [_saved(ctx, seat, command.role or seat.role, command.plays)])


def revoke(ctx: SeatContext, command: Revoke) -> None:
    seat = _seat_of(ctx, command.person)
    _require_another_gm(ctx, seat)
    ctx.store.rows(Seats).save(replace(seat, revoked=True))
    ctx.store.rows(Seats).set_link(seat, None)
    ctx.title, ctx.result = f"{seat.person} no longer has a seat", {"person": seat.person}


def list_seats(ctx: SeatContext, command: ListSeats) -> None:
    seats = [*ctx.store.rows(Seats).given(), *ctx.store.rows(Seats).taken()]
    _tell(ctx, list(map(ctx.secrecy.other_seat, seats)))


def _require_another_gm(ctx: SeatContext, seat: Seat) -> None:
    """A GM who ends their own seat or link must leave one who could let them back in."""
    held = ctx.store.rows(Seats).linked() | {
        member.seat for member in ctx.store.rows(Members).uninvited()
    }
    others = (
        s for s in ctx.store.rows(Seats).taken() if s.is_gm and s.number in held - {seat.number}
    )
    if seat.number == ctx.seat.number and not any(others):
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


def _saved(ctx: SeatContext, seat: Seat, role: str, plays: tuple[str, ...] | None) -> Seat:
    if plays and role != "player":
        raise Refusal("malformed", "Only a player has characters. A GM acts for everyone.")
    plays = tuple(dict.fromkeys(seat.plays if plays is None else plays)) if role == "player" else ()
    ctx.store.rows(Seats).save(seat := replace(seat, role=role, plays=plays))
    return seat


def _tell(ctx: SeatContext, seats: list[Seat]) -> None:
    ctx.title = "Seats"
    ctx.tell(*(Fact(seat.person, str(seat)) for seat in seats))
    if not seats:
        ctx.say("Nobody has been invited.")
    ctx.result = {"seats": [{"person": s.person, "role": s.role, "plays": s.plays} for s in seats]}
