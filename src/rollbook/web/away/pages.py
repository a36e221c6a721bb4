"""Saying that someone is away, or back."""

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.features.away.verbs import DAY, MEANWHILE, SetAway
from rollbook.features.seats.view import SeatView
from rollbook.language.verbs import PERSON
from rollbook.referee.seat import Seat
from rollbook.web.common.page_requests import TEMPLATES, Page, PageRequest, page


def absentees(visit: PageRequest) -> list[Seat]:
    return [seat for seat in SeatView(visit.session).seats() if seat.away(visit.session.now)]


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    seats = [seat for seat in SeatView(visit.session).seats() if seat.role != "spectator"]
    if not visit.seat.is_gm:
        seats = [seat for seat in seats if seat.number == visit.seat.number]
    return visit.show("away/away.html", refusal, seats=seats)


@page("/c/{slug:str}/away")
def away(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/away", method=HttpMethod.POST)
def set_away(visit: PageRequest) -> Page:
    try:
        if "back" in visit.form:
            command = SetAway(None, player=PERSON.read(visit.value("back")))
        else:
            command = SetAway(
                DAY.read(visit.value("until").strip()),
                meanwhile=MEANWHILE.read(visit.value("meanwhile")),
                player=PERSON.read(visit.value("player")),
            )
        visit.session.submit(command)
    except Refusal as refusal:
        return _show(visit, refusal)
    return visit.go(visit.url("/away"))


TEMPLATES.globals["absentees"] = absentees
ROUTES = [away, set_away]
