"""A request that waits while its character changes."""

import pytest

from tests.support.helpers import BOOKS
from tests.support.seating import send, table_of


@pytest.fixture
def game():
    with table_of("force") as game:
        yield game


@pytest.mark.parametrize("book", BOOKS)
def test_a_request_follows_its_character_but_no_hidden_namesake(book):
    with table_of(book, "add Shade hidden=yes", "table approval=yes") as game:
        first = send(game, "own", "supply Kira Shots 5").result["request"]
        send(game, "own", "add Shade")
        game.run("rename Kira Kay", "rename Shade Wraith")
        whats = [each["what"] for each in send(game, "own", "requests").result["requests"]]
        assert [what.split()[-1] for what in whats] == ["Kay", "Shade"]
        game.run(f"approve {first}", "undo", f"undo {first}", "verify")
        assert len(game.run("requests")["requests"]) == 1


def test_a_request_that_no_longer_fits_points_to_declining(game):
    game.run("table approval=yes")
    number = send(game, "own", "supply Kira Shots 5").result["request"]
    game.run("retire Kira")
    assert f"decline {number}" in game.text("requests")
    assert f"approve {number}" not in game.text("requests")
