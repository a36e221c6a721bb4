"""What answers `odds`, by verb."""

from functools import partial

from rollbook.books.own.game import Game
from rollbook.books.own.odds.fights import odds_of_fight
from rollbook.books.own.odds.moves import odds_of_move
from rollbook.books.own.verbs.fights import StartFight
from rollbook.kit import Command, Handler


def odds_handlers(game: Game) -> dict[type[Command], Handler]:
    if not game.moves:
        return {}
    handlers: dict[type[Command], Handler] = {StartFight: partial(odds_of_fight, game)}
    return handlers | dict.fromkeys(game.moves.values(), partial(odds_of_move, game))
