"""How a sheet came to be as it is."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from rollbook.core.apart_keys import origin_in
from rollbook.core.differences import Difference, narrowed
from rollbook.core.names import fold
from rollbook.core.records import (
    PRIVATE_NOTES,
    RULES_TEXT,
    Change,
    Character,
    Data,
    Notes,
    PrivateNotes,
    Record,
    key_of,
)
from rollbook.core.report import Answer, Fact, Heading
from rollbook.core.sheets import note_rows
from rollbook.features.approval.verbs import Approve, Decline
from rollbook.features.history.verbs import History
from rollbook.referee.context import SeatContext
from rollbook.store.entry import Entry, as_played


class Step(Struct, frozen=True):
    """An entry that changed the sheet or declined to, with what the seat may see of the changes."""

    entry: Entry
    differences: list[Difference]


def history(ctx: SeatContext, command: History) -> None:
    name = ctx.character(ctx.book.sheet, command.name).name
    latest = list(islice(_steps(ctx, name, command.before or ctx.entry), command.last + 1))
    has_more = len(latest) > command.last
    shown = list(reversed(latest[: command.last]))
    before = shown[0].entry.number if has_more else None

    ctx.title = f"{name}'s history (times in UTC)"
    if has_more:
        ctx.say("", "aside", hint=replace(command, before=before).hint("For earlier changes"))
    rows = []
    for step in shown:
        row = _row(ctx, step)
        rows.append(row)
        ctx.tell(
            Heading(f"#{row['entry']} {row['title']}, by {row['by']}, {row['at']:%Y-%m-%d %H:%M}"),
            *(Fact(each.label, str(each)) for each in step.differences),
        )
        if row["answer"]:
            ctx.say(row["answer"], "aside")
    if not rows:
        ctx.say("No changes.")
    ctx.result = {"entries": rows, "more": has_more, "before": before}


def _steps(ctx: SeatContext, name: str, before: int) -> Iterator[Step]:
    """The changes to a character's sheet, newest first, back to their making or its copying.

    Any entries before that are of another character who had the name.
    """
    log = ctx.store.log
    numbers = {*log.numbers_of_character(name), *log.rule_changes()}
    apart = ctx.store.apart
    origin = origin_in(apart, key_of(Character, fold(name)))
    if apart and log.get(origin) is None:
        return
    for entry in map(log.entry, sorted(numbers, reverse=True)):
        today = log.renames.applied(entry)
        takes_the_copy = entry.apart == apart and origin in today.writes and not entry.undoes
        if apart:
            if entry.apart != apart and not (entry.renaming or RULES_TEXT in entry.writes):
                continue
            today = replace(today, changes=tuple(as_played(today.changes, apart)))
        if entry.number < before and ctx.secrecy.sees_change_to(entry, today, name):
            differences = [*_renamed(ctx, entry, name), *_changed(ctx, today, name)]
            differences = [each for each in differences if each.before != each.after]
            if differences or entry.verb == Decline.verb():
                yield Step(entry, differences)
        if takes_the_copy or name in today.made:
            return


def _change(entry: Entry, kind: type[Record], name: str) -> Change:
    """What an entry did to one of a character's records. Both sides are None if it did nothing."""
    key = key_of(kind, fold(name))
    for change in entry.changes:
        if change.key == key:
            return change
    return Change(key, None, None)


def _changed(ctx: SeatContext, today: Entry, name: str) -> Iterator[Difference]:
    """Each row of the sheet and each note, as it was before the entry and after."""
    sheet = _change(today, Character, name)
    old_rows = _rows(ctx, sheet.before, today.number - 1)
    new_rows = _rows(ctx, sheet.after, today.number)
    for label in new_rows | old_rows:
        yield narrowed(label, old_rows.get(label, ""), new_rows.get(label, ""))
    readable = [kind for kind in PRIVATE_NOTES if ctx.reads_notes(kind(name))]
    kinds: list[type[Notes] | type[PrivateNotes]] = [Notes, *readable]
    for kind in kinds:
        notes = _change(today, kind, name)
        old_notes = _notes(notes.before, kind)
        new_notes = _notes(notes.after, kind)
        for label in new_notes | old_notes:
            yield Difference(label, old_notes.get(label), new_notes.get(label))


def _renamed(ctx: SeatContext, entry: Entry, name: str) -> Iterator[Difference]:
    if renaming := entry.renaming:
        today = ctx.store.log.renames.today(entry.number)
        for old, new in renaming.names.items():
            name_in_entry = old if renaming.last else new
            if today(name_in_entry) == name:
                yield Difference("Name", old, new)


def _rows(ctx: SeatContext, stored: Data | None, entry: int) -> dict[str, str]:
    """A sheet's rows, under the rules as they were after that entry."""
    book = ctx.store.book_after(entry)
    rows = book.rows(ctx, convert(stored, book.sheet)) if stored else []
    return {row.label: row.text for row in rows}


def _notes(stored: Data | None, kind: type[Notes | PrivateNotes]) -> dict[str, str]:
    rows = note_rows(convert(stored, kind), "Note: ") if stored else []
    return {row.label: row.text for row in rows}


def _row(ctx: SeatContext, step: Step) -> Data:
    entry = step.entry
    seen = ctx.secrecy.answer(entry, ctx.store.log.reversed_by(entry.number))
    report = seen.report
    return {
        "entry": entry.number,
        "at": entry.at,
        "by": entry.by,
        "title": report.title + "".join(f" ({mark})" for mark in report.marks),
        "changes": list(map(asdict, step.differences)),
        "answer": _answer_to_request(entry, seen),
    }


def _answer_to_request(entry: Entry, seen: Answer) -> str:
    """What the GM said to a player's request, if that is what the entry is."""
    if entry.verb == Approve.verb():
        return _approval(seen)
    if entry.verb == Decline.verb():
        return _refusal(seen)
    return ""


def _approval(seen: Answer) -> str:
    """It is empty if the seat is not shown which request was approved."""
    request = seen.result.get("approved")
    return f"Approved, from request {request}." if request else ""


def _refusal(seen: Answer) -> str:
    """It is empty if the seat is not shown what was declined."""
    detail = seen.result.get("detail")
    if detail is None:
        return ""
    reason = f" “{seen.report.reason}”" if seen.report.reason else ""
    return f"Declined: {detail}.{reason}"
