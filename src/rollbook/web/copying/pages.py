"""Text for a forum, made only when it is asked for. A script copies it without leaving the scene.

Fetching a copy changes nothing. A seat's place moves once the text is known to have arrived.
"""

from typing import NamedTuple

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
    format = visit.query("format") or "bbcode"
    if format not in POSTING_FORMATS:
        raise Refusal("malformed", "A copy is in BBCode or Markdown, or for a MUSH.")
    return format


def _stretch(visit: PageRequest, posts: list[Post]) -> tuple[str, list[Post]]:
    return stretch(visit, posts, _format(visit), brief=bool(visit.query("brief")))


class _Place(NamedTuple):
    """Where a copy stands in its scene. A single post or a nudge has no place."""

    mark: int | None = None  # the post that the seat's place moves to, once the text is copied
    again: bool = False  # whether to offer what the seat copied last
    left: bool = False  # whether more posts follow than fit
    end: int | None = None  # the scene's last post


def _show(visit: PageRequest, scene: int, what: str, text: str, place: _Place) -> Page:
    return visit.show(
        "copying/copy.html",
        format=_format(visit),
        scene=visit.session.scene(scene),
        what=what,
        text=text,
        **place._asdict(),
    )


@page("/c/{slug:str}/p/{post:str}/copy")
def one_post(visit: PageRequest) -> Page:
    post = visit.session.post(visit.number("post") or 0)
    text, _ = _stretch(visit, [post])
    return _show(visit, post.scene, "the post", text, _Place())


@page("/c/{slug:str}/s/{scene:str}/nudge")
def awaited(visit: PageRequest) -> Page:
    scene = visit.number("scene") or 0
    render = FORMATS[_format(visit)]
    return _show(visit, scene, "the nudge", render(nudge(visit, scene)), _Place())


@page("/c/{slug:str}/s/{scene:str}/copy")
def new_posts(visit: PageRequest) -> Page:
    """The posts since the seat last copied, or with `again`, those that it copied last."""
    scene = visit.session.scene(visit.number("scene") or 0)
    copied = scene.copied_by(visit.seat.number)
    reading = ReadingView(visit.session)
    if visit.query("again"):
        thread = reading.thread(scene.number, copied.first, MOST_POSTS)
        wanted = [post for post in thread.posts if post.number <= copied.last]
        text, taken = _stretch(visit, wanted)
        place = _Place(left=len(taken) < len(wanted))
    else:
        thread = reading.thread(scene.number, copied.last + 1, MOST_POSTS)
        text, taken = _stretch(visit, list(thread.posts))
        place = _Place(
            mark=taken[-1].number if taken else None,
            again=bool(copied.last),
            left=len(taken) < len(thread.posts) or bool(thread.later),
            end=reading.last_page(scene.number, 1),
        )
    return _show(visit, scene.number, counted(len(taken), "post"), text, place)


@page("/c/{slug:str}/s/{scene:str}/copy", method=HttpMethod.POST)
def mark_copied(visit: PageRequest) -> Page:
    scene = visit.number("scene") or 0
    note_copied(visit.session, scene, visit.number("through") or 0)
    return visit.go(
        visit.url(f"/s/{scene}/copy", format=_format(visit), brief=visit.query("brief"))
    )


ROUTES = [one_post, awaited, new_posts, mark_copied]
