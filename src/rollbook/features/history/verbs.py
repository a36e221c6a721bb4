"""The verb that lists the changes to a sheet."""

from rollbook.core.command import Command, Who
from rollbook.core.slots import option
from rollbook.core.value_kinds import ENTRY, Number


class History(Command, frozen=True):
    """List the changes to a sheet, each with what it was before."""

    examples = ("history Kira", "history Kira last=5 before=40")
    logged = False
    slow = True
    takes_retired = True
    name: Who
    last: int = option(Number(least=1, most=1_000), "how many entries", default=20)
    before: int | None = option(ENTRY, "list those before this entry")
