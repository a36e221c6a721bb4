"""What `away` does."""

from datetime import UTC, date, datetime, time, timedelta

from msgspec.structs import replace

from rollbook.core.names import pick
from rollbook.core.refusal import Refusal
from rollbook.features.away.verbs import SetAway
from rollbook.features.seats.storage import Seats
from rollbook.referee.context import SeatContext
from rollbook.referee.seat import Absence, Seat
from rollbook.store import campaigns

LONGEST_ABSENCE = timedelta(days=366)


def set_away(ctx: SeatContext, command: SetAway) -> None:
    seat = _seat_meant(ctx, command.player)
    if command.until:
        absence = Absence(_end_of(ctx, command.until), plays_on=command.meanwhile == "play")
        seat = replace(seat, absence=absence)
        ctx.title = f"{seat.person} is {absence}"
        ctx.say(f"Meanwhile, {absence.meanwhile}.")
    else:
        if absence_now := seat.away(ctx.now):
            seat = replace(seat, absence=replace(absence_now, ends=ctx.now))
        ctx.title = f"{seat.person} is back"
    ctx.store.rows(Seats).save(seat)
    campaigns.review_deadlines(ctx.store.database, ctx.store.campaign)
    ctx.result = {"person": seat.person, "until": command.until and command.until.isoformat()}


def _seat_meant(ctx: SeatContext, person: str | None) -> Seat:
    if ctx.seat.role == "spectator":
        raise Refusal("forbidden", "That is for players and the GM.")
    seats = [seat for seat in ctx.store.rows(Seats).taken() if seat.role != "spectator"]
    if person is None:
        for seat in seats:
            if seat.number == ctx.seat.number:
                return seat
        raise Refusal("malformed", "Say which player is away, as in player=Ana.")
    by_person = {seat.person: seat for seat in seats}
    seat = by_person[pick(person, by_person, "There is no player")]
    if not (ctx.by_gm or seat.number == ctx.seat.number):
        raise Refusal("forbidden", "Only the GM can say that someone else is away.")
    return seat


def _end_of(ctx: SeatContext, day: date) -> datetime:
    today = ctx.now.astimezone(UTC).date()
    if day < today:
        raise Refusal("illegal", f"{day} has passed. It is {today}, in UTC.")
    if day > today + LONGEST_ABSENCE:
        raise Refusal("limit", f"{day} is more than a year from now.")
    return datetime.combine(day + timedelta(days=1), time(), UTC)
