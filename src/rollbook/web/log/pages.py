"""The log, its entries, and the checks on it."""

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.features.audit.verbs import Luck, Verify
from rollbook.features.log.verbs import Log
from rollbook.referee.correction_verbs import Undo
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone
from rollbook.web.copying.forum_text import copies_of, pasted

LOG_PAGE = 50


@page("/c/{slug:str}/log")
def log(visit: PageRequest) -> Page:
    filters = {key: visit.value(key) for key in ("name", "scene", "by", "rolls")}
    query = Log(
        filters["name"] or None,
        LOG_PAGE,
        visit.number("before"),
        scene=filters["scene"] or None,
        by=filters["by"] or None,
        rolls=bool(filters["rolls"]),
    )
    try:
        answer = visit.session.submit(query)
    except Refusal as refusal:
        return visit.show("log/log.html", refusal, filters=filters, entries=[], more=False)
    return visit.show("log/log.html", filters=filters, **answer.result)


@page("/c/{slug:str}/log/{entry:str}")
def entry(visit: PageRequest) -> Page:
    return _entry(visit)


def _entry(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    session, number = visit.session, visit.number("entry") or 0
    result, post = session.result(number), session.post_holding(number)
    verbs = ("undo", "amend") if visit.seat.is_gm and result.standing else ()
    obstacles = {verb: session.obstacle(number, verb) for verb in verbs}
    copies = copies_of(pasted(visit, session.public.result(number)))
    return visit.show(
        "log/entry.html", refusal, result=result, copies=copies, post=post, obstacles=obstacles
    )


@page("/c/{slug:str}/log/{entry:str}", method=HttpMethod.POST)
def undo(visit: PageRequest) -> Page:
    try:
        return send_alone(visit, Undo(visit.number("entry")))
    except Refusal as refusal:
        return _entry(visit, refusal)


@page("/c/{slug:str}/luck")
def luck(visit: PageRequest) -> Page:
    answer = visit.session.submit(Luck(visit.value("name") or None))
    return visit.show("common/answer.html", title="Luck", answer=answer.report)


@page("/c/{slug:str}/verify")
def verify(visit: PageRequest) -> Page:
    answer = visit.session.submit(Verify())
    return visit.show("common/answer.html", title="Checking the log", answer=answer.report)


ROUTES = [log, entry, undo, luck, verify]
