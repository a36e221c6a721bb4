"""One post: the link to it, marking it as read, and changing its prose."""

from litestar import HttpMethod, Response

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.reading.view import ReadingView
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.drafts.pages import LARGEST_DRAFT


@page("/c/{slug:str}/p/{post:str}")
def link(visit: PageRequest) -> Page:
    return visit.go_to(visit.session.post(visit.number("post") or 0))


@page("/c/{slug:str}/p/{post:str}", method=HttpMethod.POST)
def mark_read(visit: PageRequest) -> Page:
    ReadingView(visit.session).mark_read(visit.number("post") or 0)
    if "home" in visit.form:
        return visit.go(visit.url())
    return Response(None, status_code=204)


@page("/c/{slug:str}/posts/{post:str}")
def edit(visit: PageRequest) -> Page:
    post = visit.session.post(visit.number("post") or 0)
    return visit.show("posts/edit.html", post=post, prose=post.prose)


@page("/c/{slug:str}/posts/{post:str}", method=HttpMethod.POST, largest=LARGEST_DRAFT)
def rewrite(visit: PageRequest) -> Page:
    post = visit.session.post(visit.number("post") or 0)
    prose = visit.lines("prose")
    try:
        if "erase" in visit.form:
            return visit.go_to(rewrite_post(visit.session, post.number, ""))
        if not prose.strip():
            raise Refusal("malformed", "The box is empty. To take the prose away, erase it.")
        was_changed_elsewhere = post.prose not in ("", visit.lines("was"), prose.strip())
        if was_changed_elsewhere:
            raise Refusal(
                "stale", "This post was changed on another page. Saving again replaces that."
            )
        return visit.go_to(rewrite_post(visit.session, post.number, prose))
    except Refusal as refusal:
        return visit.show("posts/edit.html", refusal, post=post, prose=prose)


ROUTES = [link, mark_read, edit, rewrite]
