"""The page of seats: their links, and which of them this browser sits in."""

from functools import partial

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Report
from rollbook.features.seats.finding import groups_seat, seat_held_by
from rollbook.features.seats.links import invite_once, link_mark, token_for
from rollbook.features.seats.verbs import Invite, Revoke
from rollbook.features.seats.view import SeatView
from rollbook.referee.seat import OWNER, Seat
from rollbook.web.common.keyring import Key, seat_cookie
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.seats.links import seed_of


def _show(visit: PageRequest, refusal: Refusal | None = None, answer: Report | None = None) -> Page:
    view = SeatView(visit.session)
    group = groups_seat(visit.lobby, visit.session.campaign)
    seated = view.seats()
    linked = view.linked_seats()
    gms = [seat.number for seat in seated if seat.is_gm and seat.number in linked]
    return visit.show(
        "seats/seats.html",
        refusal,
        answer=answer,
        seats=seated,
        linked=linked,
        is_last_gm=gms == [visit.seat.number],
        link_mark=partial(link_mark, visit.session),
        given=[group] if group and group != OWNER else [],
    )


@page("/c/{slug:str}/seats")
def seats(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/seats", method=HttpMethod.POST)
def change(visit: PageRequest) -> Page:
    cookie = seat_cookie(visit.value("slug"))
    keyring = visit.keyring
    if "leave" in visit.form:
        return visit.go("/", cookie, keyring.cookie(without=visit.key.token))
    if "switch" in visit.form:
        key = keyring.key(visit.value("switch"))
        if key:
            return visit.go(visit.url(), cookie, keyring.cookie(first=key.token))
    _sit_by_new_link(visit)
    try:
        seat = _chosen_seat(visit)
        answer = _change_link(visit, seat)
    except Refusal as refusal:
        return _show(visit, refusal)
    shown = _show(visit, answer=answer.report)
    replaced_own_link = seat == visit.seat and "token" in answer.result
    if replaced_own_link:
        shown.cookies.append(visit.cookie(cookie, keyring.cookie(first=answer.result["token"])))
    return shown


def _sit_by_new_link(visit: PageRequest) -> None:
    """If a GM's form has just replaced their own link, its resend still has the old cookie."""
    is_own_seat = visit.value("seat") == visit.value("_seat")
    if is_own_seat and not visit.keyring.key(visit.value("_seat")):
        token = token_for(seed_of(visit), visit.count("seat"))
        if held := seat_held_by(visit.lobby, token):
            visit.key = Key(token, *held)


def _chosen_seat(visit: PageRequest) -> Seat:
    for seat in SeatView(visit.session).seats():
        if seat.number == visit.number("seat"):
            return seat
    raise Refusal("unknown", "That seat is gone.")


def _change_link(visit: PageRequest, seat: Seat) -> Answer:
    """Revoke the seat, or give it a new link, as the button says."""
    if "revoke" in visit.form:
        return visit.session.submit(Revoke(seat.person))
    invitation = Invite(seat.person, seat.role)
    return invite_once(visit.session, invitation, seed_of(visit), partial(_require_as_shown, visit))


def _require_as_shown(visit: PageRequest, seat: Seat) -> None:
    """Refuse to end a link that was made after the page was drawn."""
    if "first" in visit.form and seat.number in SeatView(visit.session).linked_seats():
        raise Refusal("stale", f"{seat.person} already has a link. A new one would end it.")
    if "replaces" in visit.form and visit.value("replaces") != link_mark(visit.session, seat):
        raise Refusal("stale", f"{seat.person} has had a new link since. Another would end it.")


ROUTES = [seats, change]
