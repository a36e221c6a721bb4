"""Uncontested rolls."""

from msgspec.structs import asdict

from rollbook.books.crusade import rules
from rollbook.books.crusade.commands import Check
from rollbook.books.crusade.efforts import effort_of, make_roll
from rollbook.books.crusade.mishaps import require_hampered, shake_off
from rollbook.core.table import Table
from rollbook.core.wording import counted


def check(table: Table, command: Check) -> None:
    effort = effort_of(table, command)
    sheet = effort.sheet
    if command.recover:
        require_hampered(sheet)
    table.title = f"{sheet.name} rolls {effort.goal}"
    table.plain_title = f"{sheet.name} rolls"
    die = table.dice.roll(20, "check", sheet.name)
    outcome = make_roll(table, effort, die, rules.synergy_bonus(effort.net))
    vp = rules.after_negative_synergy(outcome.vp, effort.net)
    if outcome.success:
        lost = f" ({outcome.vp} before negative synergy)" if vp < outcome.vp else ""
        table.announce(
            f"Success by {outcome.margin}: {counted(vp, 'Victory Point')}{lost}.", "good"
        )
        if command.recover:
            shake_off(table, sheet)
    else:
        table.announce(
            f"Failure by {-outcome.margin}." if outcome.margin < 0 else "Failure.", "bad"
        )
    table.result = asdict(outcome) | {"vp": vp} | effort.synergy()
