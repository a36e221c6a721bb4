"""Text for a forum, made only when it is asked for. A script copies it without leaving the scene.

Fetching a copy changes nothing. A seat's place moves once the text is known to have arrived.
"""

from litestar import HttpMethod
from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.report import Report
from rollbook.features.copying import replies
from rollbook.features.copying.choices import choose_copies, copy_choice
from rollbook.features.copying.guide import guide
from rollbook.features.copying.marks import note_copied
from rollbook.features.copying.replies import Reply
from rollbook.features.reading.view import ReadingView
from rollbook.render import FORMATS
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import way_back
from rollbook.web.copying.forum_text import POSTING_FORMATS, nudge, receipts_address


def _format(visit: PageRequest) -> str:
    format = visit.value("format") or copy_choice(visit.session).format
    if format not in POSTING_FORMATS:
        raise Refusal("malformed", "A copy is in BBCode or Markdown, or for a MUSH.")
    return format


def _show(
    visit: PageRequest, scene: int, what: str, report: Report, reply: Reply | None = None
) -> Page:
    """The page that holds a copy. Only a reply has a place in its scene."""
    format = _format(visit)
    return visit.show(
        "copying/copy.html",
        format=format,
        scene=visit.session.scene(scene),
        what=what,
        text=FORMATS[format](report),
        reply=reply,
        end=ReadingView(visit.session).last_post(scene),
    )


@page("/c/{slug:str}/p/{post:str}/copy")
def one_post(visit: PageRequest) -> Page:
    post = visit.session.post(visit.number("post") or 0)
    transcript = replies.one_post(visit.session, post.number, receipts_address(visit))
    return _show(visit, post.scene, "the post", transcript)


@page("/c/{slug:str}/s/{scene:str}/nudge")
def awaited(visit: PageRequest) -> Page:
    scene = visit.number("scene") or 0
    return _show(visit, scene, "the nudge", nudge(visit, scene))


@page("/c/{slug:str}/s/{scene:str}/guide")
def guide_to_lines(visit: PageRequest) -> Page:
    return _show(visit, visit.number("scene") or 0, "the guide", guide(visit.session))


@page("/c/{slug:str}/s/{scene:str}/copy")
def new_posts(visit: PageRequest) -> Page:
    """What is new since the seat last copied, or with `again`, what it copied last."""
    scene = visit.number("scene") or 0
    compose = replies.last_reply if visit.query("again") else replies.new_reply
    reply = compose(visit.session, scene, receipts_address(visit))
    return _show(visit, scene, "the reply", reply.transcript, reply)


@page("/c/{slug:str}/s/{scene:str}/copy", method=HttpMethod.POST)
def mark_copied(visit: PageRequest) -> Page:
    scene = visit.number("scene") or 0
    note_copied(visit.session, scene, visit.number("through") or 0, visit.count("edits"))
    return visit.go(visit.url(f"/s/{scene}/copy", format=_format(visit)))


@page("/c/{slug:str}/copying")
def choices(visit: PageRequest) -> Page:
    return visit.show("copying/choose.html", choice=copy_choice(visit.session))


@page("/c/{slug:str}/copying", method=HttpMethod.POST)
def choose(visit: PageRequest) -> Page:
    """Save what was changed on the form, so that one left open undoes no later choice."""
    choice = copy_choice(visit.session)
    if visit.value("format") != visit.value("format_was"):
        choice = replace(choice, format=_format(visit))
    choose_copies(visit.session, choice)
    return visit.go(way_back(visit) or visit.url())


ROUTES = [one_post, awaited, guide_to_lines, new_posts, mark_copied, choices, choose]
