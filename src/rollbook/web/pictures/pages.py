"""The pictures of a draft, a character's portrait, and the address of each picture."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from litestar import HttpMethod, Response

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.model import Draft
from rollbook.features.pictures import adding, limits
from rollbook.features.pictures.preparing import preparing_job
from rollbook.features.pictures.tags import pictures_in
from rollbook.features.pictures.view import PictureView
from rollbook.referee.jobs import Job
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.pictures.showing import pictures_of
from rollbook.web.scenes.composer_context import draft_of

# A file that is somewhat too large is still read, so that its form can come back filled in.
LARGEST_UPLOAD = 25_000_000  # bytes
_OF_DRAFT = "/c/{slug:str}/s/{scene:str}/pictures"
_PORTRAIT = "/c/{slug:str}/portrait"
# An id is never given to other pixels, so a browser need not ask again.
_HEADERS = {
    "Cache-Control": f"private, max-age={7 * 86_400}, immutable",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@page("/c/{slug:str}/pictures/{id:str}")
def picture(visit: PageRequest) -> Page:
    content = PictureView(visit.session).content(visit.value("id"))
    return Response(content, media_type="image/jpeg", headers=_HEADERS)


async def _receive(
    calls: PageCalls,
    show: Callable[..., Page],
    keep: Callable[[PageRequest, bytes], Page],
    *,
    is_portrait: bool,
) -> Page:
    """Have the file that was sent made small, and keep it. A refusal shows the form again."""

    def job_for(visit: PageRequest) -> Job[bytes]:
        adding.require_writer(visit.session)
        upload = visit.upload()
        if upload is None:
            raise Refusal("malformed", "Choose a picture.")
        limits.checked_description(visit.value("description"))
        content, _ = upload
        return preparing_job(visit.session, content, is_portrait=is_portrait)

    try:
        content = await calls.job(await calls.read(job_for))
        return await calls.write(lambda visit: keep(visit, content))
    except Refusal as refusal:
        return await calls.read(partial(show, refusal=refusal))


def _draft(visit: PageRequest) -> Draft:
    adding.require_writer(visit.session)
    return draft_of(visit, visit.session.scene(visit.number("scene") or 0).number)


def _composer_url(visit: PageRequest, draft: Draft, below: str = "") -> str:
    """The narrator's voice is empty, and must be in the address all the same."""
    return f"{visit.scene_url(draft.scene)}{below}?{urlencode({'as': draft.voice})}"


def _show_draft(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    draft = _draft(visit)
    return visit.show(
        "pictures/of_draft.html",
        refusal,
        limits=limits,
        added=pictures_in(draft.prose),
        address_of=pictures_of(visit).address,
        back=f"{_composer_url(visit, draft)}#compose",
    )


@page(_OF_DRAFT)
def of_draft(visit: PageRequest) -> Page:
    return _show_draft(visit)


@page_with_jobs(_OF_DRAFT, method=HttpMethod.POST, largest=LARGEST_UPLOAD)
async def change_draft(calls: PageCalls) -> Page:
    if calls.value("remove"):
        return await calls.write(_remove_from_draft)
    return await _receive(calls, _show_draft, _add_to_draft, is_portrait=False)


def _add_to_draft(visit: PageRequest, content: bytes) -> Page:
    draft = _draft(visit)
    adding.add_to_draft(visit.session, draft, content, visit.value("description"))
    return visit.go(f"{_composer_url(visit, draft)}#compose")


def _remove_from_draft(visit: PageRequest) -> Page:
    draft = _draft(visit)
    adding.remove_from_draft(visit.session, draft, visit.value("remove"))
    return visit.go(_composer_url(visit, draft, "/pictures"))


def _show_portrait(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    name = adding.sitter(visit.session, visit.value("name"))
    return visit.show("pictures/portrait.html", refusal, limits=limits, name=name)


@page(_PORTRAIT)
def portrait(visit: PageRequest) -> Page:
    return _show_portrait(visit)


@page_with_jobs(_PORTRAIT, method=HttpMethod.POST, largest=LARGEST_UPLOAD)
async def change_portrait(calls: PageCalls) -> Page:
    if calls.value("remove"):
        return await calls.write(_remove_portrait)
    return await _receive(calls, _show_portrait, _set_portrait, is_portrait=True)


def _set_portrait(visit: PageRequest, content: bytes) -> Page:
    adding.set_portrait(visit.session, visit.value("name"), content, visit.value("description"))
    return visit.go(visit.url("/sheet", name=visit.value("name")))


def _remove_portrait(visit: PageRequest) -> Page:
    adding.remove_portrait(visit.session, visit.value("name"))
    return visit.go(visit.url("/sheet", name=visit.value("name")))


ROUTES = [picture, of_draft, change_draft, portrait, change_portrait]
