"""A roll that the GM typed is not entered again when its line is pasted."""

import pytest

from rollbook.features.catching_up import pasting
from tests.books.own.campaigns import campaign
from tests.books.own.test_forum_dice import GUILD, RULES
from tests.support.forum_pages import Guild

TYPED = "check Kira str dc=5 dice=8"
LINE = "Kira: check str vs 5, rolled 8"
OTHER = "Kira: check Ataru vs 9, rolled 3"


def test_though_an_earlier_line_of_the_page_is_new():
    with Guild("force", TYPED) as guild:
        page = f"{OTHER}\nShe goes on.\n{LINE}"
        assert [row.state for row in guild.preview(page).rows] == ["ready", "unsure"]
        assert guild.states(page) == ["entered", "unsure"]


def test_though_the_character_was_renamed():
    with Guild("force", TYPED, "rename Kira Kyra") as guild:
        assert guild.states(LINE) == ["unsure"]


def test_though_it_was_added_to_another_page():
    with Guild() as guild:
        guild.paste("The door is shut.", added=[guild.session().parse(TYPED)])
        assert guild.states(LINE) == ["unsure"]


@pytest.mark.parametrize("line", ["Kira: shove Tam, rolled 12", "Tam: respond, rolled 3"])
def test_though_both_sides_were_typed_as_one(line):
    with campaign(RULES, *GUILD, "shove Kira target=Tam dice=12,3") as game:
        (row,) = pasting.play(game.session(), 1, line).rows
        assert "may have been typed" in row.why


def test_the_same_face_in_another_pasted_line_is_new():
    with Guild() as guild:
        guild.paste(LINE)
        guild.run("amend dc=6")
        assert guild.states("She goes on.\nKira: check Ataru vs 9, rolled 8") == ["entered"]
