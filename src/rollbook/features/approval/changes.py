"""What a request would change on the sheets."""

from msgspec import Struct

from rollbook.core.command import Command
from rollbook.core.context import CommandContext
from rollbook.core.differences import narrowed
from rollbook.core.names import fold
from rollbook.core.records import Character
from rollbook.core.report import Fact
from rollbook.core.sheets import rows_and_notes
from rollbook.referee.context import SeatContext
from rollbook.referee.judging import JudgingContext, judge
from rollbook.referee.name_clashes import make_way
from rollbook.referee.seat import Seat


class AskedChange(Struct, frozen=True):
    """A row of a sheet, before and after."""

    character: str
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        if not self.before:
            return self.after
        return f"{self.after or 'none'} (was {self.before})"

    def narrowed(self) -> "AskedChange":
        """The change as a summary shows it. A row that is one text is shown whole."""
        return self


class AskedListChange(AskedChange, frozen=True):
    """A row that lists separate values, such as traits."""

    def narrowed(self) -> AskedChange:
        """The change without the values that stay as they are."""
        rest = narrowed(self.label, self.before, self.after)
        return AskedChange(self.character, self.label, rest.before or "", rest.after or "")


def asked_changes(ctx: SeatContext, seat: Seat, command: Command) -> list[AskedChange]:
    """Every row of a sheet that the command would change. It is judged, and thrown away."""
    after = JudgingContext(ctx.viewpoint.of(seat))
    after.preview = True
    after.plays = seat.acts_for
    make_way(after, command, after.secrecy)
    before = after.afresh()
    judge(after, command)

    renamed = after.renaming.names if after.renaming else {}
    old_names = {new: old for old, new in renamed.items()}
    changes = []
    for sheet in after.in_hand(ctx.book.sheet):
        name = old_names.get(sheet.name, sheet.name)
        old = _rows(before, before.find(type(sheet), fold(name)))
        new = _rows(after, sheet)
        for label in new | old:
            if old.get(label) != new.get(label):
                kind = AskedListChange if ctx.book.is_list_row(label) else AskedChange
                changes.append(kind(name, label, old.get(label, ""), new.get(label, "")))
    return changes


def _rows(ctx: CommandContext, sheet: Character | None) -> dict[str, str]:
    if sheet is None:
        return {}
    return {"Name": sheet.name} | {row.label: row.text for row in rows_and_notes(ctx, sheet)}


def as_facts(changes: list[AskedChange]) -> list[Fact]:
    """A row for each change, which says whose it is if there are several characters."""
    characters = {change.character for change in changes}
    if len(characters) > 1:
        return [Fact(f"{change.character}: {change.label}", str(change)) for change in changes]
    return [Fact(change.label, str(change)) for change in changes]
