"""Looking at a campaign without changing it."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from rollbook.campaign.entry import Answer, Entry
from rollbook.campaign.history import reversal
from rollbook.campaign.judging import waiting_on
from rollbook.campaign.store import Store
from rollbook.core.book import Book
from rollbook.core.records import Data
from rollbook.core.report import Ask, Block, Fact, Line, Report, Roll, State
from rollbook.core.table import Table
from rollbook.core.wording import counted
from rollbook.language.general import Log, Show


def answer_of(entry: Entry, reversed_by: Entry | None = None) -> Answer:
    marks = [
        entry.secret and "secret",
        entry.amends and f"amends #{entry.amends}",
        reversed_by and reversal(reversed_by),
    ]
    report = replace(entry.report, entry=entry.number, marks=tuple(mark for mark in marks if mark))
    return Answer(report, entry.result, entry.number)


def show(store: Store, command: Show) -> Answer:
    entry = store.entry(command.entry or max(1, store.length()))
    answer = answer_of(entry, store.reversed_by(entry.number))
    blocks = answer.report.blocks
    if entry.number < store.length():  # what was awaited then may be long answered
        blocks = tuple(block for block in blocks if not isinstance(block, Ask))
    return Answer(replace(answer.report, blocks=blocks), entry.result | {"entry": entry.number})


def log(store: Store, command: Log) -> Answer:
    entries = store.page(command.before or store.length() + 1, command.last + 1, command.name)
    blocks: list[Block] = []
    if more := len(entries) > command.last:
        del entries[0]
        earlier = replace(command, before=entries[0].number)
        blocks.append(Line(f"For earlier entries, type: {earlier}", "aside"))
    rows = []
    for entry in entries:
        reversed_by = store.reversed_by(entry.number)
        blocks.append(Fact(f"#{entry.number}", _summary(entry, reversed_by)))
        rows.append(_row(entry, reversed_by))
    title = f"{command.name}'s log" if command.name else "The log"
    report = Report(f"{title} (times in UTC)", tuple(blocks) or (Line("No entries."),))
    return Answer(report, {"entries": rows, "more": more})


def _summary(entry: Entry, reversed_by: Entry | None) -> str:
    report = answer_of(entry, reversed_by).report
    text = f"{entry.at:%Y-%m-%d %H:%M} {report.title}"
    if not entry.secret:
        # A defense against several attackers is reported once for each.
        rolls = dict.fromkeys(_dice(block) for block in report.blocks if isinstance(block, Roll))
        text += f' "{report.reason}"' if report.reason else ""
        text += "".join(f"; {roll}" for roll in rolls if roll)
    return text + "".join(f" ({mark})" for mark in report.marks)


def _dice(roll: Roll) -> str:
    dice = ", ".join(term.dice for term in roll.terms if term.faces)
    return dice and f"{roll.who} {roll.action.lower()} {roll.total} on {dice}".lstrip()


def _row(entry: Entry, reversed_by: Entry | None) -> Data:
    hidden = entry.secret or entry.sealed
    return {
        "entry": entry.number,
        "at": entry.at,
        "by": entry.by,
        "title": entry.report.title,
        "line": None if hidden else entry.line,
        "dice": None if hidden else entry.dice,
        "by_hand": any(die.by_hand for die in entry.dice),
        "secret": entry.secret,
        "undone": reversed_by is not None,
        "reversed_by": reversed_by and reversed_by.number,
    }


def characters(book: Book, table: Table) -> Answer:
    sheets = table.every(book.sheet)
    blocks = tuple(State(sheet.name, book.condition(sheet)) for sheet in sheets)
    report = Report("Characters", blocks or (Line("None yet. Type: add NAME TRAIT=N"),))
    return Answer(report, {"characters": [sheet.name for sheet in sheets]})


def status(book: Book, store: Store, table: Table, title: str, now: datetime) -> Answer:
    under_way = book.under_way(table)
    asks = book.awaited(table, table.every(book.sheet))
    times = {ask.since: store.entry(ask.since).at for ask in asks}
    blocks: list[Block] = [Line(text) for text in under_way]
    blocks += [
        replace(ask, what=f"{ask.what} (since #{ask.since}, {ago(now - times[ask.since])})")
        for ask in asks
    ]
    awaited = [
        {"who": ask.who, "what": ask.what, "hint": ask.hint, "since": times[ask.since]}
        for ask in asks
    ]
    return Answer(
        Report(f"{title} ({book.title})", tuple(blocks) or (Line("Nobody is awaited."),)),
        {"waiting_on": waiting_on(asks), "awaited": awaited, "under_way": under_way},
    )


def ago(wait: timedelta) -> str:
    for unit, length, least in (("day", 86_400, 2), ("hour", 3_600, 2), ("minute", 60, 1)):
        if (count := int(wait.total_seconds() // length)) >= least:
            return f"{counted(count, unit)} ago"
    return "just now"
