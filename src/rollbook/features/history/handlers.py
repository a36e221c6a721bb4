"""How a sheet came to be as it is."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from rollbook.core.names import fold, tidy
from rollbook.core.records import Change, Character, Data, Notes, key_of
from rollbook.core.report import Fact, Heading
from rollbook.features.history.verbs import History
from rollbook.referee.context import SeatContext
from rollbook.store.entry import Entry

_BETWEEN_VALUES = re.compile(r", (?![^()]*\))")


class Difference(Struct, frozen=True):
    label: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.after} (was {self.before})"
        return f"{self.after} (new)" if self.after else f"{self.before} (gone)"


def history(ctx: SeatContext, command: History) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name)
    start = command.before or ctx.entry
    steps = (
        (entry, differences)
        for entry in _entries(ctx, sheet.name)
        if entry.number < start and (differences := _seen(ctx, entry, sheet.name))
    )
    found = list(islice(steps, command.last + 1))
    rows = [_row(ctx, *step) for step in reversed(found[: command.last])]
    before = rows[0]["entry"] if found[command.last :] else None
    ctx.title = f"{sheet.name}'s history (times in UTC)"
    if before:
        ctx.say("", "aside", hint=replace(command, before=before).hint("For earlier changes"))
    for row, (_, differences) in zip(rows, reversed(found[: command.last]), strict=True):
        ctx.tell(
            Heading(f"#{row['entry']} {row['title']}, by {row['by']}, {row['at']:%Y-%m-%d %H:%M}"),
            *(Fact(each.label, str(each)) for each in differences),
        )
    if not rows:
        ctx.say("No changes.")
    ctx.result = {"entries": rows, "more": bool(before), "before": before}


def _entries(ctx: SeatContext, name: str) -> Iterator[Entry]:
    """Newest first, back to their making. Any before that are of another who had the name."""
    for entry in ctx.store.log.earlier(ctx.entry, name):
        yield entry
        if name in ctx.store.log.renames.applied(entry).made:
            return


def _change(entry: Entry, kind: type[Character | Notes], name: str) -> Change | None:
    return next((c for c in entry.changes if c.key == key_of(kind, fold(name))), None)


def _seen(ctx: SeatContext, entry: Entry, name: str) -> list[Difference]:
    """Only what the seat could have learnt by looking at the sheet before and after."""
    today = ctx.store.log.renames.applied(entry)
    sheet, record = _change(today, Character, name), _change(today, Notes, name)
    sides = (sheet.before, sheet.after) if sheet else (None, None)
    was_hidden = name in today.hidden or any(side and side.get("hidden") for side in sides)
    if (was_hidden and not ctx.seat.acts_for(name)) or not ctx.secrecy.sees_part_of(entry, name):
        return []
    old, new = (_rows(ctx, side) for side in sides)
    found = list(_renamed(ctx, entry, name))
    found += [_narrowed(label, old.get(label, ""), new.get(label, "")) for label in new | old]
    old, new = map(_notes, (record.before, record.after) if record else (None, None))
    found += [Difference(f"Note: {label}", old.get(label), new.get(label)) for label in new | old]
    return [each for each in found if each.before != each.after]


def _renamed(ctx: SeatContext, entry: Entry, name: str) -> Iterator[Difference]:
    if renaming := entry.renaming:
        today = ctx.store.log.renames.today(entry.number)
        for old, new in renaming.names.items():
            if today(old if renaming.last else new) == name:
                yield Difference("Name", old, new)


def _rows(ctx: SeatContext, stored: Data | None) -> dict[str, str]:
    rows = ctx.book.rows(ctx, convert(stored, ctx.book.sheet)) if stored else []
    return {row.label: row.text for row in rows}


def _notes(stored: Data | None) -> dict[str, str]:
    notes = convert(stored, Notes).notes if stored else {}
    return {label: tidy(text) for label, text in notes.items()}


def _narrowed(label: str, before: str, after: str) -> Difference:
    """Of a row that lists several values, just those that changed."""
    old, new = _BETWEEN_VALUES.split(before), _BETWEEN_VALUES.split(after)
    gone, come = [part for part in old if part not in new], [p for p in new if p not in old]
    return Difference(label, ", ".join(gone) or None, ", ".join(come) or None)


def _row(ctx: SeatContext, entry: Entry, differences: list[Difference]) -> Data:
    report = ctx.secrecy.answer(entry, ctx.store.log.reversed_by(entry.number)).report
    return {
        "entry": entry.number,
        "at": entry.at,
        "by": entry.by,
        "title": report.title + "".join(f" ({mark})" for mark in report.marks),
        "changes": list(map(asdict, differences)),
    }
