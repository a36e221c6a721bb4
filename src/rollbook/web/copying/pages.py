"""Text for a forum, made only when it is asked for. A script copies it without leaving the scene.

Fetching a copy changes nothing. A seat's place moves once the text is known to have arrived.
"""

from typing import NamedTuple

from litestar import HttpMethod
from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.wording import counted
from rollbook.features.copying.choices import choose_copies, copy_choice
from rollbook.features.copying.marks import note_copied
from rollbook.features.reading.view import ReadingView
from rollbook.render import FORMATS
from rollbook.store.model import Post
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import way_back
from rollbook.web.copying.forum_text import POSTING_FORMATS, nudge, stretch

MOST_POSTS = 100  # in one copy


def _format(visit: PageRequest) -> str:
    format = visit.value("format") or copy_choice(visit.session).format
    if format not in POSTING_FORMATS:
        raise Refusal("malformed", "A copy is in BBCode or Markdown, or for a MUSH.")
    return format


def _stretch(visit: PageRequest, posts: list[Post]) -> tuple[str, list[Post]]:
    brief = bool(visit.query("brief")) or copy_choice(visit.session).brief
    return stretch(visit, posts, _format(visit), brief=brief)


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
        posts = reading.every_post(scene.number, copied.first, MOST_POSTS)
        wanted = [post for post in posts if post.number <= copied.last]
        text, taken = _stretch(visit, wanted)
        place = _Place(left=len(taken) < len(wanted))
    else:
        posts = reading.every_post(scene.number, copied.last + 1, MOST_POSTS + 1)
        text, taken = _stretch(visit, posts[:MOST_POSTS])
        place = _Place(
            mark=taken[-1].number if taken else None,
            again=bool(copied.last),
            left=len(taken) < len(posts),
            end=reading.last_post(scene.number),
        )
    return _show(visit, scene.number, counted(len(taken), "post"), text, place)


@page("/c/{slug:str}/s/{scene:str}/copy", method=HttpMethod.POST)
def mark_copied(visit: PageRequest) -> Page:
    scene = visit.number("scene") or 0
    note_copied(visit.session, scene, visit.number("through") or 0)
    return visit.go(
        visit.url(f"/s/{scene}/copy", format=_format(visit), brief=visit.query("brief"))
    )


@page("/c/{slug:str}/copying")
def choices(visit: PageRequest) -> Page:
    return visit.show("copying/choose.html", choice=copy_choice(visit.session))


@page("/c/{slug:str}/copying", method=HttpMethod.POST)
def choose(visit: PageRequest) -> Page:
    """Save what was changed on the form, so that one left open undoes no later choice."""
    choice = copy_choice(visit.session)
    if visit.value("format") != visit.value("format_was"):
        choice = replace(choice, format=_format(visit))
    if visit.value("brief") != visit.value("brief_was"):
        choice = replace(choice, brief=bool(visit.value("brief")))
    choose_copies(visit.session, choice)
    return visit.go(way_back(visit) or visit.url())


ROUTES = [one_post, awaited, new_posts, mark_copied, choices, choose]
