"""An answer that is kept is shared only by seats that would be given the same one."""

from rollbook.features.odds.advice import outlook_jobs
from rollbook.features.sheets.view import SheetView
from rollbook.referee.seat import OWNER, Seat
from tests.support.helpers import Game


def first_round(game, seat):
    session = game.sit(seat)
    [board] = SheetView(session).boards(1)
    [job] = outlook_jobs(session, board, 1)
    return job


def test_a_round_with_a_hidden_fighter_who_has_left_is_not_shared_with_a_player():
    game = Game("force")
    game.run(*[f"add {name} str=2 attack=str defense=str" for name in ("Kira", "Vorn", "Nyx")])
    game.run("set Nyx hidden=yes", "fight Kira vs Vorn,Nyx", "leave Nyx")
    gms = first_round(game, OWNER)
    players = first_round(game, Seat(1, "Ana", "player", ("Kira",)))
    assert gms.run(game.database, game.runtime) is not None
    assert players.run(game.database, game.runtime) is None
    assert gms.key != players.key
