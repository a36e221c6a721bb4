"""Which verbs a character could use now, so that a page offers no other."""

from collections.abc import Callable

from rollbook.books.force import commands
from rollbook.books.force.fight import Fight
from rollbook.books.force.open_questions import Hit, OwedCheck, SideToChoose
from rollbook.books.force.play import guards
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Command, CommandContext


def allows(ctx: CommandContext, sheet: Sheet, verb: type[Command]) -> bool:
    """Whether there is any way to fill in the verb that the rules would accept."""
    return verb not in _CONDITIONS or _CONDITIONS[verb](ctx, sheet)


def can_be_forecast(ctx: CommandContext, fight: Fight) -> bool:
    """Odds and advice need everyone's tactics, and would tell of any sheet that is hidden."""
    fighters = guards.fighters(ctx, fight)
    if any(sheet.hidden and ctx.hides(sheet.name) for sheet in fighters):
        return False
    return all(sheet.tactics.complete for sheet in fighters)


def _is_free(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.state != "dead" and not guards.questions(ctx, sheet)


def _is_ready(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.is_up and _is_free(ctx, sheet)


def _is_ready_at_peace(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.fight is None and _is_ready(ctx, sheet)


def _can_rest(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.fight is None and _is_free(ctx, sheet)


def _can_heal(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.health_lost > 0 and sheet.peril is None and _can_rest(ctx, sheet)


def _can_amputate(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.peril is not None and sheet.peril.kind == "limb" and _is_free(ctx, sheet)


def _is_in_an_open_fight(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.fight is not None and not ctx.closed_scene(sheet.fight)


def _can_declare(ctx: CommandContext, sheet: Sheet) -> bool:
    if not (_is_in_an_open_fight(ctx, sheet) and _is_ready(ctx, sheet)):
        return False
    fight = guards.fight_of(ctx, sheet)
    made = fight.declarations.get(sheet.name)
    dice_are_known = made is not None and bool(made.dice)
    return not dice_are_known and not guards.open_hits(ctx, fight)


def _can_meditate(ctx: CommandContext, sheet: Sheet) -> bool:
    return _is_ready_at_peace(ctx, sheet) or _can_declare(ctx, sheet)


def _can_join(ctx: CommandContext, sheet: Sheet) -> bool:
    if not _is_ready_at_peace(ctx, sheet):
        return False
    return any(not ctx.closed_scene(fight.started) for fight in ctx.every(Fight))


def _can_leave(ctx: CommandContext, sheet: Sheet) -> bool:
    if sheet.fight is None or not _is_ready(ctx, sheet):
        return False
    fight = guards.fight_of(ctx, sheet)
    if guards.has_secret_hit(ctx, fight):
        return False
    return all(hit.target != sheet.name for _, hit in guards.open_hits(ctx, fight))


def _can_be_tempted(ctx: CommandContext, sheet: Sheet) -> bool:
    return sheet.question(OwedCheck) is not None or (ctx.by_gm and _is_ready(ctx, sheet))


def _can_be_advised(ctx: CommandContext, sheet: Sheet) -> bool:
    has_a_choice = sheet.question(Hit) is not None or _can_declare(ctx, sheet)
    if sheet.fight is None or not has_a_choice:
        return False
    return can_be_forecast(ctx, guards.fight_of(ctx, sheet))


_CONDITIONS: dict[type[Command], Callable[[CommandContext, Sheet], bool]] = {
    commands.Check: _is_ready,
    commands.PassPost: _can_rest,
    commands.Amputate: _can_amputate,
    commands.Heal: _can_heal,
    commands.Train: _is_ready_at_peace,
    commands.Power: lambda ctx, sheet: sheet.can_pay(0) and _is_ready(ctx, sheet),
    commands.Meditate: _can_meditate,
    commands.StartFight: _is_ready_at_peace,
    commands.Declare: _can_declare,
    commands.Deal: lambda ctx, sheet: sheet.question(Hit) is not None,
    commands.Join: _can_join,
    commands.Leave: _can_leave,
    commands.Advance: _is_in_an_open_fight,
    commands.Stop: lambda ctx, sheet: sheet.fight is not None,
    commands.Tempt: _can_be_tempted,
    commands.Choose: lambda ctx, sheet: sheet.question(SideToChoose) is not None,
    commands.Waive: lambda ctx, sheet: bool(sheet.questions),
    commands.Advise: _can_be_advised,
}
