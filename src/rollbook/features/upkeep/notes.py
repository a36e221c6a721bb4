"""Notes on a sheet, each for everyone, for the character's player and the GMs, or for the GMs.

Each audience has its own record and its own labels, so no clash can tell of a private note.
"""

from rollbook.core.context import CommandContext
from rollbook.core.names import exactly, fitting, fold
from rollbook.core.records import (
    LONGEST_NOTES,
    PRIVATE_NOTES,
    Character,
    GmNotes,
    Notes,
    PlayerNotes,
    PrivateNotes,
)
from rollbook.core.refusal import Refusal
from rollbook.core.sheets import changed_rows, note_rows
from rollbook.features.upkeep.labels import make_place, remove
from rollbook.features.upkeep.verbs import SetNote

AnyNotes = Notes | PrivateNotes


def readable_notes(ctx: CommandContext, sheet: Character) -> dict[str, AnyNotes]:
    """The records of notes that the sender may read, by `private`, the most private first."""
    records: dict[str, AnyNotes] = {}
    for kind in reversed(PRIVATE_NOTES):
        if ctx.reads_notes(kind(sheet.name)):
            records[kind.privacy] = ctx.afresh().find(kind, sheet.id) or kind(sheet.name)
    records[Notes.privacy] = ctx.find(Notes, sheet.id) or Notes(sheet.name)
    return records


def note(ctx: CommandContext, command: SetNote) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name)
    records = readable_notes(ctx, sheet)
    if not records.keys() >= {command.private, command.among} - {None}:
        raise Refusal("forbidden", "Only the GM keeps notes that a character's player cannot read.")
    source = _holder(command, records)
    target = records[command.private] if command.private else source
    before = note_rows(target, "Note: ")
    was_open = isinstance(source, Notes) and exactly(command.was or command.item, source.notes)
    if command.text is None:
        remove(command, target.notes)
    else:
        if source is not target:
            _move(command, source, target)
            ctx.put(source)
        _write(command, command.text, target)
    ctx.put(target)
    _keep_private(ctx, [source, target])
    ctx.title = f"{sheet.name}'s notes change"
    ctx.result = ctx.book.data(sheet) | {"notes": target.notes}
    ctx.tell(*changed_rows(before, note_rows(target, "Note: ")))
    if was_open and source is not target and command.text is not None:
        ctx.say("This note was public. Its earlier text can still be read in the log and history.")
    if not ctx.blocks:
        ctx.say("Nothing changes: that is so already.", "aside")


def _holder(command: SetNote, records: dict[str, AnyNotes]) -> AnyNotes:
    """Where the note now is, or else where a new one goes. In doubt, it is the most private."""
    if command.among:
        return records[command.among]
    wanted = records[command.private or Notes.privacy]
    if command.new:
        return wanted
    label = command.was or command.item
    searched = [wanted, *records.values()] if command.private else list(records.values())
    holders = [record for record in searched if exactly(label, record.notes)]
    if command.text is None:  # a label that is to be removed may be shortened
        holders += [record for record in searched if fitting(label, record.notes)]
    return holders[0] if holders else wanted


def _move(command: SetNote, source: AnyNotes, target: AnyNotes) -> None:
    """Take a note to another audience, where it must not take the place of a different one."""
    label = exactly(command.was or command.item, source.notes)
    if label is None:
        return
    if clash := exactly(label, target.notes):
        raise Refusal(
            "illegal",
            f"{command.name} already has a note called {clash} for those readers. "
            "Give one of them another label first.",
        )
    target.notes[label] = source.notes.pop(label)


def _write(command: SetNote, text: str, record: AnyNotes) -> None:
    if fold(command.item) == "hidden":  # an import would take it for the sheet's own row
        raise Refusal("illegal", "Hidden says who may see a sheet. Choose another label.")
    notes = record.notes
    notes[make_place(command, notes)] = text
    if sum(len(label) + len(each) for label, each in notes.items()) > LONGEST_NOTES:
        raise Refusal("limit", f"A sheet's notes have at most {LONGEST_NOTES:,} characters.")


def _keep_private(ctx: CommandContext, touched: list[AnyNotes]) -> None:
    """An entry is as private as the most private notes that it has to do with."""
    for record in touched:
        if isinstance(record, GmNotes):
            ctx.secret_from_sender = True
        elif isinstance(record, PlayerNotes):
            ctx.secret = True
            ctx.private_to = record.name
