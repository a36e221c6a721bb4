"""Text for a forum, made only when it is asked for. A script copies it without leaving the scene.

Fetching a copy changes nothing. A seat's place moves once the text is known to have arrived.
"""

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.core.wording import counted
from rollbook.features.copying.marks import note_copied
from rollbook.features.reading.view import ReadingView
from rollbook.render import FORMATS
from rollbook.store.model import Post
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.copying.forum_text import POSTING_FORMATS, nudge, stretch

MOST_POSTS = 100  # in one copy


def _format(visit: PageRequest) -> str:
    if (format := visit.query("format") or "bbcode") not in POSTING_FORMATS:
        raise Refusal("malformed", "A copy is in BBCode or Markdown, or for a MUSH.")
    return format


def _stretch(visit: PageRequest, posts: list[Post]) -> tuple[str, list[Post]]:
    return stretch(visit, posts, _format(visit), brief=bool(visit.query("brief")))


def _show(visit: PageRequest, scene: int, what: str, text: str, **more: object) -> Page:
    context = {"format": _format(visit), "mark": None, "again": None, "left": False} | more
    return visit.show(
        "copying/copy.html", None, scene=visit.session.scene(scene), what=what, text=text, **context
    )


@page("/c/{slug:str}/p/{post:str}/copy")
def one_post(visit: PageRequest) -> Page:
    post = visit.session.post(visit.number("post") or 0)
    return _show(visit, post.scene, "the post", _stretch(visit, [post])[0])


@page("/c/{slug:str}/s/{scene:str}/nudge")
def awaited(visit: PageRequest) -> Page:
    scene = visit.number("scene") or 0
    return _show(visit, scene, "the nudge", FORMATS[_format(visit)](nudge(visit, scene)))


@page("/c/{slug:str}/s/{scene:str}/copy")
def new_posts(visit: PageRequest) -> Page:
    """With `again`, the stretch that the seat copied last."""
    session, again = visit.session, bool(visit.query("again"))
    scene = session.scene(visit.number("scene") or 0)
    copied = scene.copied_by(session.seat.number)
    thread = ReadingView(session).thread(
        scene.number, copied.first if again else copied.last + 1, MOST_POSTS
    )
    wanted = [post for post in thread.posts if not again or post.number <= copied.last]
    text, taken = _stretch(visit, wanted)
    return _show(
        visit,
        scene.number,
        counted(len(taken), "post"),
        text,
        mark=taken[-1].number if taken and not again else None,
        again=bool(copied.last) and not again,
        left=len(taken) < len(wanted) or bool(thread.later and not again),
    )


@page("/c/{slug:str}/s/{scene:str}/copy", method=HttpMethod.POST)
def mark_copied(visit: PageRequest) -> Page:
    scene = visit.number("scene") or 0
    note_copied(visit.session, scene, visit.number("through") or 0)
    return visit.go(
        visit.url(f"/s/{scene}/copy", format=_format(visit), brief=visit.query("brief"))
    )


ROUTES = [one_post, awaited, new_posts, mark_copied]
