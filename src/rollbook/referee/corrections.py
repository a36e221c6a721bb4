"""Undo and amend. Each is a new entry; the one that it takes back stays in the log."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import convert
from msgspec.structs import replace

from rollbook.core.apart_keys import is_origin
from rollbook.core.command import Command, Enrolling, Rolling, renamed
from rollbook.core.context import OPENER
from rollbook.core.doubtful_signs import Typed, require_clear_signs, require_whole_sum
from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.records import RULES_TEXT, Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.renaming import swapped
from rollbook.core.sheets import changed_rows, under
from rollbook.core.slots import Pairs, slot_for, slots
from rollbook.core.value_kinds import CHARACTER, SUM, lists_characters, needless_sign
from rollbook.core.wording import listed
from rollbook.language.parser import parse_stored, revisable, revised
from rollbook.referee import name_clashes, permissions, undo_rules
from rollbook.referee.context import SeatContext
from rollbook.referee.correction_verbs import Amend, Undo
from rollbook.referee.feature import Feature
from rollbook.referee.judging import JudgingContext, judge, sum_up
from rollbook.referee.usual_scene import usual_scene
from rollbook.store.entry import Entry, from_origins
from rollbook.store.log import LogStore


def undo(ctx: JudgingContext, command: Undo) -> None:
    elsewhere = _other_scene_reached(ctx, command)
    entry = undoable(ctx.store.log, command.entry)
    ctx.move_to(entry.apart)
    names = name_clashes.names_given_back(ctx, entry)
    if names and not entry.made:
        ctx.rename(names)
        entry = swapped(entry, names)
    ctx.rewind([entry])
    if names and entry.made:  # whoever took a name must be gone before it is given back
        ctx.rename_last(names)

    ctx.plain_title = f"Undo #{entry.number}"
    ctx.title = f"{ctx.plain_title}: {entry.report.title}"
    ctx.secret = entry.secret
    ctx.cast = list(entry.cast)
    ctx.rests_on = entry.writes
    ctx.result = {"undone": entry.number}
    if elsewhere:
        ctx.announce(f"That was in {elsewhere}.", "aside")
    if entry.amends:
        ctx.announce(f"#{entry.amends} stands again.")
    found = (ctx.find(ctx.book.sheet, fold(name)) for name in entry.cast)
    sheets = [sheet for sheet in found if sheet]
    if entry.edits_sheets and not names:
        for sheet in sheets:
            _tell_restored_rows(ctx, sheet)
    sum_up(ctx, sheets)


def _tell_restored_rows(ctx: JudgingContext, restored: Character) -> None:
    book = ctx.book
    present = convert(ctx.store.records.get(key_of(Character, restored.id)), book.sheet)
    rows = changed_rows(book.rows(ctx, present), book.rows(ctx, restored))
    if rows:
        ctx.tell(*under(restored.name, restored.name, rows))


def amend(ctx: JudgingContext, command: Amend) -> None:
    if not command.changes:
        raise Refusal("malformed", "Say what changes.", Hint("amend", "using=SUM", "For instance"))
    elsewhere = _other_scene_reached(ctx, command)
    chain = amendable(ctx, command.entry)
    ctx.move_to(chain[0].apart)
    ctx.rewind(chain)
    ctx.played_at = int(chain[0].at.timestamp())
    ctx.closed_scene = lambda entry: None  # the past can be put right in any scene
    ctx.dice.keep([die for version in chain for die in version.dice if not die.kept])
    judge(ctx, _amended(ctx, chain, command))
    if ctx.amendments:
        raise Refusal(
            "illegal",
            f"{listed(ctx.amendments)} has no side in #{chain[-1].number}. "
            "Amend the entry in which their dice were rolled.",
        )
    changes = ctx.changes()
    writes = {change.key for change in changes}
    leaving = undo_rules.leaving_play(changes)
    undo_rules.require_clear(ctx.store.log, chain, "amend", writes, ctx.rests_on, leaving)
    ctx.rests_on |= {key for version in chain for key in version.reads}
    if elsewhere:
        ctx.announce(f"That was in {elsewhere}.", "aside")


def _other_scene_reached(ctx: JudgingContext, command: Undo | Amend) -> str:
    """The scene of the latest entry, if no number was given and that is another scene.

    It asks for the number instead, unless a line that names no scene, as on the terminal, takes
    back its sender's own entry.
    """
    if command.entry is not None:
        return ""
    latest = undo_rules.standing(ctx.store.log, None, command.verb())
    if ctx.is_being_played(latest.number):
        return ""
    scene = ctx.store.scenes.numbered(ctx.scene_of(latest.number))
    if scene.number == (ctx.sent_to or usual_scene(ctx.viewpoint).number):
        return ""
    where = "a private scene" if scene.private else scene.title
    if ctx.sent_to is None and latest.seat == ctx.seat.number:
        return where
    raise Refusal(
        "ambiguous",
        f"The latest entry, #{latest.number}, is in {where}, and not in this scene. "
        f"Give the number of the one to {command.verb()}.",
        replace(command, entry=latest.number).hint("If you mean that one"),
    )


def undoable(log: LogStore, number: int | None) -> Entry:
    """The entry to undo, in today's names. It refuses if play has gone on from it."""
    entry = log.renames.applied(undo_rules.standing(log, number, "undo"))
    # Copies that come back would be misread if the rules have changed since they went.
    restores_copies = any(is_origin(each.key) and not each.after for each in entry.changes)
    reads = {RULES_TEXT} if restores_copies else set()
    writes = undo_rules.undone_keys(log, entry)
    leaving = undo_rules.leaving_if_undone(log, entry)
    undo_rules.require_clear(log, [entry], "undo", writes, reads, leaving)
    return entry


