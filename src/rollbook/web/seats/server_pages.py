"""The page of seats: their links, and which of them this browser sits in."""

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Report
from rollbook.features.seats.finding import groups_seat
from rollbook.features.seats.verbs import Invite, Revoke
from rollbook.features.seats.view import SeatView
from rollbook.referee.seat import OWNER, Seat
from rollbook.web.common.keyring import seat_cookie
from rollbook.web.common.page_requests import Page, PageRequest, page


def _show(visit: PageRequest, refusal: Refusal | None = None, answer: Report | None = None) -> Page:
    view = SeatView(visit.session)
    group = groups_seat(visit.lobby, visit.session.campaign)
    return visit.show(
        "seats/seats.html",
        refusal,
        answer=answer,
        seats=view.seats(),
        linked=view.linked_seats(),
        given=[group] if group and group != OWNER else [],
        settings=visit.session.settings(),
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


def _chosen_seat(visit: PageRequest) -> Seat:
    for seat in SeatView(visit.session).seats():
        if seat.number == visit.number("seat"):
            return seat
    raise Refusal("unknown", "That seat is gone.")


def _change_link(visit: PageRequest, seat: Seat) -> Answer:
    """Revoke the seat, or give it a new link, as the button says."""
    if "first" in visit.form and seat.number in SeatView(visit.session).linked_seats():
        raise Refusal("stale", f"{seat.person} already has a link. A new one would end it.")
    if "revoke" in visit.form:
        return visit.session.submit(Revoke(seat.person))
    return visit.session.submit(Invite(seat.person, seat.role))


ROUTES = [seats, change]
