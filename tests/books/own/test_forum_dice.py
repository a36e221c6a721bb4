"""Under a group's own rules, members roll all their dice on the forum, and are told how many."""

import pytest

from rollbook.features.catching_up import pasting
from rollbook.referee.own_dice import FacesWanted
from rollbook.referee.submission import Submission
from tests.books.own.campaigns import campaign

RULES = """[stats]
Brawn = 2
[pools.HP]
full = 20
out = 0
[moves.attack]
roll = "d20"
against = "d20"
outcomes = [{ name = "Hit", when = "margin > 0", target_loses = { HP = "d8" } }, { name = "Miss" }]
[moves.shove]
roll = "d20"
against = "d20"
outcomes = [{ name = "Down", when = "margin > 0", target_loses = { HP = 1 } }, { name = "Up" }]
"""
GUILD = [
    "table forum-dice=yes",
    "add Kira Brawn=5",
    "add Tam",
    "add Guard",
    "invite starlit role=player plays=Kira link=no",
    "invite pewpew role=player plays=Tam link=no",
]


def paste(game, page):
    return [row.state for row in pasting.play(game.session(), 1, page).rows]


def send(game, line):
    session = game.session()
    session.send(Submission([session.parse(line)], own_dice=frozenset({"Kira", "Tam"})))


@pytest.mark.parametrize(("answer", "left"), [(3, 15), (19, 20)])
def test_an_attackers_damage_waits_with_the_blow(answer, left):
    with campaign(RULES, *GUILD) as game:
        game.runtime.dice = None
        page = f"Kira: attack Tam, rolled 12, 5\nTam: respond, rolled {answer}"
        assert paste(game, page) == ["entered", "entered"]
        assert game.sheet("Tam")["pools"]["HP"] == left


def test_an_amended_answer_keeps_the_damage():
    with campaign(RULES, *GUILD) as game:
        paste(game, "Kira: attack Tam, rolled 12, 5\nTam: respond, rolled 3")
        game.run("amend bonus=+1")
        assert game.sheet("Tam")["pools"]["HP"] == 15


@pytest.mark.parametrize("faces", ["12", "12, 9"])
def test_damage_that_is_missing_or_no_face_is_not_rolled_unasked(faces):
    with campaign(RULES, *GUILD) as game:
        page = f"Kira: attack Tam, rolled {faces}\nTam: respond, rolled 3"
        assert paste(game, page) == ["entered", "unsure"]


def test_a_move_with_no_later_dice_takes_no_spare_face():
    with campaign(RULES, *GUILD) as game:
        assert paste(game, "Kira: shove Tam, rolled 12, 5") == ["unsure"]


def test_a_die_that_only_some_outcomes_set_off_is_asked_about():
    with campaign(RULES, *GUILD) as game:
        paste(game, "Kira: attack Guard, rolled 2")
        with pytest.raises(FacesWanted, match="Kira"):
            send(game, "respond Guard")


def test_a_members_free_roll_is_asked_about():
    with campaign(RULES, *GUILD) as game, pytest.raises(FacesWanted, match="Kira"):
        send(game, "roll 2d6 as=Kira")


POOLS = RULES.replace(
    'roll = "d20"\nagainst = "d20"', 'roll = "(Brawn)d6"\nagainst = "(target.Brawn)d4"'
)


def test_a_taught_line_has_a_blank_for_each_die_that_the_sheet_rolls():
    with campaign(POOLS, *GUILD, "set Tam Brawn=3", "fight Kira vs Tam") as game:
        assert "rolled ?, ?, ?, ?, ?, ?[/quote]" in game.run("forum-reply")["bbcode"]
        assert paste(game, "Kira: attack Tam, rolled 6, 6, 6, 6, 6, 2") == ["entered"]
        assert "Tam: respond, rolled ?, ?, ?[/quote]" in game.run("forum-reply")["bbcode"]


SECOND_WIND = """[[events]]
name = "Second wind"
on = "change"
when = "HP == 12"
gains = { HP = "d4" }
"""


def test_a_row_is_unsure_if_only_rollbooks_highest_die_would_set_off_a_members():
    with campaign(RULES + SECOND_WIND, *GUILD, "attack Guard target=Tam dice=12") as game:
        (row,) = pasting.play(game.session(), 1, "Tam: respond, rolled 3").rows
        assert row.why == "It would have Rollbook roll a die for Tam."


def test_a_member_who_plays_both_sides_still_gives_the_damage_with_the_blow():
    both = [*GUILD[:4], "invite starlit role=player plays=Kira,Tam link=no"]
    with campaign(RULES, *both) as game:
        page = "Kira: attack Tam, rolled 12, 5\nTam: respond, rolled 3"
        assert paste(game, page) == ["entered", "entered"]
        assert game.sheet("Tam")["pools"]["HP"] == 15


def test_a_pasted_miss_needs_no_setting_to_have_its_damage_set_aside():
    rules = RULES.replace('against = "d20"', "against = 10")
    with campaign(rules, *GUILD[1:], "table player-dice=yes") as game:
        assert paste(game, "Kira: attack Tam, rolled 2, 7") == ["entered"]


def test_a_reply_names_each_die_that_a_line_takes():
    with campaign(RULES.replace('against = "d20"', 'against = "d12"'), *GUILD) as game:
        game.run("fight Kira vs Tam")
        assert "For Kira, roll 1d20, then 1d8." in game.text("forum-reply")
        paste(game, "Kira: attack Tam, rolled 15, 5")
        assert "For Tam, roll 1d12." in game.text("forum-reply")
