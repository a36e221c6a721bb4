"""The page of seats: their links, and which of them this browser sits in."""

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.core.report import Report
from rollbook.features.seats.finding import groups_seat
from rollbook.features.seats.verbs import Invite, Revoke
from rollbook.features.seats.view import SeatView
from rollbook.referee.seat import OWNER
from rollbook.web.common.keyring import seat_cookie
from rollbook.web.common.page_requests import Page, PageRequest, page


def _show(visit: PageRequest, refusal: Refusal | None = None, answer: Report | None = None) -> Page:
    linked = SeatView(visit.session).linked_seats()
    group = groups_seat(visit.lobby, visit.session.campaign)
    given = [group] if group and group != OWNER else []
    return visit.show("seats/seats.html", refusal, answer=answer, linked=linked, given=given)


@page("/c/{slug:str}/seats")
def seats(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/seats", method=HttpMethod.POST)
def change(visit: PageRequest) -> Page:
    cookie, keyring = seat_cookie(visit.value("slug")), visit.keyring
    if "leave" in visit.form:
        return visit.go("/", cookie, keyring.cookie(without=visit.key.token))
    if key := "switch" in visit.form and keyring.key(visit.value("switch")):
        return visit.go(visit.url(), cookie, keyring.cookie(key.token))
    try:
        seat = next(
            (s for s in SeatView(visit.session).seats() if s.number == visit.number("seat")), None
        )
        if seat is None:
            raise Refusal("unknown", "That seat is gone.")
        if "first" in visit.form and seat.number in SeatView(visit.session).linked_seats():
            raise Refusal("stale", f"{seat.person} already has a link. A new one would end it.")
        command = Revoke(seat.person) if "revoke" in visit.form else Invite(seat.person, seat.role)
        answer = visit.session.submit(command)
    except Refusal as refusal:
        return _show(visit, refusal)
    shown = _show(visit, answer=answer.report)
    if seat == visit.seat and "token" in answer.result:  # their own link, which has just ended
        shown.cookies.append(visit.cookie(cookie, keyring.cookie(answer.result["token"])))
    return shown


ROUTES = [seats, change]
