"""A campaign's home: its scenes, and a search of their prose."""

import re
from math import inf

from litestar import HttpMethod

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.reading.view import ReadingView
from rollbook.features.scenes.opening import scene_titled
from rollbook.features.search.finding import search_posts
from rollbook.web.common.page_requests import Page, PageRequest, page

FOUND_A_PAGE = 20
_AROUND = 120  # characters on either side of a word that was found


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    summaries = sorted(
        ReadingView(visit.session).summaries(),
        key=lambda each: (
            not any(wait.falls_to(visit.seat) for wait in each.waits),
            -(each.latest.number if each.latest else inf),
        ),
    )
    drafted = {draft.scene for draft in Composer(visit.session).unsent()}
    return visit.show("home/home.html", refusal, summaries=summaries, drafted=drafted)


@page("/c/{slug:str}")
def home(visit: PageRequest) -> Page:
    if scene := visit.number("scene"):  # a link to a scene, as they used to be
        return visit.go(visit.scene_url(scene))
    return _show(visit)


@page("/c/{slug:str}", method=HttpMethod.POST)
def start_scene(visit: PageRequest) -> Page:
    try:
        return visit.go(visit.scene_url(scene_titled(visit.session, visit.value("title")).number))
    except Refusal as refusal:
        return _show(visit, refusal)


@page("/c/{slug:str}/search")
def search(visit: PageRequest) -> Page:
    words = tidy(visit.value("words"))[:200]
    posts = (
        search_posts(visit.session, words, visit.number("before"), FOUND_A_PAGE + 1)
        if words
        else []
    )
    return visit.show(
        "home/search.html",
        words=words,
        found=[(post, _excerpt(post.prose, words)) for post in posts[:FOUND_A_PAGE]],
        more=posts[FOUND_A_PAGE - 1].number if posts[FOUND_A_PAGE:] else None,
        titles={scene.number: scene.title for scene in visit.session.scenes()},
    )


def _excerpt(prose: str, words: str) -> tuple[str, str, str]:
    """What comes before the first word, that word, and what comes after."""
    text = tidy(prose)
    match = re.search(re.escape(words.split()[0]), text, re.IGNORECASE)
    start, end = match.span() if match else (0, 0)
    before = "…" * (start > _AROUND) + text[max(0, start - _AROUND) : start]
    return before, text[start:end], text[end : end + _AROUND] + "…" * (len(text) > end + _AROUND)


ROUTES = [home, start_scene, search]
