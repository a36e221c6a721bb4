"""A fight at a glance."""

from rollbook.books.own.game import Game
from rollbook.books.own.play.guards import challenges_of
from rollbook.books.own.play.waiting import fights_of
from rollbook.books.own.records import Challenge, Fight, Sheet
from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.sheet_views import card
from rollbook.books.own.standings import sheet_of
from rollbook.books.own.turns import Bout
from rollbook.books.own.verbs.fights import StartFight
from rollbook.kit import Board, CommandContext, Place, listed


def boards(game: Game, ctx: CommandContext, sheets: list[Sheet]) -> list[Board]:
    return [_board(game, ctx, fight) for fight in fights_of(ctx, sheets)]


def _board(game: Game, ctx: CommandContext, fight: Fight) -> Board:
    bout = fight.bout
    sheets = {name: sheet_of(ctx, name) for name in bout.names}
    challenges = [each for sheet in sheets.values() for each in challenges_of(ctx, sheet)]
    awaited = _awaited(bout, [each for each in challenges if ctx.by_gm or not each.secret])

    def place(name: str) -> Place:
        sheet = sheets[name]
        is_awaited = name in awaited and sheet.is_up
        return Place(name, _note(bout, sheet), not is_awaited, card(sheet).gauges)

    return Board(
        fight.began,
        _title(game, ctx, bout),
        [list(map(place, side)) for side in bout.sides],
        [(f"Round {number}", entry) for number, entry in fight.rounds],
        StartFight(*bout.sides),
        out=_what_puts_out(game.rules.file),
        has_odds=not any(map(ctx.hides, bout.names)),
    )


def _awaited(bout: Bout, challenges: list[Challenge]) -> set[str]:
    to_move = {bout.acting} if bout.acting else set(bout.waiting)
    to_move -= {challenge.actor for challenge in challenges}
    return to_move.union(*(challenge.unanswered for challenge in challenges))


def _title(game: Game, ctx: CommandContext, bout: Bout) -> str:
    is_from_sheets = isinstance(game.rules.file.fight.rounds, str)
    if bout.last_round is None or (is_from_sheets and any(map(ctx.hides, bout.names))):
        return f"Round {bout.round}"
    return f"Round {bout.round} of {bout.last_round}"


def _note(bout: Bout, sheet: Sheet) -> str:
    if not bout.acting:
        return ""
    place = f"{bout.order.index(sheet.name) + 1} of {len(bout.order)} in the order"
    return f"has the turn, {place}" if sheet.name == bout.acting else place


def _what_puts_out(file: RulesFile) -> str:
    limits = [f"{pool.out} {name}" for name, pool in file.pools.items() if pool.out is not None]
    return f"A fighter is out at {listed(limits, 'or')}." if limits else ""


def under_way(ctx: CommandContext) -> dict[int, str]:
    lines = {fight.began: f"{fight}, round {fight.bout.round}" for fight in ctx.every(Fight)}
    for challenge in ctx.every(Challenge):
        if challenge.fight is None:
            targets = listed(challenge.targets)
            lines[challenge.opened] = f"{challenge.actor}'s {challenge.verb} on {targets}"
    return lines
