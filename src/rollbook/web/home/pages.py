"""A campaign's home: the list of its scenes."""

from datetime import datetime
from functools import partial
from math import inf

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.reading.model import SceneSummary
from rollbook.features.reading.view import ReadingView
from rollbook.features.scenes.opening import scene_titled
from rollbook.features.waits.model import Wait
from rollbook.referee.seat import Seat
from rollbook.web.common.page_requests import Page, PageRequest, page


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    summaries = ReadingView(visit.session).summaries()
    # The scenes that wait for this seat come first, and otherwise those with the latest posts.
    summaries = sorted(summaries, key=_latest_post, reverse=True)
    summaries.sort(key=lambda summary: not _own_waits(visit.seat, summary))
    pinned = [summary for summary in summaries if summary.scene.pinned]
    pinned.sort(key=lambda summary: summary.scene.number)
    drafted = {draft.scene for draft in Composer(visit.session).unsent()}
    return visit.show(
        "home/home.html",
        refusal,
        pinned=pinned,
        summaries=[summary for summary in summaries if not summary.scene.pinned],
        drafted=drafted,
        own_waits=partial(_own_waits, visit.seat),
        others_awaited=partial(_others_awaited, visit.seat, visit.session.now),
    )


def _latest_post(summary: SceneSummary) -> float:
    """The number of a scene's latest post. A scene with none counts as the newest of all."""
    return summary.latest.number if summary.latest else inf


def _own_waits(seat: Seat, summary: SceneSummary) -> list[Wait]:
    return [wait for wait in summary.waits if wait.falls_to(seat)]


def _others_awaited(seat: Seat, now: datetime, summary: SceneSummary) -> list[str]:
    """The people, apart from this seat's, whose move it is in a scene."""
    people = []
    for wait in summary.waits:
        if not wait.falls_to(seat):
            people += [_with_absence(player, now) for player in wait.players] or ["the GM"]
    return people


def _with_absence(player: Seat, now: datetime) -> str:
    return f"{player.person} ({player.absence})" if player.away(now) else player.person


@page("/c/{slug:str}")
def home(visit: PageRequest) -> Page:
    if scene := visit.number("scene"):  # links to a scene of this form are still on forums
        return visit.go(visit.scene_url(scene))
    return _show(visit)


@page("/c/{slug:str}", method=HttpMethod.POST)
def start_scene(visit: PageRequest) -> Page:
    try:
        scene = scene_titled(visit.session, visit.value("title"))
    except Refusal as refusal:
        return _show(visit, refusal)
    return visit.go(visit.scene_url(scene.number))


ROUTES = [home, start_scene]
