"""What making and changing a sheet looks like in any book."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import asdict

from rollbook.core.context import CommandContext
from rollbook.core.hints import Hint
from rollbook.core.names import quote, tidy
from rollbook.core.records import PRIVATE_NOTES, Character, Data, Notes, PrivateNotes
from rollbook.core.refusal import Refusal
from rollbook.core.report import Block, Fact, Heading

_SUPPLIES = "Supplies"
_CONDITIONS = "Conditions"
UPKEEP_LABELS = (_SUPPLIES, _CONDITIONS)


@contextmanager
def enrolling(ctx: CommandContext, sheet: Character) -> Iterator[None]:
    """Add a character, and show the sheet once the caller has filled it in."""
    if other := ctx.namesake(type(sheet), sheet.name):
        words = f"{quote(other.name)} KEY=VALUE"
        hint = Hint("set", words, "To change the sheet", given=(("name", other.name),))
        raise Refusal("illegal", f"{other.name} is already in the campaign.", hint)
    ctx.put(sheet)
    ctx.title = f"{sheet.name} joins the campaign"
    yield
    ctx.tell(*ctx.book.rows(ctx, sheet))
    ctx.result = ctx.book.data(sheet)


@contextmanager
def editing(ctx: CommandContext, sheet: Character, title: str = "") -> Iterator[None]:
    """Show each row that the caller changes beside what it was, so that no edit goes unseen."""
    before = ctx.book.rows(ctx, sheet)
    yield
    ctx.title = title or f"{sheet.name}'s sheet changes"
    ctx.result = ctx.book.data(sheet)
    rows = changed_rows(before, ctx.book.rows(ctx, sheet))
    ctx.tell(*rows)
    if not rows:
        ctx.say("Nothing changes: that is so already, or is as far as it goes.", "aside")


def changed_rows(before: Sequence[Fact], after: Sequence[Fact]) -> list[Fact]:
    """Return a row for each one that differs, with its new text and its old."""
    old = {fact.label: fact.text for fact in before}
    new = {fact.label: fact.text for fact in after}
    return [
        Fact(label, _change(old.get(label, ""), new.get(label, "")))
        for label in new | old
        if new.get(label) != old.get(label)
    ]


def _change(old: str, new: str) -> str:
    """Write a row's new text beside its old. A list of traits keeps only those that differ."""
    before = old.split(", ")
    after = new.split(", ")
    lists_traits = all(item[-1:].isdigit() for item in (*before, *after))
    if lists_traits and set(before) != set(after):
        old = ", ".join(item for item in before if item not in after)
        new = ", ".join(item for item in after if item not in before)
    return f"{new or 'none'} (was {old or 'none'})"


def under(heading: str, name: str, rows: Sequence[Fact]) -> list[Block]:
    """Return a character's rows under a heading, marked as theirs in case they are hidden."""
    return [Heading(heading, name), *(Fact(row.label, row.text, name) for row in rows)]


def rated(traits: Mapping[str, object]) -> str:
    """Write names with their values, such as "Grit 2, Guile 1"."""
    return ", ".join(f"{name} {value}" for name, value in traits.items())


def upkeep_rows(sheet: Character) -> dict[str, str]:
    """Return the texts of a sheet's supplies and conditions, by label."""
    return {_SUPPLIES: rated(sheet.supplies), _CONDITIONS: rated(sheet.conditions)}


def upkeep_data(sheet: Character) -> Data:
    """Return a sheet's supplies and conditions as the JSON has them."""
    supplies = sheet.supplies.items()
    conditions = sheet.conditions.items()
    return {
        "supplies": {label: each.amount for label, each in supplies},
        "supplies_max": {label: each.most for label, each in supplies if each.most is not None},
        "conditions": {label: each.modifier for label, each in conditions},
        "conditions_on": {label: list(each.on) for label, each in conditions if each.on},
    }


def field_label(field: str) -> str:
    """Return the label of a sheet's field: "Hit points" for `hit_points`."""
    return field.replace("_", " ").capitalize()


def plain_facts(sheet: Character) -> list[Fact]:
    """Return a row for the traits, and one for each other field that holds something."""
    rows = asdict(sheet) | {"traits": rated(sheet.traits)}
    return [
        Fact(field_label(name), _shown(value))
        for name, value in rows.items()
        if value and name not in ("name", "retired", "supplies", "conditions")
    ]


def _shown(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    return "yes" if value is True else str(value)


def note_rows(record: Notes | PrivateNotes, prefix: str = "") -> list[Fact]:
    """Return a row for each note in a record. A private one says so."""
    mark = f" ({record.mark})" if isinstance(record, PrivateNotes) else ""
    return [Fact(prefix + label + mark, tidy(text)) for label, text in record.notes.items()]


def rows_and_notes(ctx: CommandContext, sheet: Character) -> list[Fact]:
    """Return a sheet's rows, and the notes that everyone may read."""
    return [*ctx.book.rows(ctx, sheet), *note_rows(_open_notes(ctx, sheet), "Note: ")]


def show_sheet(ctx: CommandContext, sheet: Character, *more: Fact) -> None:
    """Report a whole sheet. The rows in `more` go after the book's, and before the notes."""
    records: list[Notes | PrivateNotes] = [_open_notes(ctx, sheet), *_private_notes(ctx, sheet)]
    notes = {label: text for record in records for label, text in record.notes.items()}
    ctx.title = sheet.name
    ctx.result = ctx.book.data(sheet) | {"notes": notes, "retired": sheet.retired}
    if len(records) > 1:
        ctx.result["notes_by_privacy"] = {record.privacy: record.notes for record in records}
    ctx.tell(*ctx.book.rows(ctx, sheet), *more)
    if sheet.retired:
        ctx.tell(Fact("Retired", "yes"))
    for record in records:
        ctx.tell(*note_rows(record))


def _open_notes(ctx: CommandContext, sheet: Character) -> Notes:
    return ctx.find(Notes, sheet.id) or Notes(sheet.name)


def _private_notes(ctx: CommandContext, sheet: Character) -> list[PrivateNotes]:
    """Return those of a character's private records that the sender may read, if not empty."""
    found = (ctx.find(kind, sheet.id) for kind in PRIVATE_NOTES)
    return [record for record in found if record and record.notes and ctx.reads_notes(record)]
