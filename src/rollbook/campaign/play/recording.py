"""From a command to its entry in the log."""

from secrets import token_hex

from msgspec import convert, to_builtins

from rollbook.campaign.access import permissions
from rollbook.campaign.access.character_lookup import named_in
from rollbook.campaign.access.context import SeatContext
from rollbook.campaign.access.settings import changes_the_deadline
from rollbook.campaign.handlers import handler_for
from rollbook.campaign.play import approval, naming
from rollbook.campaign.play.judging import Judging, judge
from rollbook.campaign.storage import campaigns
from rollbook.campaign.storage.entry import Entry
from rollbook.core.book import Book
from rollbook.core.command import Command
from rollbook.core.dice import Dice, Source
from rollbook.core.records import Change, Character, Data, is_of
from rollbook.language.general import Amend, Correction, ImportSheets, Undo
from rollbook.language.staff import Approve


def record(ctx: Judging, command: Command, source: Source, foreseen: Entry | None) -> Entry:
    """Judge a command whose names are spelt out, unless that is done, and append its entry."""
    entry, store = foreseen or judged(ctx, command, source), ctx.store
    store.log.append(entry)
    for change in entry.changes:
        if is_of(change.key, Character) and change.before and not change.after:
            store.seats.forget(change.before["name"])
    if any(map(changes_the_deadline, entry.changes)):
        campaigns.start_clock(store.database, store.campaign, entry.at)
    if entry.renaming:
        naming.carry_outside_the_log(store, entry.renaming)
    player = ctx.seat if foreseen and not ctx.by_gm else ctx.player
    if player and entry.made:
        store.seats.give(player.number, entry.made)
    return entry


def judged(ctx: Judging, command: Command, source: Source) -> Entry:
    if not ctx.by_gm:
        permissions.require_reach(SeatContext(ctx.store, ctx.secrecy, ctx.now), command)
    ctx.plays, ctx.dice = ctx.seat.acts_for, Dice(source, getattr(command, "dice", ()))
    if waits := not ctx.preview and approval.is_needed(ctx, command):
        approval.ask(ctx, command)
    elif isinstance(command, Correction | Approve):  # these judge another entry's command
        handler_for(type(command))(ctx, command)
    else:
        if not ctx.by_gm:
            ctx.player = ctx.seat
            naming.make_way(ctx, command, ctx.secrecy)
        judge(ctx, command)
    bulky = isinstance(command, ImportSheets) and not waits
    changes, back = ctx.changes(), ctx.taken_back
    # Whom a sealed line names must make no difference to how it looks.
    involved = {*ctx.cast, *(name for _, name in named_in(command) if not ctx.sealed)}
    hidden = involved.intersection(s.name for s in ctx.in_hand(Character) if s.hidden)
    follows = tuple(n for n in sorted(ctx.follows) if ctx.store.log.entry(n).secret)
    secret = ctx.secret or ctx.secret_from_sender or bool(follows)
    return Entry(
        number=ctx.entry,
        at=ctx.now,
        by=ctx.seat.person,
        seat=ctx.seat.number,
        receipt=token_hex(8),
        line=str(command),
        command=None if bulky else to_builtins(command, enc_hook=int),
        result=ctx.result,
        report=ctx.report,
        cast=tuple(ctx.cast),
        hidden=tuple(sorted(hidden.union(back.hidden if back else ()))),
        visibly_changed=_visibly_changed(ctx.book, changes) if secret else (),
        dice=tuple(ctx.dice.used),
        reads=tuple(sorted(ctx.rests_on)),
        changes=tuple(changes),
        secret=secret,
        secret_from_sender=ctx.secret_from_sender,
        follows=follows,
        sealed=ctx.sealed,
        undoes=back.number if back and isinstance(command, Undo) else None,
        amends=back.number if back and isinstance(command, Amend) else None,
        renaming=naming.apart_from_the_gone(ctx, changes),
    )


def _visibly_changed(book: Book, changes: list[Change]) -> tuple[str, ...]:
    """A record can change with nothing to see on the sheet, as when a question is noted on it."""

    def shown(stored: Data | None) -> Data:
        return book.data(convert(stored, book.sheet)) if stored else {}

    sheets = (c for c in changes if is_of(c.key, Character))
    pairs = ((shown(change.before), shown(change.after)) for change in sheets)
    return tuple((after or before)["name"] for before, after in pairs if before != after)
