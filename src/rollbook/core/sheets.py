"""What making and changing a sheet looks like in any book."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import asdict

from rollbook.core.context import CommandContext
from rollbook.core.hints import Hint
from rollbook.core.names import quote, tidy
from rollbook.core.records import Character, Data, Notes
from rollbook.core.refusal import Refusal
from rollbook.core.report import Block, Fact, Heading


@contextmanager
def enrolling(ctx: CommandContext, sheet: Character) -> Iterator[None]:
    """Add a character, and show the sheet once the caller has filled it in."""
    if other := ctx.namesake(type(sheet), sheet.name):
        raise Refusal(
            "illegal",
            f"{other.name} is already in the campaign.",
            Hint(
                "set",
                f"{quote(other.name)} KEY=VALUE",
                "To change the sheet",
                (("name", other.name),),
            ),
        )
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
    ctx.title, ctx.result = title or f"{sheet.name}'s sheet changes", ctx.book.data(sheet)
    rows = changed_rows(before, ctx.book.rows(ctx, sheet))
    ctx.tell(*rows)
    if not rows:
        ctx.say("Nothing changes: that is so already, or is as far as it goes.", "aside")


def changed_rows(before: Sequence[Fact], after: Sequence[Fact]) -> list[Fact]:
    old, new = ({fact.label: fact.text for fact in facts} for facts in (before, after))
    return [
        Fact(label, _change(old.get(label, ""), new.get(label, "")))
        for label in new | old
        if new.get(label) != old.get(label)
    ]


def _change(old: str, new: str) -> str:
    """Of a list of traits, only those that differ."""
    before, after = old.split(", "), new.split(", ")
    if all(item[-1:].isdigit() for item in (*before, *after)) and set(before) != set(after):
        old = ", ".join(item for item in before if item not in after)
        new = ", ".join(item for item in after if item not in before)
    return f"{new or 'none'} (was {old or 'none'})"


def under(heading: str, name: str, rows: Sequence[Fact]) -> list[Block]:
    """One character's rows, in a report that may also hold a hidden character's."""
    return [Heading(heading, name), *(Fact(row.label, row.text, name) for row in rows)]


def rated(traits: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in traits.items())


def upkeep_rows(sheet: Character) -> dict[str, str]:
    return {"Supplies": rated(sheet.supplies), "Conditions": rated(sheet.conditions)}


def upkeep_data(sheet: Character) -> Data:
    supplies, conditions = sheet.supplies.items(), sheet.conditions.items()
    return {
        "supplies": {label: each.amount for label, each in supplies},
        "supplies_max": {label: each.most for label, each in supplies if each.most is not None},
        "conditions": {label: each.modifier for label, each in conditions},
        "conditions_on": {label: list(each.on) for label, each in conditions if each.on},
    }


def plain_facts(sheet: Character) -> list[Fact]:
    """A row for the traits, and one for each other field that holds something."""
    rows = asdict(sheet) | {"traits": rated(sheet.traits)}
    return [
        Fact(name.replace("_", " ").capitalize(), _shown(value))
        for name, value in rows.items()
        if value and name not in ("name", "retired", "supplies", "conditions")
    ]


def _shown(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    return "yes" if value is True else str(value)


def notes_of(ctx: CommandContext, sheet: Character, prefix: str = "") -> list[Fact]:
    return [Fact(prefix + label, tidy(text)) for label, text in _notes(ctx, sheet).items()]


def rows_and_notes(ctx: CommandContext, sheet: Character) -> list[Fact]:
    return [*ctx.book.rows(ctx, sheet), *notes_of(ctx, sheet, "Note: ")]


def show_sheet(ctx: CommandContext, sheet: Character, *more: Fact) -> None:
    ctx.title, ctx.result = sheet.name, ctx.book.data(sheet) | {"notes": _notes(ctx, sheet)}
    ctx.result["retired"] = sheet.retired
    more += (Fact("Retired", "yes"),) * sheet.retired
    ctx.tell(*ctx.book.rows(ctx, sheet), *more, *notes_of(ctx, sheet))


def _notes(ctx: CommandContext, sheet: Character) -> dict[str, str]:
    return (ctx.find(Notes, sheet.id) or Notes(sheet.name)).notes
