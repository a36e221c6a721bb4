"""Step 4: making an entry of a command's outcome, and appending it to the log."""

from secrets import token_hex

from msgspec import to_builtins

from rollbook.core.command import Command
from rollbook.core.dice import Dice, Source
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.referee import name_clashes, permissions
from rollbook.referee.character_lookup import named_in
from rollbook.referee.context import SeatContext
from rollbook.referee.correction_verbs import Amend, Undo
from rollbook.referee.feature import Features
from rollbook.referee.judging import JudgingContext, judge
from rollbook.store.entry import Entry, as_played, visibly_changed


def judged_entry(
    ctx: JudgingContext, command: Command, source: Source, features: Features
) -> Entry:
    """Authorise and judge a command whose names are spelt out. Its entry is not stored yet."""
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
            name_clashes.make_way(ctx, command, ctx.secrecy)
        try:
            judge(ctx, command)
        except Refusal:
            ctx.secrecy.require_outside_private_play(ctx)  # or the cause could tell of it
            raise
    return _entry_of(ctx, command, stores_command=not command.too_large_to_store)


def record(ctx: JudgingContext, entry: Entry, features: Features) -> None:
    """Append an entry to the log, and let each feature bring its own rows in line with it."""
    ctx.store.log.append(entry)
    features.after_entry(ctx, entry)


def _entry_of(ctx: JudgingContext, command: Command, *, stores_command: bool) -> Entry:
    changes = ctx.changes()
    played = as_played(changes, ctx.store.apart)
    taken_back = ctx.taken_back.number if ctx.taken_back else None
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
        hidden=_hidden_characters(ctx, command),
        visibly_changed=visibly_changed(ctx.book, played) if secret else (),
        dice=tuple(ctx.dice.used),
        reads=tuple(sorted(ctx.rests_on)),
        changes=tuple(changes),
        secret=secret,
        secret_from_sender=ctx.secret_from_sender,
        private_to=ctx.private_to,
        follows=follows,
        sealed=ctx.sealed,
        undoes=taken_back if isinstance(command, Undo) else None,
        amends=taken_back if isinstance(command, Amend) else None,
        renaming=name_clashes.renaming_to_store(ctx, changes),
        apart=ctx.store.apart,
    )


def _hidden_characters(ctx: JudgingContext, command: Command) -> tuple[str, ...]:
    """Those involved whose sheets are hidden, with those of an entry that is taken back."""
    involved = set(ctx.cast)
    # Whom a sealed line names must make no difference to how it looks.
    if not ctx.sealed:
        involved.update(name for _, name in named_in(command))
    hidden = involved.intersection(sheet.name for sheet in ctx.in_hand(Character) if sheet.hidden)
    if ctx.taken_back:
        hidden.update(ctx.taken_back.hidden)
    return tuple(sorted(hidden))
