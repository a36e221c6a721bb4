"""The log, its entries, and the checks on it."""

from litestar import HttpMethod

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.features.audit.verbs import Luck, Verify
from rollbook.features.log.handlers import search_terms
from rollbook.features.log.verbs import Log
from rollbook.referee.correction_verbs import Undo
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone
from rollbook.web.copying.forum_text import copies_of, pasted

LOG_PAGE = 50


@page_with_jobs("/c/{slug:str}/log")
async def log(calls: PageCalls) -> Page:
    filters = {key: calls.value(key).strip() for key in ("words", "name", "scene", "by", "rolls")}
    query = Log(
        filters["name"] or None,
        LOG_PAGE,
        calls.number("before"),
        scene=filters["scene"] or None,
        by=filters["by"] or None,
        rolls=bool(filters["rolls"]),
        words=filters["words"] or None,
    )
    refusal = None
    box = "words"  # the one that a refusal stands beside
    try:
        if query.words:
            search_terms(query.words)
        if query.name:
            box = "name"
        found = (await calls.ask(query)).result
    except Refusal as cause:
        refusal = cause
        found = {"entries": [], "more": False}
    return await calls.read(
        lambda visit: visit.show("log/log.html", refusal, filters=filters, box=box, **found)
    )


@page("/c/{slug:str}/log/{entry:str}")
def entry(visit: PageRequest) -> Page:
    return _entry(visit)


def _entry(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    session = visit.session
    number = visit.number("entry") or 0
    result = session.result(number)
    post = session.post_holding(number)
    obstacles = {}
    if visit.seat.is_gm and result.standing:
        obstacles = {verb: session.obstacle(number, verb) for verb in ("undo", "amend")}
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


@page_with_jobs("/c/{slug:str}/luck")
async def luck(calls: PageCalls) -> Page:
    return await _show_answer(calls, "Luck", Luck(calls.value("name") or None))


@page_with_jobs("/c/{slug:str}/verify")
async def verify(calls: PageCalls) -> Page:
    return await _show_answer(calls, "Checking the log", Verify())


async def _show_answer(calls: PageCalls, title: str, query: Command) -> Page:
    answer = await calls.ask(query)
    return await calls.read(
        lambda visit: visit.show("common/answer.html", title=title, answer=answer.report)
    )


ROUTES = [log, entry, undo, luck, verify]
