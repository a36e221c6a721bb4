"""The pages beside the table: characters, the log, and seats."""

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.core.report import Report
from rollbook.language.catalogue import verbs
from rollbook.language.general import Invite, Log, Revoke
from rollbook.web import views
from rollbook.web.table import marks
from rollbook.web.visits import Page, Visit, page

LOG_PAGE = 50
CAST_PAGE = 60


@page("/c/{slug:str}/cast")
def cast(visit: Visit) -> Page:
    with visit.referee.look(visit.seat) as lookout:
        sheets, number = views.cast(lookout), visit.number("page") or 1
    shown = sheets[(number - 1) * CAST_PAGE : number * CAST_PAGE]
    return visit.show(
        "cast.html", cast=shown, next_page=len(sheets) > number * CAST_PAGE and number + 1
    )


@page("/c/{slug:str}/sheet")
def sheet(visit: Visit) -> Page:
    book = visit.referee.book
    with visit.referee.look(visit.seat) as lookout:
        found = lookout.sheet(visit.value("name"))
        report = lookout.answer(verbs(book.id)["sheet"](name=found.name)).report
    copies = views.copies_of(report)
    return visit.show("sheet.html", sheet=book.describe(found), report=report, copies=copies)


@page("/c/{slug:str}/log")
def log(visit: Visit) -> Page:
    query = Log(visit.value("name") or None, LOG_PAGE, visit.number("before"))
    answer = visit.referee.submit(query, visit.seat)
    return visit.show("log.html", title=answer.report.title, **answer.result)


@page("/c/{slug:str}/log/{entry:str}")
def entry(visit: Visit) -> Page:
    with visit.referee.look(visit.seat) as lookout:
        found = lookout.ledger.store.entry(visit.number("entry") or 0)
        result = views.result_of(lookout, found, visit.site.url)
        state = marks(visit, lookout)
    return visit.show("entry.html", result=result, by=found.by, at=found.at, marks=state)


def _seats(visit: Visit, refusal: Refusal | None = None, answer: Report | None = None) -> Page:
    with visit.referee.look(visit.seat) as lookout:
        return visit.show(
            "seats.html", refusal, answer=answer, seats=lookout.seats(), settings=lookout.settings()
        )


@page("/c/{slug:str}/seats")
def seats(visit: Visit) -> Page:
    return _seats(visit)


@page("/c/{slug:str}/seats", method=HttpMethod.POST)
def change_seat(visit: Visit) -> Page:
    with visit.referee.look(visit.seat) as lookout:
        seat = next((s for s in lookout.seats() if s.number == visit.number("seat")), None)
    try:
        if seat is None:
            raise Refusal("unknown", "That seat is gone.")
        command = Revoke(seat.person) if "revoke" in visit.form else Invite(seat.person, seat.role)
        return _seats(visit, answer=visit.referee.submit(command, visit.seat).report)
    except Refusal as refusal:
        return _seats(visit, refusal)


ROUTES = [cast, sheet, log, entry, seats, change_seat]
