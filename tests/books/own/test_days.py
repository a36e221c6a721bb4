"""Rules may limit a character's moves in one real day."""

from datetime import UTC, datetime

import pytest

from rollbook.books.own.rules.loading import mistakes_in
from tests.books.own.campaigns import campaign
from tests.books.own.house_systems import SYSTEMS

MISS = "attack Ana target=Drone dice=1,1"


def set_clock(game, day, hour):
    game.runtime.clock = lambda: datetime(2040, 3, day, hour, tzinfo=UTC)


def playing(system, before=""):
    text = SYSTEMS[system].read_text("utf-8")
    game = campaign(text[text.index("title =") :].replace("daily_", f"{before}daily_"))
    set_clock(game, 1, 12)
    game.run("add Ana", "add Drone")
    return game


def test_the_moves_come_back_when_the_next_day_starts():
    game = playing("daily-raid", "day_starts = 5\n")
    game.run(MISS, MISS)
    assert "2 moves today" in str(game.refusal(MISS))
    set_clock(game, 2, 4)
    assert "05:00 UTC" in str(game.refusal(MISS))
    set_clock(game, 2, 5)
    game.run(MISS, MISS)
    game.refusal(MISS)


def test_all_of_a_characters_moves_share_the_limit():
    game = playing("mishap-tables")
    game.run("fortune Ana dice=2", "sneak Drone")
    assert "1 move today" in str(game.refusal("sneak Ana"))


@pytest.mark.parametrize("line", ["undo", "refill Ana"])
def test_the_gm_can_give_a_move_back(line):
    game = playing("mishap-tables")
    game.run("sneak Ana", line, "sneak Ana free=yes", "sneak Ana", "sneak Ana free=yes")
    game.refusal("sneak Ana")


def test_an_amended_move_counts_on_the_day_when_it_was_made():
    game = playing("mishap-tables")
    game.run("sneak Ana")
    set_clock(game, 2, 12)
    game.run("amend bonus=+1", "sneak Ana")
    game.refusal("sneak Ana")


def test_a_fight_offers_no_move_that_the_day_has_no_room_for():
    game = playing("daily-raid")
    game.run("fight Ana vs Drone", MISS, MISS)

    def offered():
        session = game.session()
        ctx = session.context()
        moves = session.book.awaited(ctx, ctx.sheets(["Ana"]))
        return [button.label for move in moves if move.who == "Ana" for button in move.buttons]

    assert offered() == ["Pass"]
    set_clock(game, 2, 12)
    assert offered() == ["Attack: Drone", "Pass"]


@pytest.mark.parametrize(("key", "value"), [("daily_moves", 0), ("day_starts", 24)])
def test_a_day_that_makes_no_sense_is_refused(key, value):
    assert [each.path for each in mistakes_in({"title": "T", key: value})] == [key]
