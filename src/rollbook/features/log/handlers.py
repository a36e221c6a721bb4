"""`log`, which lists entries, and `show`, which gives their results again."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from rollbook.core.names import fitting
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Block, Fact, Heading, Line, Report, Roll
from rollbook.features.log.verbs import Log, Show
from rollbook.features.search.finding import LONGEST_SEARCH
from rollbook.features.search.words import searchable, terms_of
from rollbook.referee.context import SeatContext
from rollbook.render import layout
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
    heading = Heading(f"#{report.entry} {_title_and_reason(report)}{_marks(report)}")
    return [heading, *report.blocks]


def _title_and_reason(report: Report) -> str:
    return f'{report.title} "{report.reason}"' if report.reason else report.title


def _marks(report: Report) -> str:
    return "".join(f" ({mark})" for mark in report.marks)


def _shown(ctx: SeatContext, number: int, command: Show) -> Answer:
    """One entry's result. What it awaited is shown only while it is the latest."""
    log = ctx.store.log
    entry = log.entry(number)
    answer = ctx.secrecy.answer(entry, log.reversed_by(entry.number))
    report = answer.report
    if entry.number != log.length():
        report = report.without_asks()
    if command.brief:
        report = report.briefly()
    return Answer(report, answer.result | {"entry": entry.number})


def list_entries(ctx: SeatContext, command: Log) -> Answer:
    log = ctx.store.log
    newest_first = list(islice(_chosen(ctx, command), command.last + 1))
    more = len(newest_first) > command.last
    entries = list(reversed(newest_first[: command.last]))
    blocks: list[Block] = []
    before = None
    if more:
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
    """The entries that the command asks for, newest first."""
    before = min(command.before or ctx.entry, ctx.entry)
    if command.scene:
        entries = _in_scene(ctx, command.scene, before, command.name)
    else:
        entries = ctx.store.log.earlier(before, command.name)
    if command.is_slow():
        entries = _with_progress(ctx, entries, before)
    fitting_entries = (entry for entry in entries if _fits(ctx, command, entry))
    if not command.words:
        return fitting_entries
    terms = search_terms(command.words)
    return (entry for entry in fitting_entries if _has_terms(ctx, entry, terms))


def _with_progress(ctx: SeatContext, entries: Iterator[Entry], before: int) -> Iterator[Entry]:
    """Report progress, or a browser that runs Rollbook by itself would stop a long search."""
    for entry in entries:
        ctx.progress(1 - entry.number / before)
        yield entry


def search_terms(typed: str) -> list[str]:
    if len(typed) > LONGEST_SEARCH:
        raise Refusal("limit", f"A search has at most {LONGEST_SEARCH} characters.")
    terms = terms_of(typed)
    if not terms:
        raise Refusal("malformed", "That has no word to search for.")
    return terms


def _has_terms(ctx: SeatContext, entry: Entry, terms: list[str]) -> bool:
    """Only what the seat is shown is searched, or a match would tell of the rest."""
    answer = ctx.secrecy.answer(entry, ctx.store.log.reversed_by(entry.number))
    rows = layout.rows(answer.report.without_asks().without_hints())
    passages = [" ".join(span.text for span in row) for row in rows]
    passages += [_summary(ctx, answer), entry.by]
    text = "\n".join(map(searchable, passages))
    return all(term in text for term in terms)


def _in_scene(ctx: SeatContext, title: str, before: int, name: str | None) -> Iterator[Entry]:
    """A scene's entries, newest first. With a name, only those with that character in them."""
    log = ctx.store.log
    scene = ctx.secrecy.scene(title)
    for post in ctx.store.posts.latest_first(scene.number):
        last = min(post.last, before - 1)
        for number in reversed(range(post.first, last + 1)):
            entry = log.entry(number)
            if not name or name in log.renames.applied(entry).cast:
                yield entry


def _fits(ctx: SeatContext, command: Log, entry: Entry) -> bool:
    """A filter goes by what the seat sees of an entry, or it would tell the rest."""
    if command.name and not ctx.secrecy.sees_part_of(entry, command.name):
        return False
    if command.by and not fitting(command.by, [entry.by]):
        return False
    if command.rolls:
        return bool(ctx.secrecy.answer(entry).report.rolls)
    return True


def _row(ctx: SeatContext, entry: Entry, reversed_by: Entry | None) -> Data:
    answer = ctx.secrecy.answer(entry, reversed_by)
    sees_all = ctx.secrecy.sees_all_of(entry)
    report = answer.report
    return {
        "entry": entry.number,
        "at": entry.at,
        "by": entry.by,
        "title": report.title,
        "summary": _summary(ctx, answer),
        "outcome": ctx.book.outcome(answer.result),
        "line": entry.line if ctx.secrecy.sees_line_of(entry) else None,
        "dice": entry.dice if sees_all else None,
        "by_hand": any(roll.by_hand for roll in report.rolls),
        "secret": ctx.secrecy.as_known(entry).secret,
        "undone": reversed_by is not None,
        "reversed_by": reversed_by.number if reversed_by else None,
    }


def _summary(ctx: SeatContext, answer: Answer) -> str:
    report = answer.report
    details = [*map(_briefly, report.rolls), ctx.book.outcome(answer.result)]
    return "; ".join([_title_and_reason(report), *filter(None, details)]) + _marks(report)


def _briefly(roll: Roll) -> str:
    """A roll in a few words. It is empty for a sum that has no dice in it."""
    dice = ", ".join(term.dice for term in roll.terms if term.faces)
    if roll.terms and not dice:
        return ""
    text = f"{roll.who} {roll.action.lower()} {roll.total}".lstrip()
    if dice:
        return f"{text} on {dice}"
    if roll.note:
        return f"{text} ({roll.note})"
    return text
