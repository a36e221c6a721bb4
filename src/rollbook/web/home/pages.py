"""A campaign's home: its scenes, and a search of their posts."""

from math import inf

from litestar import HttpMethod

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.reading.model import SceneSummary
from rollbook.features.reading.view import ReadingView
from rollbook.features.scenes.opening import scene_titled
from rollbook.features.search.finding import LONGEST_SEARCH, search_posts
from rollbook.referee.seat import Seat
from rollbook.web.common.page_requests import Page, PageRequest, page

FOUND_A_PAGE = 20


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    summaries = ReadingView(visit.session).summaries()
    # The scenes that wait for this seat come first, and otherwise those with the latest posts.
    summaries = sorted(summaries, key=_latest_post, reverse=True)
    summaries.sort(key=lambda summary: not _waits_for(visit.seat, summary))
    drafted = {draft.scene for draft in Composer(visit.session).unsent()}
    return visit.show("home/home.html", refusal, summaries=summaries, drafted=drafted)


def _latest_post(summary: SceneSummary) -> float:
    """The number of a scene's latest post. A scene with none counts as the newest of all."""
    return summary.latest.number if summary.latest else inf


def _waits_for(seat: Seat, summary: SceneSummary) -> bool:
    return any(wait.falls_to(seat) for wait in summary.waits)


@page("/c/{slug:str}")
def home(visit: PageRequest) -> Page:
    if scene := visit.number("scene"):  # a link to a scene, as they used to be
        return visit.go(visit.scene_url(scene))
    return _show(visit)


@page("/c/{slug:str}", method=HttpMethod.POST)
def start_scene(visit: PageRequest) -> Page:
    try:
        scene = scene_titled(visit.session, visit.value("title"))
    except Refusal as refusal:
        return _show(visit, refusal)
    return visit.go(visit.scene_url(scene.number))


@page("/c/{slug:str}/search")
def search(visit: PageRequest) -> Page:
    words = tidy(visit.value("words"))[:LONGEST_SEARCH]
    found = search_posts(visit.session, words, visit.number("before"), FOUND_A_PAGE + 1)
    shown = found[:FOUND_A_PAGE]
    has_more = len(found) > len(shown)
    return visit.show(
        "home/search.html",
        words=words,
        found=shown,
        more=shown[-1].post.number if has_more else None,
        titles={scene.number: scene.title for scene in visit.session.scenes()},
    )


ROUTES = [home, start_scene, search]
