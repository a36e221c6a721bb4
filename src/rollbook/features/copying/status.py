"""How those stand who changed in a stretch of a scene."""

from collections.abc import Iterable

from msgspec import convert

from rollbook.core.records import Character, Data, is_of
from rollbook.core.report import Block, Fact
from rollbook.referee.context import SeatContext
from rollbook.store.entry import Entry, as_played


def status(public: SeatContext, entries: Iterable[Entry]) -> list[Block]:
    """A row for each open sheet that stands otherwise than it did before these entries."""
    entries = list(entries)
    apart = max((entry.apart for entry in entries), default=0)
    public = public.in_time(public.store.scenes.numbered(apart).time if apart else 0)
    book = public.book
    earliest = _earliest_sheets(public, entries)
    rows: list[Block] = []
    for sheet in public.secrecy.open_sheets(public.sheets(earliest)):
        before = convert(earliest[sheet.name], book.sheet)
        if book.condition(sheet) != book.condition(before):
            rows.append(Fact(f"Status of {sheet.name}", book.condition(sheet)))
    return rows


def _earliest_sheets(public: SeatContext, entries: Iterable[Entry]) -> dict[str, Data]:
    """Each sheet that was seen to change, as it was first seen, by today's name."""
    earliest: dict[str, Data] = {}
    for entry in entries:
        today = public.store.log.renames.applied(entry)
        for change in as_played(today.changes, public.store.apart):
            sheet = change.before or change.after
            if not sheet or not is_of(change.key, Character) or sheet["name"] in earliest:
                continue
            if public.secrecy.sees_change_to(entry, today, sheet["name"]):
                earliest[sheet["name"]] = sheet
    return earliest
