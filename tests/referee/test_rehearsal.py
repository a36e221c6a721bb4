"""A post of several commands is refused for a mistake, and not for how its dice might fall."""

import pytest

from rollbook import Refusal
from rollbook.referee.submission import Submission
from rollbook.referee.trial_dice import trial_dice
from tests.support.helpers import Game


def post(game, *lines):
    session = game.session()
    return session.send(Submission([session.parse(line) for line in lines]))


def test_a_post_that_needs_a_low_face_is_played_when_that_face_comes():
    with Game("crusade", dice=lambda sides: 1) as game:
        game.run("add Sofia")
        sent = post(game, "check Sofia 1", "mishap Sofia hamper")
        assert (sent.last, sent.refused) == (3, "")


def test_the_roll_stands_when_that_face_does_not_come():
    with Game("crusade", dice=lambda sides: 20) as game:
        game.run("add Sofia")
        sent = post(game, "check Sofia 1", "mishap Sofia hamper")
        assert sent.last == 2
        assert "no Mishap" in sent.refused


def test_a_mistake_is_found_before_any_die_is_rolled():
    with Game("crusade", dice=lambda sides: pytest.fail("a die was rolled")) as game:
        game.run("add Sofia dex=1")
        with pytest.raises(Refusal, match='no trait "dax"'):
            post(game, "check Sofia dex", "check Sofia dax")


def test_trials_show_every_face_of_a_d20_and_none_for_ever():
    assert {dice(20) for dice in trial_dice()} == set(range(1, 21))
    for dice in trial_dice():
        assert len({dice(6) for _ in range(200)}) == 6
