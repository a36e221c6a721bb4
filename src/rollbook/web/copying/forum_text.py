"""Text to paste on a forum. It is what a spectator sees, whoever copies it."""

from msgspec.structs import replace

from rollbook.core.report import Block, Fact, Line, Link, Report
from rollbook.core.wording import listed
from rollbook.features.copying.choices import copy_choice
from rollbook.features.copying.marks import copyable
from rollbook.features.waits.mentions import all_waits_of
from rollbook.features.waits.model import Wait
from rollbook.referee.results import Result
from rollbook.render import FORMATS
from rollbook.web.common.addresses import is_public
from rollbook.web.common.page_requests import TEMPLATES, PageRequest

POSTING_FORMATS = {"bbcode": "BBCode", "markdown": "Markdown", "mush": "MUSH"}


def copies_of(report: Report) -> dict[str, str]:
    """A report's text in each format, by the format's label."""
    return {label: FORMATS[format](report) for format, label in POSTING_FORMATS.items()}


def pasted(visit: PageRequest, result: Result) -> Report:
    """A spectator's result, with its receipt."""
    report = result.report.without_asks()
    return replace(
        report, blocks=(*report.blocks, *_link(visit, "Receipt", f"/r/{result.receipt}"))
    )


def _link(visit: PageRequest, label: str, path: str) -> list[Link]:
    """A link to this site, or none if a forum's readers could not open it."""
    return [Link(label, visit.site.url + path)] if is_public(visit.site.url) else []


def receipts_address(visit: PageRequest) -> str:
    """What a receipt's code is added to, or nothing if a forum's readers could not open it."""
    return f"{visit.site.url}/r/" if is_public(visit.site.url) else ""


def nudge(visit: PageRequest, scene: int) -> Report:
    """All who are awaited there, with a row for each person."""
    public = visit.session.public
    moves: dict[str, list[str]] = {}
    absences: list[str] = []
    for wait in all_waits_of(public, scene):
        people = listed((seat.person for seat in wait.players), "or") if wait.players else "The GM"
        moves.setdefault(people, []).append(_with_deadline(wait))
        absences += wait.absences(public.now)
    rows: list[Block] = [Fact(people, "; ".join(own) + ".") for people, own in moves.items()]
    rows += [Line(f"{absence}.") for absence in dict.fromkeys(absences)]
    rows = rows or [Line("Nobody is awaited.")]
    title = f"Whose move it is in {copyable(visit.session, scene).title}"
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
