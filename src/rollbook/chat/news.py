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
    """What a room is told of a spectator's result. None if it only says that it is sealed."""
    report = result.report
    asks_anew = any(isinstance(b, Ask) and b.since == result.number for b in report.blocks)
    return report if report.blocks and (asks_anew or not result.sealed) else None


def refused(refusal: Refusal) -> Report:
    return Report("Refused", (Line(refusal.cause, hints=refusal.hints),))


def with_prefix(report: Report, prefix: str) -> Report:
    """The report, with its hints worded as they are typed to a bot."""

    def worded(block: Block) -> Block:
        if isinstance(block, Line):
            return Line(with_hints(block.text, block.hints, f"{prefix} "), block.tone)
        if isinstance(block, Ask) and block.hint:
            return replace(block, hint=f"{prefix} {block.hint}")
        return block

    return replace(report, blocks=tuple(map(worded, report.blocks)))
