"""Moving a fight on, from round to round and to its end."""

from rollbook.books.force.fight import ROUNDS_KEPT, Fight
from rollbook.books.force.open_questions import OwedCheck
from rollbook.books.force.play import guards, standing
from rollbook.books.force.play.posts import end_post
from rollbook.books.force.play.rounds import Roller, all_declared, declarations_of, roll_round
from rollbook.books.force.play.unattended import Account
from rollbook.books.force.sheet import Sheet
from rollbook.kit import EVERYONE, CommandContext, Line, listed


def settle(ctx: CommandContext, fight: Fight) -> None:
    """Move a fight on as far as it can go without anyone's word."""
    if fight.rolled:
        standing.end_for_wounds(ctx, fight)
        _end_round(ctx, fight)
        if _needs_nobody(ctx, fight):
            ctx.announce("The standing orders go on.")
            ctx.brief += [block for block in ctx.blocks if isinstance(block, Line)]
            play_rounds(ctx, fight, ctx.dice.referee_rolls)
    elif _goes_on(ctx, fight):
        standing.review(ctx, fight)
        if all_declared(ctx, fight):
            ctx.announce(f"That closes round {fight.round}.")
            play_rounds(ctx, fight, ctx.dice.referee_rolls)


def _needs_nobody(ctx: CommandContext, fight: Fight) -> bool:
    return not fight.rolled and all_declared(ctx, fight)


def play_rounds(
    ctx: CommandContext, fight: Fight, roll: Roller, *, until_hit: bool = False
) -> None:
    """Play this round, and those after it that need nobody. Only the last is told in full."""
    account = Account(ctx, fight)
    ctx.only_news = True
    for count in range(1, standing.MOST_ROUNDS + 1):
        declarations = declarations_of(ctx, fight)
        account.begin_round(declarations)
        exchanges = roll_round(ctx, fight, declarations, roll)
        account.note_strikes(exchanges)
        hit = any(each.hit for each in exchanges)
        is_the_last = count == standing.MOST_ROUNDS
        if hit:
            fight.end_orders_until_a_hit()
        if is_the_last:
            fight.end_every_order()
        standing.end_for_forum_dice(ctx, fight, declarations.values())
        _end_round(ctx, fight)
        someone_left = fight.fighters != list(declarations)
        if hit or is_the_last or someone_left or standing.has_lost_health(ctx, fight):
            until_hit = False
        if not (until_hit or _needs_nobody(ctx, fight)):
            break
        account.shorten_round()
        roll = _for_round(ctx, fight.round)
    account.close()


def _for_round(ctx: CommandContext, number: int) -> Roller:
    """A roller whose dice name their round, which keeps each in it if the entry is amended."""
    return lambda sides, use, who: ctx.dice.referee_rolls(sides, f"{use} in round {number}", who)


def _end_round(ctx: CommandContext, fight: Fight) -> None:
    """End the fighters' posts and open the next round, unless a hit has yet to be dealt."""
    if guards.open_hits(ctx, fight):
        return
    for name in fight.posting:
        end_post(ctx, ctx.character(Sheet, name), meditated=name in fight.meditated)
    fight.posting = []
    fight.meditated = []
    fight.earlier = [*fight.earlier, fight.since][-ROUNDS_KEPT:]
    fight.round += 1
    fight.since = ctx.entry
    if _goes_on(ctx, fight):
        standing.review(ctx, fight)


def _goes_on(ctx: CommandContext, fight: Fight) -> bool:
    """Take the fallen out, and end the fight if that empties a side."""
    for sheet in guards.fighters(ctx, fight):
        if sheet.state != "up":
            ctx.announce(f"{sheet.name} is {sheet.state}, and out of the fight.", "bad")
            take_out(fight, sheet)
    if all(fight.sides):
        return True
    victors = guards.fighters(ctx, fight)
    won = f"won by {listed(fight.fighters)}" if victors else "and nobody is left standing"
    news = Line(f"The fight is over, {won}.", "good", EVERYONE)
    ctx.tell(news)
    if ctx.brief:
        ctx.brief.append(news)
    ctx.result["victors"] = fight.fighters
    for place, sheet in enumerate(victors):
        if fight.deadly and (sheet.points.total or sheet.taint):
            sheet.questions.append(OwedCheck(ctx.entry, place))
    disband(ctx, fight)
    return False


def disband(ctx: CommandContext, fight: Fight) -> None:
    for sheet in guards.fighters(ctx, fight):
        take_out(fight, sheet)
    ctx.drop(fight)


def take_out(fight: Fight, sheet: Sheet) -> None:
    fight.remove(sheet.name)
    sheet.fight = None
    sheet.bonus = 0
