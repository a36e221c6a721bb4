"""Deadlines, while a player is away."""

from datetime import UTC, datetime, timedelta

import pytest

from rollbook import Refusal, as_text
from rollbook.features.waits.deadline_sweep import campaigns_due, enforce_deadlines
from rollbook.referee.lobby import Lobby
from tests.support.seating import send, table_of

START = datetime(2040, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def game():
    with table_of("force") as game:
        game.runtime.clock = lambda: START
        yield game


def plays_after(game, **time):
    """Whether the referee plays anything, that long after the start."""
    game.runtime.clock = lambda: START + timedelta(**time)
    lobby = Lobby(game.database, game.runtime)
    before = game.log.length()
    for campaign in campaigns_due(lobby):
        enforce_deadlines(lobby, campaign)
    return game.log.length() > before


def test_a_paused_deadline_counts_from_their_return(game):
    game.run("table deadline=24h", "fight Kira vs Vorn", "declare Vorn")
    send(game, "own", "away 2040-01-05")
    assert not plays_after(game, days=4)
    assert "own is away until 2040-01-05" in as_text(send(game, "other", "status"))
    assert not plays_after(game, days=5, hours=11)
    assert "away" not in game.text("status")
    assert plays_after(game, days=5, hours=12)


def test_coming_back_early_starts_the_deadline_once(game):
    game.run("table deadline=24h", "fight Kira vs Vorn", "away 2040-02-01 player=own")
    assert not plays_after(game, days=3)
    send(game, "own", "away none")
    assert not plays_after(game, days=3, hours=23)
    send(game, "own", "away none")
    assert plays_after(game, days=4)


@pytest.mark.parametrize("deadline", ["3d", "none"])
def test_tactics_are_played_once_the_others_have_moved(game, deadline):
    game.run("table deadline=1h", f"table deadline={deadline}", "fight Kira vs Tam")
    send(game, "own", "away 2040-01-05 meanwhile=play")
    assert not plays_after(game, hours=2)
    send(game, "other", "declare Tam")
    assert plays_after(game, hours=2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("away 3/4", "not a date"),
        ("away 2039-12-31", "has passed"),
        ("away 9999-12-31", "more than a year"),
        ("away 2040-01-05 player=other", "Only the GM"),
    ],
)
def test_what_is_refused(game, line, cause):
    with pytest.raises(Refusal, match=cause):
        send(game, "own", line)