def amendable(ctx: SeatContext, number: int | None) -> list[Entry]:
    """An entry's versions, oldest first and in today's names, unless play has gone on from it."""
    log = ctx.store.log
    chain = [undo_rules.standing(log, number, "amend")]
    while chain[0].amends is not None:
        chain.insert(0, log.entry(chain[0].amends))
    kind = ctx.catalogue.verbs.get(chain[0].verb)
    if kind and kind.cannot_amend:
        raise Refusal("illegal", kind.cannot_amend.format(entry=chain[0].number))
    if chain[0].is_about_a_request:
        raise Refusal("illegal", f"#{chain[0].number} cannot be amended, but it can be undone.")
    chain = [_from_its_copies(log.renames.applied(version)) for version in chain]
    writes = {key for version in chain for key in version.writes}
    reads = {key for version in chain for key in version.reads}
    undo_rules.require_clear(log, chain, "amend", writes, reads)
    return chain


def _from_its_copies(entry: Entry) -> Entry:
    """An entry in a scene apart, as if the copies that it took had been there before it.

    So it is judged again on the same sheets, whatever has happened to the real ones since.
    """
    if not entry.apart:
        return entry
    reads = tuple(sorted(entry.binding_reads))
    return replace(entry, reads=reads, changes=from_origins(entry.changes))


def command_of(ctx: SeatContext, entry: Entry) -> Command:
    """The command that an entry holds, in today's names."""
    today = ctx.store.log.renames.today(entry.number)
    if entry.command is None:
        command = parse_stored(entry.line, ctx.catalogue)
    else:
        command = ctx.catalogue.read_back(entry.command)
    return renamed(command, today, lambda names: tuple(map(today, names)))


def _in_todays_names(
    command: Command, changes: list[tuple[str, str]], today: Callable[[str], str]
) -> Iterator[tuple[str, str]]:
    """An amendment's changes with today's names, since it is stored as it was typed."""
    values = {slot.key: slot.spec.value for slot in slots(type(command))}
    for key, text in changes:
        value = values.get(fold(key))
        if value and lists_characters(value):
            yield key, ",".join(map(today, text.split(",")))
        else:
            yield key, today(text) if value is CHARACTER else text


