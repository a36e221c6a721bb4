"""The page on which the GM ticks what a scene apart carries to the real sheets."""

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.features.scenes_apart.changes import closing_of
from rollbook.features.scenes_apart.verbs import Carry
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone

_LONGEST_PLACE = 9  # digits


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    scene = visit.session.scene(visit.number("scene") or 0)
    closing = closing_of(visit.session, scene.number)
    ticked = {offer.place for offer in closing.offers if offer.is_progress}
    if visit.value("shown") == closing.mark:
        ticked = set(_ticked(visit))
    return visit.show(
        "scenes_apart/closing.html", refusal, scene=scene, closing=closing, ticked=ticked
    )


def _ticked(visit: PageRequest) -> tuple[int, ...]:
    sent = [str(each)[:_LONGEST_PLACE] for each in visit.form.getall("change", [])]
    return tuple(int(each) for each in sent if each.isdecimal())


@page("/c/{slug:str}/s/{scene:str}/close")
def closing(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/s/{scene:str}/close", method=HttpMethod.POST)
def close(visit: PageRequest) -> Page:
    number = visit.number("scene") or 0
    command = Carry(number, ticked=_ticked(visit), shown=visit.value("shown"))
    try:
        return send_alone(visit, command, number)
    except Refusal as refusal:
        return _show(visit, refusal)


ROUTES = [closing, close]
