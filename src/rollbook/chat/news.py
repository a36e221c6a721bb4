"""What a bot tells a room or a member, with hints in the bot's own words."""

from msgspec.structs import replace

from rollbook.core.hints import Hint, with_hints
from rollbook.core.refusal import Refusal
from rollbook.core.report import Ask, Block, Line, Report
from rollbook.referee.results import Result

FAULT = Report(
    "Rollbook ran into a fault", (Line("", hints=(Hint("log", why="To see what was saved"),)),)
)


def news_of(result: Result) -> Report | None:
    """Give what a room is told of a spectator's result, or None if it only says it is sealed."""
    report = result.report
    if not report.blocks:
        return None
    asks_anew = any(
        isinstance(block, Ask) and block.since == result.number for block in report.blocks
    )
    if result.sealed and not asks_anew:
        return None
    return report


def refused(refusal: Refusal) -> Report:
    return Report("Refused", (Line(refusal.cause, hints=refusal.hints),))


def with_prefix(report: Report, prefix: str) -> Report:
    """Word a report's hints as they are typed to a bot."""

    def worded(block: Block) -> Block:
        if isinstance(block, Line):
            return Line(with_hints(block.text, block.hints, f"{prefix} "), block.tone)
        if isinstance(block, Ask) and block.hint:
            return replace(block, hint=f"{prefix} {block.hint}")
        return block

    return replace(report, blocks=tuple(map(worded, report.blocks)))
