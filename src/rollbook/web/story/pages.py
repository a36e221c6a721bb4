"""Choosing scenes, reading them as a story, and downloading that as one page."""

from urllib.parse import urlencode

from litestar import MediaType, Response

from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import ENTRY
from rollbook.features.pictures.view import embedder
from rollbook.features.reading.stories import Story, Telling
from rollbook.referee.jobs import Job
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page


def _telling(visit: PageRequest) -> Telling:
    return Telling(
        scenes=[ENTRY.read(text) for text in visit.request.query_params.getall("scene", [])],
        with_results=visit.query("results") != "none",
        with_asides=bool(visit.query("asides")),
        as_spectator=visit.query("view") != "mine",
    )


def _choices(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    scenes = visit.session.scenes()
    telling = _telling(visit)
    ticked = telling.scenes
    if not ticked and refusal is None:
        ticked = [scene.number for scene in scenes]
    return visit.show("story/choose.html", refusal, scenes=scenes, ticked=ticked, telling=telling)


def _none_chosen(visit: PageRequest) -> Page:
    return _choices(visit, Refusal("malformed", "Tick at least one scene."))


@page("/c/{slug:str}/story")
def choose(visit: PageRequest) -> Page:
    return _choices(visit)


@page("/c/{slug:str}/story/read")
def read(visit: PageRequest) -> Page:
    telling = _telling(visit)
    if not telling.scenes:
        return _none_chosen(visit)
    story = Story(visit.session, telling)
    number = visit.number("page") or 1
    asked = visit.request.query_params.multi_items()
    return visit.show(
        "story/read.html",
        chapters=story.page(number),
        number=number,
        pages=story.pages,
        choices=urlencode([(key, value) for key, value in asked if key != "page"]),
    )


@page_with_jobs("/c/{slug:str}/story/download")
async def download(calls: PageCalls) -> Page:
    if not calls.query("scene"):
        return await calls.read(_none_chosen)
    content = await calls.read(
        lambda visit: Story(visit.session, _telling(visit)).download(embedder)
    )
    if isinstance(content, Job):
        content = await calls.job(content)
    headers = {"Content-Disposition": 'attachment; filename="story.html"'}
    return Response(content, media_type=MediaType.HTML, headers=headers)


ROUTES = [choose, read, download]
