"""Text to paste on a forum. It is what a spectator sees, whoever copies it."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollbook.core.report import Ask, Block, Fact, Line, Link, Report, State
from rollbook.core.wording import listed
from rollbook.features.copying.choices import copy_choice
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
    """A report's text in each format, and in brief if it can be, by the label of its button."""
    copies = {label: FORMATS[format](report) for format, label in POSTING_FORMATS.items()}
    if report.brief:
        brief = report.briefly()
        for format, label in POSTING_FORMATS.items():
            copies[f"Brief {label}"] = FORMATS[format](brief)
    return copies


def pasted(visit: PageRequest, result: Result) -> Report:
    """A spectator's result, with its receipt."""
    report = result.report.without_asks()
    return replace(
        report, blocks=(*report.blocks, *_link(visit, "Receipt", f"/r/{result.receipt}"))
    )


def _link(visit: PageRequest, label: str, path: str) -> list[Link]:
    """A link to this site, or none if a forum's readers could not open it."""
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
    reports = []
    for result in visit.session.public.results(post.first, post.last):
        if post.prose and _only_passes(result):
            continue
        report = pasted(visit, result)
        reports.append(report.briefly() if brief else report)
    byline = post.speaker or post.by
    if post.ooc:
        byline += " (out of character)"
    return posts.render(format, byline, post.prose, reports)


def _only_passes(result: Result) -> bool:
    """Whether it says no more than that its prose was written."""
    return result.bookkeeping and all(isinstance(b, State | Ask) for b in result.report.blocks)


def nudge(visit: PageRequest, scene: int) -> Report:
    """All who are awaited there, with a row for each person."""
    public = visit.session.public
    moves: dict[str, list[str]] = {}
    for wait in waits_of(public, scene):
        people = listed((seat.person for seat in wait.players), "or") if wait.players else "The GM"
        moves.setdefault(people, []).append(_with_deadline(wait))
    rows: list[Block] = [Fact(people, "; ".join(own) + ".") for people, own in moves.items()]
    rows = rows or [Line("Nobody is awaited.")]
    title = f"Whose move it is in {public.scene(scene).title}"
    return Report(title, (*rows, *_link(visit, "The scene", visit.scene_url(scene))))


def _with_deadline(wait: Wait) -> str:
    if wait.due:
        return f"{wait.move.what}, by {wait.due:%Y-%m-%d %H:%M} UTC"
    return wait.move.what


TEMPLATES.globals |= {
    "POSTING_FORMATS": POSTING_FORMATS,
    "is_public": is_public,
    "copy_choice": copy_choice,
}
