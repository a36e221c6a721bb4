"""The queue of changes that wait for approval."""

import re

from litestar import HttpMethod

from rollbook.core.names import tidy
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.features.approval.verbs import REQUEST, Approve, Decline, Requests
from rollbook.language.words import require_readable
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    waiting = visit.session.submit(Requests())
    return visit.show("approval/requests.html", refusal, label_of=_label_of, **waiting.result)


def _label_of(row: Data, parts: list[Data]) -> str:
    """A row's label, with the name of its value if another change is to the same row."""
    changes = [change for part in parts for change in part["changes"]]
    labels = [change["label"] for change in changes if change["character"] == row["character"]]
    if labels.count(row["label"]) == 1:
        return str(row["label"])
    value = re.sub(r" [-+]?\d+$", "", row["after"] or row["before"])
    return f"{row['label']}: {value}"


@page("/c/{slug:str}/requests")
def queue(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/requests", method=HttpMethod.POST)
def answer(visit: PageRequest) -> Page:
    try:
        command = _command(visit)
        send_alone(visit, command)
    except Refusal as refusal:
        return _show(visit, refusal)
    address = visit.url("/requests/answered", request=command.request, scene=visit.count("scene"))
    return visit.go(address)


def _command(visit: PageRequest) -> Approve | Decline:
    number = visit.count("request")
    ticked = tuple(REQUEST.read(str(text)) for text in visit.form.getall("part", []))
    if "by_part" in visit.form and not ticked:
        raise Refusal("malformed", "Tick at least one change.")
    if "approve" in visit.form:
        return Approve(number, only=ticked, shown=visit.value("shown"))
    reason = tidy(visit.value("reason"))
    require_readable(reason)
    return Decline(number, reason, only=ticked)


@page("/c/{slug:str}/requests/answered")
def answered(visit: PageRequest) -> Page:
    """An answer has a page to itself, so that a second tap finds no other Approve under it."""
    number = visit.count("request")
    listed = visit.session.submit(Requests()).result
    entries = [each["entry"] for each in listed["answered"] if each["request"] == number]
    if not entries:
        return visit.go(visit.url("/requests"))
    return visit.show(
        "approval/answered.html",
        answer=visit.session.result(entries[0]).report,
        number=number,
        waiting=[each["request"] for each in listed["requests"]],
        back=visit.count("scene"),
    )


ROUTES = [queue, answer, answered]
