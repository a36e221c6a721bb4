"""Whether the dice are fair."""

import pytest

from rollbook.features.audit.luck import chi_squared_tail
from tests.support.helpers import Game, seeded


def test_luck_counts_each_rolled_die_once_and_entered_dice_apart(force):
    force.run(
        "add Kira", "check Kira 50 dc=5", "amend dc=6", "roll 400d20", "undo", "roll d20 dice=20"
    )
    luck = force.run("luck")
    assert (luck["rolled"], luck["by_hand"], sum(luck["dice"]["d20"]["faces"].values())) == (
        401,
        1,
        401,
    )
    assert luck["dice"]["d20"]["chance"] > 0.05
    assert "too few" in force.text("luck Kira")


@pytest.mark.parametrize("faces", [[1, 2, 3], [1, 20]])
def test_luck_sees_loaded_dice(faces):
    roll = seeded(0)
    with Game("force", dice=lambda sides: faces[roll(len(faces)) - 1]) as game:
        game.run("roll 100d20")
        assert "very unusual" in game.text("luck")


@pytest.mark.parametrize(
    ("value", "freedom"), [(3.841, 1), (11.070, 5), (18.307, 10), (30.144, 19)]
)
def test_the_five_percent_points_of_chi_squared(value, freedom):
    assert chi_squared_tail(value, freedom) == pytest.approx(0.05, abs=1e-4)
