"""What any command may set off, so that play never waits for someone who cannot answer."""

from rollbook.books.own.game import Game
from rollbook.books.own.play import challenges, fights
from rollbook.books.own.records import Challenge, Fight, Sheet
from rollbook.kit import CommandContext


def follow_up(game: Game, ctx: CommandContext) -> None:
    for sheet in ctx.in_hand(Sheet):
        if (sheet.fight or sheet.challenges) and _stands_otherwise(ctx, sheet):
            for number in sheet.challenges:
                ctx.find(Challenge, str(number))
            if sheet.fight:
                ctx.find(Fight, str(sheet.fight))
    for fight in ctx.in_hand(Fight):
        fights.settle(game, ctx, fight)
    for challenge in ctx.in_hand(Challenge):
        challenges.lapse_if_spoilt(game, ctx, challenge)


def _stands_otherwise(ctx: CommandContext, sheet: Sheet) -> bool:
    """A change to supplies, say, moves nothing on, and so its undo need not wait for the fight."""
    before = ctx.as_stored(sheet)
    return before is None or before.standing != sheet.standing
