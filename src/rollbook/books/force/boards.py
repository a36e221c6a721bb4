"""A fight at a glance."""

from rollbook.books.force.commands import Advance, Declare, Meditate, StartFight
from rollbook.books.force.fight import Fight
from rollbook.books.force.play.rounds import undeclared
from rollbook.books.force.play.waiting import fights_of
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Board, CommandContext, Place


def boards(ctx: CommandContext, sheets: list[Sheet]) -> list[Board]:
    return [_board(ctx, fight) for fight in fights_of(ctx, sheets).values()]


def _board(ctx: CommandContext, fight: Fight) -> Board:
    awaited = {sheet.name for sheet in undeclared(ctx, fight) if not fight.rolled}

    def place(name: str) -> Place:
        target = fight.targets.get(name)
        return Place(name, f"against {target}" if target else "", name not in awaited)

    # An entry that played several rounds stands for the one that it left open.
    rounds = enumerate([*fight.earlier, fight.since], fight.round - len(fight.earlier))
    opened = {entry: number for number, entry in rounds}
    return Board(
        fight.started,
        f"Round {fight.round}",
        [list(map(place, side)) for side in fight.sides],
        [(f"Round {number}", entry) for entry, number in opened.items()],
        StartFight(tuple(fight.sides[0]), tuple(fight.sides[1])),
        None if fight.rolled else Advance(fight.fighters[0]),
        (Declare, Meditate),
        "Type the attack's face and then the defense's, as in 14, 7. A roll that is given up has "
        "none, and a meditation has one.",
    )