def _require_clear_signs(command: Command, amendment: Amend) -> None:
    """Refuse an amendment in which a sign could mean either a change or a whole value."""

    def hint(changes: Typed, why: str) -> Hint:
        return replace(amendment, changes=tuple(changes)).hint(why)

    def with_text(key: str, text: str, why: str) -> Hint:
        changes = dict(amendment.changes) | {key: text}
        return hint(list(changes.items()), why)

    offered = [s for s in slots(type(command)) if revisable(s) or isinstance(s.spec, Pairs)]
    require_clear_signs(offered, amendment.changes, hint)
    for key, text in amendment.changes:
        slot = slot_for(offered, key, text)
        if slot and slot.spec.value is SUM:
            require_whole_sum(text, getattr(command, slot.field), partial(with_text, key))
    # Some verbs answer a sign with lines of their own, which here would play a second entry.
    counts = {slot.key for slot in offered if slot.spec.value.verb_answers_sign}
    for key, text in amendment.changes:
        doubt = needless_sign(text) if fold(key) in counts else None
        if doubt:
            hints = (with_text(key, meant, why) for why, meant in doubt.readings.items())
            raise Refusal("malformed", doubt.cause, *hints)


def _amended(ctx: JudgingContext, chain: list[Entry], last: Amend) -> Command:
    """The original command with every amendment. Those for another side go in the context."""
    characters = ctx.secrecy.characters

    def changed(command: Command, changes: list[tuple[str, str]], entry: int) -> Command:
        today = ctx.store.log.renames.today(entry)
        changes = list(_in_todays_names(command, changes, today))
        is_being_sent = entry == ctx.entry
        if is_being_sent:
            _require_clear_signs(command, last)
            amended = revised(command, changes, command.verb())
            amended.require_clear_signs()
        else:
            amended = revised(command, changes, command.verb()).as_stored()
        return characters.spelt_out(amended).amending(command)

    amendments = {version.number: command_of(ctx, version) for version in chain[1:]}
    amendments[ctx.entry] = last
    command = _original(ctx, chain[0])
    for number, amendment in amendments.items():
        assert isinstance(amendment, Amend)
        for side, changes in _changes_by_side(command, amendment).items():
            if side is None or command.actors == (side,):
                command = changed(command, changes, number)
            else:
                change = partial(changed, changes=changes, entry=number)
                ctx.amendments.setdefault(side or OPENER, []).append(change)
    return command


def _original(ctx: JudgingContext, entry: Entry) -> Command:
    """An entry's command, ready to be judged again."""
    command = ctx.secrecy.characters.spelt_out(command_of(ctx, entry))
    if isinstance(command, Rolling):
        command = replace(command, dice=())  # the entry's own dice are used again
    if isinstance(command, Enrolling):
        names_then = ctx.store.log.entry(entry.number).made
        ctx.made_as = dict(zip(names_then, entry.made, strict=True))
        if command.actor in names_then:
            command = replace(command, name=ctx.made_as[command.actor or ""])
    return command


def _changes_by_side(command: Command, amendment: Amend) -> dict[str | None, list[tuple[str, str]]]:
    """An option that the command inherits belongs to whoever opened the roll."""
    by_side: dict[str | None, list[tuple[str, str]]] = {}
    for key, text in amendment.changes:
        side = OPENER if fold(key) in command.inherits else amendment.who
        by_side.setdefault(side, []).append((key, text))
    return by_side


def obstacle(ctx: SeatContext, entry: int, verb: str) -> Refusal | None:
    """Why this seat cannot now undo or amend an entry."""
    try:
        permissions.require_verb(ctx.seat, Undo())
        if verb == Undo.verb():
            undoable(ctx.store.log, entry)
        else:
            amendable(ctx, entry)
    except Refusal as refusal:
        return refusal
    return None


FEATURE = Feature(handlers={Undo: undo, Amend: amend})
