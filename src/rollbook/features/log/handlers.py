"""The log as a list."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from rollbook.core.names import fitting
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Block, Fact, Heading, Line, Report, Roll
from rollbook.features.log.verbs import Log, Show
from rollbook.referee.context import SeatContext
from rollbook.store.entry import Entry

MOST_SHOWN = 50  # entries


def show(ctx: SeatContext, command: Show) -> Answer:
    latest = ctx.store.log.length() or 1
    first, last = command.entry or (latest, latest)
    opening = _shown(ctx, first, command)
    if first == last:
        return opening
    last = min(last or latest, latest)
    if last - first >= MOST_SHOWN:
        fewer = replace(command, entry=(first, first + MOST_SHOWN - 1))
        raise Refusal(
            "limit",
            f"At most {MOST_SHOWN} entries are shown at once, and that is {last - first + 1:,}.",
            fewer.hint("For the first of them"),
        )
    answers = [opening, *(_shown(ctx, number, command) for number in range(first + 1, last + 1))]
    blocks = (block for answer in answers for block in _under_its_title(answer.report))
    report = Report(f"Entries {first} to {last}", tuple(blocks))
    return Answer(report, {"entries": [answer.result for answer in answers]})


def _under_its_title(report: Report) -> list[Block]:
    reason = f' "{report.reason}"' if report.reason else ""
    marks = "".join(f" ({mark})" for mark in report.marks)
    return [Heading(f"#{report.entry} {report.title}{reason}{marks}"), *report.blocks]


def _shown(ctx: SeatContext, number: int, command: Show) -> Answer:
    """What an entry awaited is shown only while it is the latest."""
    log = ctx.store.log
    entry = log.entry(number)
    answer = ctx.secrecy.answer(entry, log.reversed_by(entry.number))
    report = answer.report if entry.number == log.length() else answer.report.without_asks()
    report = report.briefly() if command.brief else report
    return Answer(report, answer.result | {"entry": entry.number})


def list_entries(ctx: SeatContext, command: Log) -> Answer:
    log = ctx.store.log
    entries = list(islice(_chosen(ctx, command), command.last + 1))[::-1]
    blocks: list[Block] = []
    before = None
    if more := len(entries) > command.last:
        del entries[0]
        before = entries[0].number
        earlier = replace(command, before=before)
        blocks.append(Line("", "aside", hints=(earlier.hint("For earlier entries"),)))
    rows = [_row(ctx, entry, log.reversed_by(entry.number)) for entry in entries]
    blocks += [
        Fact(f"#{row['entry']}", f"{row['at']:%Y-%m-%d %H:%M} {row['summary']}") for row in rows
    ]
    title = f"{command.name}'s log" if command.name else "The log"
    report = Report(f"{title} (times in UTC)", tuple(blocks) or (Line("No entries."),))
    return Answer(report, {"entries": rows, "more": more, "before": before})


def _chosen(ctx: SeatContext, command: Log) -> Iterator[Entry]:
    """Newest first. A filter goes by what the seat sees of an entry, or it would tell the rest."""
    log, secrecy, name = ctx.store.log, ctx.secrecy, command.name
    before = min(command.before or ctx.entry, ctx.entry)
    entries = log.earlier(before, name)
    if command.scene:
        posts = ctx.store.posts.latest_first(ctx.store.scenes.titled(command.scene).number)
        numbers = (
            n for post in posts for n in range(min(post.last, before - 1), post.first - 1, -1)
        )
        entries = (
            e for e in map(log.entry, numbers) if not name or name in log.renames.applied(e).cast
        )
    return (
        entry
        for entry in entries
        if (not name or secrecy.sees_part_of(entry, name))
        and (not command.by or fitting(command.by, [entry.by]))
        and (
            not command.rolls
            or any(isinstance(b, Roll) for b in secrecy.answer(entry).report.blocks)
        )
    )


def _row(ctx: SeatContext, entry: Entry, reversed_by: Entry | None) -> Data:
    answer, whole = ctx.secrecy.answer(entry, reversed_by), ctx.secrecy.sees_all_of(entry)
    report, outcome = answer.report, ctx.book.outcome(answer.result)
    # A roll against several opponents is reported once for each.
    rolls = list(dict.fromkeys(block for block in report.blocks if isinstance(block, Roll)))
    summary = report.title + (f' "{report.reason}"' if report.reason else "")
    summary += "".join(f"; {text}" for roll in rolls if (text := _briefly(roll)))
    summary += f"; {outcome}" if outcome else ""
    return {
        "entry": entry.number,
        "at": entry.at,
        "by": entry.by,
        "title": report.title,
        "summary": summary + "".join(f" ({mark})" for mark in report.marks),
        "outcome": outcome,
        "line": entry.line if whole else None,
        "dice": entry.dice if whole else None,
        "by_hand": any(roll.by_hand for roll in rolls),
        "secret": entry.secret,
        "undone": reversed_by is not None,
        "reversed_by": reversed_by and reversed_by.number,
    }


def _briefly(roll: Roll) -> str:
    dice = ", ".join(term.dice for term in roll.terms if term.faces)
    if roll.terms and not dice:
        return ""
    how = f" on {dice}" if dice else f" ({roll.note})" if roll.note else ""
    return f"{roll.who} {roll.action.lower()} {roll.total}{how}".lstrip()
