"""What has changed on the copies in a scene apart."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from hashlib import sha256
from typing import NamedTuple

from msgspec import convert, to_builtins

from rollbook.core.moves import Move
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.sheet_copies import SheetPart, with_parts
from rollbook.core.sheets import changed_rows
from rollbook.core.wording import listed
from rollbook.features.approval.handlers import waiting_for_copies
from rollbook.referee.context import SeatContext
from rollbook.referee.moves import book_moves
from rollbook.referee.session import Session
from rollbook.store.model import Scene


class CopyChange(NamedTuple):
    """One part of a sheet that differs between a copy and that copy as it began."""

    origin: Character
    copy: Character
    part: SheetPart


class Offer(NamedTuple):
    """A change as the GM is shown it, with what it alone would do to the real sheet."""

    place: int
    character: str
    rows: list[Fact]
    is_progress: bool


class Closing(NamedTuple):
    offers: list[Offer]
    mark: str
    obstacle: str
    lapsing: list[Move]  # the questions that are still open there


def copy_changes(ctx: SeatContext, scene: int) -> list[CopyChange]:
    records = ctx.store.records_apart(scene)
    changes = []
    for key, data in records.own_records(key_of(Character, "")):
        origin = convert(records.origin(key), ctx.book.sheet)
        copy = convert(data, ctx.book.sheet)
        parts = ctx.book.copies.changed_parts(origin, copy)
        changes += [CopyChange(origin, copy, part) for part in parts]
    return changes


def mark_of(changes: list[CopyChange]) -> str:
    """A short text that is different whenever the copies are."""
    return sha256(repr(changes).encode(errors="replace")).hexdigest()[:8]


def add_changes(ctx: SeatContext, sheet: Character, changes: Sequence[CopyChange]) -> list[Fact]:
    """Add some of a copy's changes to the real sheet, and return the rows that then differ."""
    origin, copy, _ = changes[0]
    before = ctx.book.rows(ctx, sheet)
    partly = with_parts(origin, copy, [change.part for change in changes])
    ctx.book.copies.add(ctx, sheet, origin, partly)
    return changed_rows(before, ctx.book.rows(ctx, sheet))


def obstacle_to_closing(ctx: SeatContext, scene: Scene) -> str:
    there = ctx.in_time(scene.number)
    for encounter in there.book.under_way(there).values():
        return f"{scene.title} cannot close until this has ended: {encounter}."
    if requests := waiting_for_copies(ctx, scene.number):
        waiting = listed([request.what for request in requests], most=3)
        return f"{scene.title} cannot close until you approve or decline {waiting}."
    return ""


def closing_of(session: Session, number: int) -> Closing:
    """What the GM chooses from, in closing a scene apart."""
    scene = session.scene(number)
    if not session.seat.is_gm:
        raise Refusal("forbidden", "Only the GM closes a scene apart.")
    if not scene.time:
        raise Refusal("illegal", f"{scene.title} is not an open scene apart.")
    ctx = session.in_time(0).context()
    changes = copy_changes(ctx, number)
    return Closing(
        offers=list(_offers(ctx, changes)),
        mark=mark_of(changes),
        obstacle=obstacle_to_closing(ctx, scene),
        lapsing=book_moves(ctx, number),
    )


def _offers(ctx: SeatContext, changes: list[CopyChange]) -> Iterator[Offer]:
    for place, change in enumerate(changes):
        sheet = deepcopy(ctx.character(ctx.book.sheet, change.copy.name))
        try:
            rows = add_changes(ctx, sheet, [change])
        except Refusal:  # It may need another of the changes, and closing will say so.
            rows = []
        if not rows:
            partly = with_parts(change.origin, change.copy, [change.part])
            on_copy = changed_rows(ctx.book.rows(ctx, change.origin), ctx.book.rows(ctx, partly))
            rows = [Fact(f"{row.label}, on the copy", row.text) for row in on_copy]
        if not rows:
            rows = _field_rows(change)
        yield Offer(place, sheet.name, rows, ctx.book.copies.is_progress(change.part))


def _field_rows(change: CopyChange) -> list[Fact]:
    """Describe a change that none of the book's rows shows, by the fields that hold it."""
    item = change.part.item
    rows = []
    for field in change.part.fields:
        label = field.replace("_", " ").capitalize()
        before = getattr(change.origin, field)
        after = getattr(change.copy, field)
        if item is not None:
            label = f"{label}, {item}"
            before = _item_of(before, item)
            after = _item_of(after, item)
        if before != after:
            rows.append(Fact(label, f"{_in_words(after)} (was {_in_words(before)})"))
    return rows


def _item_of(collection: dict[str, object] | tuple[str, ...], item: str) -> object:
    return collection.get(item) if isinstance(collection, dict) else item in collection


def _in_words(value: object) -> str:
    plain = to_builtins(value)
    if isinstance(plain, bool):
        return "yes" if plain else "no"
    if isinstance(plain, dict):
        plain = [f"{key} {_in_words(each)}" for key, each in plain.items()]
    if isinstance(plain, list | tuple):
        return ", ".join(map(_in_words, plain)) or "none"
    return "none" if plain is None else str(plain)
