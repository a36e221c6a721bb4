"""What answers `odds`, by verb."""

from functools import partial

from rollbook.books.own.game import Game
from rollbook.books.own.odds.moves import odds_of_move
from rollbook.kit import Command, Handler


def odds_handlers(game: Game) -> dict[type[Command], Handler]:
    return dict.fromkeys(game.moves.values(), partial(odds_of_move, game))
