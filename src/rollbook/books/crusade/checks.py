"""Uncontested rolls."""

from msgspec.structs import asdict

from rollbook.books.crusade import rules
from rollbook.books.crusade.commands import Check
from rollbook.books.crusade.efforts import effort_of, make_roll
from rollbook.books.crusade.mishaps import require_hampered, shake_off
from rollbook.kit import CommandContext, counted, end_attempt


def check(ctx: CommandContext, command: Check) -> None:
    effort = effort_of(ctx, command)
    sheet = effort.sheet
    if command.recover:
        require_hampered(sheet)
    aim = f" for {effort.task.title}" if effort.task else ""
    ctx.title = f"{sheet.name} rolls {effort.goal}{aim}"
    ctx.plain_title = f"{sheet.name} rolls{aim}"
    die = ctx.dice.roll(20, "check", sheet.name)
    outcome = make_roll(ctx, effort, die, rules.synergy_bonus(effort.net))
    vp = rules.after_negative_synergy(outcome.vp, effort.net)
    if outcome.success:
        tells_of_loss = vp < outcome.vp and not sheet.hidden
        lost = f" ({outcome.vp} before negative synergy)" if tells_of_loss else ""
        ctx.announce(f"Success by {outcome.margin}: {counted(vp, 'Victory Point')}{lost}.", "good")
        if command.recover:
            shake_off(ctx, sheet)
    else:
        ctx.announce(f"Failure by {-outcome.margin}." if outcome.margin < 0 else "Failure.", "bad")
    ctx.result = asdict(outcome) | {"vp": vp} | effort.synergy_data()
    if task := effort.task:
        end_attempt(ctx, task, sheet, effort.goal, task.score(vp) if outcome.success else "open")
