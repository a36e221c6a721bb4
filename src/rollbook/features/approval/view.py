"""The GM's answers, as a character's sheet shows them."""

from msgspec import Struct

from rollbook.core.report import Fact, Report
from rollbook.features.approval.handlers import recent_answers
from rollbook.referee.context import SeatContext
from rollbook.referee.viewpoint import Viewpoint


class Reply(Struct, frozen=True):
    """One answer to a request, or to some of its changes."""

    entry: int
    request: str
    verdict: str  # with the GM's reason
    changes: str


def latest_replies(viewer: Viewpoint, name: str) -> list[Reply]:
    """Every answer to the character's most lately answered request, if the seat may see it."""
    ctx = SeatContext(viewer)
    own = [each for each in recent_answers(ctx) if name in each[1].characters]
    if not own:
        return []
    _, latest, _ = own[0]
    replies = []
    for entry, request, verdict in own:
        if request.number == latest.number:
            seen = ctx.secrecy.answer(entry, None)
            changes = seen.result["detail"] if "declined" in seen.result else _rows(seen.report)
            replies.append(Reply(entry.number, request.what, verdict, changes))
    return replies


def _rows(report: Report) -> str:
    facts = [block for block in report.blocks if isinstance(block, Fact)]
    return "; ".join(f"{fact.label}: {fact.text}" for fact in facts)
