"""A rename changes a name, and no other word that is spelt the same."""

import pytest

from tests.support.seating import table_of


@pytest.fixture
def game():
    with table_of("force") as game:
        yield game


def test_a_rename_leaves_an_offers_side_alone(game):
    game.run("rename Vorn light", "offer Tam to=Kira side=light", "rename light Vorn")
    assert game.sheet("Kira")["offers"] == [{"helper": "Tam", "to": "Kira", "side": "light"}]


def test_a_rename_leaves_a_tasks_difficulty_alone():
    with table_of("crusade", "rename Vorn easy", "task Door using=1 vs=easy") as game:
        assert game.run("rename easy Vorn", "tasks")["tasks"][0]["vs"] == "easy"
