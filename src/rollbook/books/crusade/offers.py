"""Which verbs a character could use now, so that a page offers no other."""

from rollbook.books.crusade.commands import Mishap, Recover, Resist, Stop, Waive
from rollbook.books.crusade.contests import is_challenged
from rollbook.books.crusade.records import Sheet
from rollbook.kit import Command, CommandContext, Prefill


def allows(ctx: CommandContext, sheet: Sheet, verb: type[Command]) -> bool:
    """Whether there is any way to fill in the verb that the rules would accept."""
    if verb is Resist:
        return is_challenged(ctx, sheet)
    if verb is Stop:
        return bool(sheet.contests)
    if verb in (Mishap, Waive):
        return sheet.mishap is not None
    if verb is Recover:
        return sheet.hampered
    return True


def checking(ctx: CommandContext, sheet: Sheet) -> Prefill:
    """The form for a check, which offers recovery only to someone who is hampered."""
    return Prefill() if sheet.hampered else Prefill(only={"recover": []})
