"""One post: the link to it, marking it as read, and changing its prose."""

from litestar import HttpMethod, Response

from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import ENTRY
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.reading.view import ReadingView
from rollbook.referee.mentions import whom_it_told
from rollbook.web.common.page_requests import TEMPLATES, Page, PageRequest, page
from rollbook.web.drafts.pages import LARGEST_DRAFT

LONGEST_LIST = 2_000  # characters, which is room for the numbers of the longest page


@page("/c/{slug:str}/p/{post:str}")
def link(visit: PageRequest) -> Page:
    return visit.go_to(visit.session.post(visit.number("post") or 0))


@page("/c/{slug:str}/p/{post:str}", method=HttpMethod.POST)
def mark_read(visit: PageRequest) -> Page:
    ReadingView(visit.session).mark_read(visit.number("post") or 0)
    return _after_marking(visit)


@page("/c/{slug:str}/s/{scene:str}/read", method=HttpMethod.POST)
def mark_seen(visit: PageRequest) -> Page:
    ReadingView(visit.session).mark_seen(visit.number("scene") or 0, _numbers(visit, "posts"))
    return _after_marking(visit)


def _after_marking(visit: PageRequest) -> Page:
    if "home" in visit.form:
        return visit.go(visit.url())
    return Response(None, status_code=204)


def _numbers(visit: PageRequest, key: str) -> list[int]:
    """The numbers that were sent under this key, with commas between them."""
    text = visit.value(key)
    if len(text) > LONGEST_LIST:
        raise Refusal("limit", f"That is too many {key} at once.")
    return [ENTRY.read(number) for number in text.split(",") if number]


@page("/c/{slug:str}/p/{post:str}/corrections")
def corrections(visit: PageRequest) -> Page:
    """The ways in which the entries that a post shows can still be corrected."""
    session = visit.session
    post = session.post(visit.number("post") or 0)
    shown = _numbers(visit, "entries")
    results = [each for each in session.results(post.first, post.last) if each.number in shown]
    standing = [each.number for each in results if each.standing]
    rolled = [each.number for each in results if each.standing and each.rolled]
    return visit.show(
        "posts/corrections.html",
        entries=standing,
        amendable=[number for number in rolled if not session.obstacle(number, "amend")],
        undoable=[number for number in standing if not session.obstacle(number, "undo")],
    )


@page("/c/{slug:str}/posts/{post:str}")
def edit(visit: PageRequest) -> Page:
    post = visit.session.post(visit.number("post") or 0)
    return visit.show("posts/edit.html", post=post, prose=post.written)


@page("/c/{slug:str}/posts/{post:str}", method=HttpMethod.POST, largest=LARGEST_DRAFT)
def rewrite(visit: PageRequest) -> Page:
    post = visit.session.post(visit.number("post") or 0)
    prose = visit.lines("prose")
    try:
        if "erase" in visit.form:
            return visit.go_to(rewrite_post(visit.session, post.number, ""))
        if not prose.strip():
            raise Refusal("malformed", "The box is empty. To take the prose away, erase it.")
        is_untouched = prose.strip() == visit.lines("was")
        if is_untouched:
            return visit.go_to(post)
        was_changed_elsewhere = post.written not in ("", visit.lines("was"), prose.strip())
        if was_changed_elsewhere:
            raise Refusal(
                "stale", "This post was changed on another page. Saving again replaces that."
            )
        return visit.go_to(rewrite_post(visit.session, post.number, prose))
    except Refusal as refusal:
        return visit.show("posts/edit.html", refusal, post=post, prose=prose)


TEMPLATES.globals["whom_it_told"] = whom_it_told
ROUTES = [link, mark_read, mark_seen, corrections, edit, rewrite]
