"""Starting, entering, leaving and ending fights."""

from rollbook.books.force.commands import Advance, Join, Leave, StartFight, Stop
from rollbook.books.force.fight import MOST_FIGHTERS, Fight
from rollbook.books.force.play import guards, standing
from rollbook.books.force.play.declarations import enter_part
from rollbook.books.force.play.fight_progress import disband, play_rounds, take_out
from rollbook.books.force.play.hits import land
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Refusal


def new_fight(command: StartFight, entry: int) -> Fight:
    """The fight that the command asks for, which nobody has entered yet."""
    fight = Fight(entry, (list(command.side), list(command.enemies)), entry, command.deadly)
    _require_room(len(fight.fighters))
    for name in fight.fighters:
        if fight.fighters.count(name) > 1:
            raise Refusal("illegal", f"{name} is named twice.")
    return fight


def start(ctx: CommandContext, command: StartFight) -> None:
    fight = new_fight(command, ctx.entry)
    for name in fight.fighters:
        _enter(ctx, fight, name)
    ctx.put(fight)
    ctx.title = f"A fight begins: {fight}"
    if not fight.deadly:
        ctx.announce("It is not deadly, so winning it brings no temptation.", "aside")


def join(ctx: CommandContext, command: Join) -> None:
    fight = guards.fight_of(ctx, ctx.character(Sheet, command.ally))
    ctx.require_open_scene(fight.started)
    _require_room(len(fight.fighters) + 1)
    _enter(ctx, fight, command.name)
    fight.add(command.name, command.ally)
    ctx.title = f"{command.name} joins the fight: {fight}"


def _enter(ctx: CommandContext, fight: Fight, name: str) -> None:
    sheet = guards.ready(ctx, name)
    if sheet.fight is not None:
        raise Refusal("illegal", f"{name} is already in a fight.", Leave(name).hint("To quit it"))
    sheet.fight = fight.started


def _require_room(fighters: int) -> None:
    if fighters > MOST_FIGHTERS:
        raise Refusal("limit", f"A fight has at most {MOST_FIGHTERS} fighters, not {fighters}.")


def leave(ctx: CommandContext, command: Leave) -> None:
    sheet = guards.ready(ctx, command.name)
    fight = guards.fight_of(ctx, sheet)
    struck = any(hit.target == sheet.name for _, hit in guards.open_hits(ctx, fight))
    if struck or guards.has_secret_hit(ctx, fight):
        guards.require_round_over(ctx, fight)
    rolled = {name for name, declaration in fight.declarations.items() if declaration.dice}
    is_last_of_side = fight.side_of(sheet.name) == [sheet.name]
    side_has_rolled = bool(rolled - set(fight.enemies_of(sheet.name)))
    if is_last_of_side and side_has_rolled:
        # Or ending the fight and starting another would be a way to roll again.
        raise Refusal("illegal", f"That side's dice are known, so round {fight.round} comes first.")
    ctx.title = f"{sheet.name} leaves the fight"
    take_out(fight, sheet)


def advance(ctx: CommandContext, command: Advance) -> None:
    fight = guards.fight_of(ctx, ctx.character(Sheet, command.fighter))
    ctx.require_open_scene(fight.started)
    standing.require_no_dice(command)
    for order in command.parts:
        enter_part(ctx, fight, order)
    if not fight.rolled:
        play_rounds(ctx, fight, ctx.dice.roll, until_hit=bool(command.until))
        return
    ctx.title = f"The GM finishes round {fight.round}: {fight}"
    ctx.result["round"] = fight.round
    for sheet, hit in guards.open_hits(ctx, fight):
        guards.close(ctx, sheet, hit)
        land(ctx, sheet, hit, "stamina")


def stop(ctx: CommandContext, command: Stop) -> None:
    fight = guards.fight_of(ctx, ctx.character(Sheet, command.name))
    ctx.title = f"The GM stops the fight: {fight}"
    for sheet, hit in guards.open_hits(ctx, fight):
        sheet.questions.remove(hit)
    ctx.announce("There is no victor, and no open hit is dealt.")
    disband(ctx, fight)


def opponents(ctx: CommandContext, sheet: Sheet) -> list[str]:
    return [] if sheet.fight is None else guards.fight_of(ctx, sheet).enemies_of(sheet.name)
