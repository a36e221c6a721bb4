"""A job has only the rights that its seat still has when its turn comes."""

import pytest

from rollbook import Refusal
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session
from tests.support.helpers import Game


def job_after(line):
    game = Game("force")
    game.run("add Kira str=2", "add Vorn str=2", "invite Ana role=player plays=Kira")
    job = game.sit(Seat(1, "Ana", "player", ("Kira",))).job(Session.own_characters)
    game.run(line)
    return job.run(game.database, game.runtime)


@pytest.mark.parametrize("line", ["revoke Ana", "seat Ana role=spectator", "seat Ana plays=Vorn"])
def test_a_job_is_refused_once_its_seat_has_lost_a_right(line):
    with pytest.raises(Refusal, match="changed your seat"):
        job_after(line)


def test_a_job_goes_on_if_its_seat_has_only_gained():
    assert job_after("seat Ana plays=Kira,Vorn") == ["Kira"]
