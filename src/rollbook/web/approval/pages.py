"""The queue of changes that wait for approval."""

from litestar import HttpMethod

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.features.approval.verbs import Approve, Decline, Requests
from rollbook.language.words import require_readable
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    waiting = visit.session.submit(Requests())
    return visit.show("approval/requests.html", refusal, **waiting.result)


@page("/c/{slug:str}/requests")
def queue(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/requests", method=HttpMethod.POST)
def answer(visit: PageRequest) -> Page:
    try:
        number = visit.count("request")
        reason = tidy(visit.value("reason"))
        require_readable(reason)
        send_alone(visit, Approve(number) if "approve" in visit.form else Decline(number, reason))
    except Refusal as refusal:
        return _show(visit, refusal)
    return visit.go(visit.url("/requests"))


ROUTES = [queue, answer]
