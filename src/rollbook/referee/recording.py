"""From a command to its entry in the log."""

from secrets import token_hex

from msgspec import convert, to_builtins

from rollbook.core.book import Book
from rollbook.core.command import Command
from rollbook.core.dice import Dice, Source
from rollbook.core.records import Change, Character, Data, is_of
from rollbook.referee import naming, permissions
from rollbook.referee.character_lookup import named_in
from rollbook.referee.context import SeatContext
from rollbook.referee.correction_verbs import Amend, Undo
from rollbook.referee.feature import Features
from rollbook.referee.judging import JudgingContext, judge
from rollbook.store.entry import Entry


def record(ctx: JudgingContext, command: Command, source: Source, features: Features) -> Entry:
    """Judge a command whose names are spelt out, and append its entry."""
    entry = entry_for(ctx, command, source, features)
    ctx.store.log.append(entry)
    features.after_entry(ctx, entry)
    return entry


def entry_for(ctx: JudgingContext, command: Command, source: Source, features: Features) -> Entry:
    """Authorise and judge a command. Nothing is stored."""
    if not ctx.by_gm:
        permissions.require_reach(SeatContext(ctx.viewpoint), command)
    ctx.plays = ctx.seat.acts_for
    ctx.dice = Dice(source, getattr(command, "dice", ()))
    if not ctx.preview and features.hold_back(ctx, command):
        return _entry_of(ctx, command, stores_command=True)
    if command.judges_another:
        ctx.catalogue.handlers[type(command)](ctx, command)
    else:
        if not ctx.by_gm:
            ctx.player = ctx.seat
            naming.make_way(ctx, command, ctx.secrecy)
        judge(ctx, command)
    return _entry_of(ctx, command, stores_command=not command.too_large_to_store)


def _entry_of(ctx: JudgingContext, command: Command, *, stores_command: bool) -> Entry:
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
        command=to_builtins(command, enc_hook=int) if stores_command else None,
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
