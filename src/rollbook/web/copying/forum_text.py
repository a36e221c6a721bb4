"""Text to paste on a forum. It is what a spectator sees, whoever copies it."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollbook.core.report import Ask, Block, Fact, Line, Link, Report, State
from rollbook.core.wording import listed
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.model import Wait
from rollbook.referee.results import Result
from rollbook.render import FORMATS, posts
from rollbook.store.model import Post
from rollbook.web.common.addresses import is_public
from rollbook.web.common.page_requests import TEMPLATES, PageRequest

POSTING_FORMATS = {"bbcode": "BBCode", "markdown": "Markdown", "mush": "MUSH"}
LONGEST_COPY = 50_000  # characters; phpBB takes 60,000 in a post


def copies_of(report: Report) -> dict[str, str]:
    forms = {"": report} | ({"Brief ": report.briefly()} if report.brief else {})
    return {
        length + label: FORMATS[format](form)
        for length, form in forms.items()
        for format, label in POSTING_FORMATS.items()
    }


def pasted(visit: PageRequest, result: Result) -> Report:
    """A spectator's result, with its receipt."""
    report = result.report.without_asks()
    return replace(
        report, blocks=(*report.blocks, *_link(visit, "Receipt", f"/r/{result.receipt}"))
    )


def _link(visit: PageRequest, label: str, path: str) -> list[Link]:
    return [Link(label, visit.site.url + path)] if is_public(visit.site.url) else []


def stretch(
    visit: PageRequest, wanted: Sequence[Post], format: str, *, brief: bool
) -> tuple[str, list[Post]]:
    """The text of as many of these posts as fit one on a forum, and which those are."""
    texts: list[str] = []
    length = 0
    for post in wanted:
        text = _whole(visit, post, format, brief)
        length += len(text) + 2
        if texts and length > LONGEST_COPY:
            break
        texts.append(text)
    return posts.joined(format, texts), list(wanted[: len(texts)])


def _whole(visit: PageRequest, post: Post, format: str, brief: bool) -> str:
    results = visit.session.public.results(post.first, post.last)
    reports = [pasted(visit, each) for each in results if not (post.prose and _only_passes(each))]
    reports = [report.briefly() if brief else report for report in reports]
    byline = (post.speaker or post.by) + " (out of character)" * post.ooc
    return posts.render(format, byline, post.prose, reports)


def _only_passes(result: Result) -> bool:
    """Whether it says no more than that its prose was written."""
    return result.bookkeeping and all(isinstance(b, State | Ask) for b in result.report.blocks)


def nudge(visit: PageRequest, scene: int) -> Report:
    """All who are awaited there, with a row for each person."""
    public, moves = visit.session.public, dict[str, list[str]]()
    for wait in waits_of(public, scene):
        people = listed((seat.person for seat in wait.players), "or") if wait.players else "The GM"
        moves.setdefault(people, []).append(_with_deadline(wait))
    rows: list[Block] = [Fact(people, "; ".join(own) + ".") for people, own in moves.items()]
    rows = rows or [Line("Nobody is awaited.")]
    title = f"Whose move it is in {public.scene(scene).title}"
    return Report(title, (*rows, *_link(visit, "The scene", visit.scene_url(scene))))


def _with_deadline(wait: Wait) -> str:
    return wait.move.what + (f", by {wait.due:%Y-%m-%d %H:%M} UTC" if wait.due else "")


TEMPLATES.globals |= {"POSTING_FORMATS": POSTING_FORMATS, "is_public": is_public}
