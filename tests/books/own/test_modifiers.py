"""A bonus or a condition helps when it is positive, or the report says why it may not."""

from fractions import Fraction
from importlib.resources import files

import pytest

from rollbook import Refusal
from tests.books.own.campaigns import campaign
from tests.books.own.playing import rules_of

UNDER = """[stats]
Skill = 55
[conditions]
Dazed = { modifier = -20 }
Aiming = { modifier = 10, lasts = "until used" }
[moves.shoot]
roll = "d100"
against = "Skill + modifier"
outcomes = [{ name = "Hit", when = "roll <= against" }, { name = "Miss" }]
[moves.aim]
outcomes = [{ name = "Steady", sets = { Aiming = 1 } }]
"""
POOL = """[conditions]
Dazed = { modifier = -1 }
[moves.act]
roll = "3d10"
values = { net = "count(roll >= 6)" }
outcomes = [{ name = "Done", when = "net > 0", says = "{net} {hits}." }, { name = "Failed" }]
"""


def chance(game, line, outcome):
    return Fraction(game.run(f"odds {line}")["outcomes"][outcome])


def test_a_named_modifier_counts_there_and_nowhere_else():
    with campaign(UNDER, "add Ana", "adjust Ana Dazed=+2") as game:
        assert chance(game, "shoot Ana bonus=+5", "Hit") == Fraction(40, 100)
        result = game.run("shoot Ana bonus=+5 dice=40")
        assert (result["outcome"], result["roll"], result["against"]) == ("Hit", 40, 40)
        assert "Ana's modifier: -15 (bonus +5, Dazed -20)." in game.text("show")


def test_it_is_kept_at_a_task_and_takes_a_condition_on_its_stat():
    lines = ["add Ana", "condition Ana Keen +5 on=Skill", "task Lock success=Hit against=30"]
    with campaign(UNDER, *lines) as game:
        assert chance(game, "shoot Ana", "Hit") == Fraction(60, 100)
        assert chance(game, "shoot Ana task=Lock bonus=+10", "Hit") == Fraction(45, 100)


def test_the_target_has_a_modifier_of_their_own():
    rules = UNDER.replace("Skill + modifier", "Skill + modifier - target.modifier")
    with campaign(rules, "add Ana", "add Bo", "adjust Bo Dazed=+1") as game:
        assert chance(game, "shoot Ana target=Bo", "Hit") == Fraction(75, 100)


def test_a_stat_may_be_called_modifier():
    with campaign(UNDER.replace("Skill = 55", "Skill = 55\nModifier = 3"), "add Ana") as game:
        assert chance(game, "shoot Ana", "Hit") == Fraction(58, 100)


@pytest.mark.parametrize(
    ("starter", "line", "worst"),
    [
        ("roll-under", "try", "Failure"),
        ("roll-under", "endure", "Shaken"),
        ("successes", "try", "Failure"),
    ],
)
def test_a_bonus_helps_in_the_starters(starter, line, worst):
    text = (files("rollbook.books.own.starters") / f"{starter}.toml").read_text("utf-8")
    with campaign(text, "add Ana") as game:
        helped = chance(game, f"{line} Ana bonus=+1", worst)
        assert 0 < helped < chance(game, f"{line} Ana", worst)


def test_a_roll_under_that_does_not_name_it_says_what_a_plus_does():
    with campaign(UNDER.replace(" + modifier", ""), "add Ana") as game:
        assert "rarer" not in game.text("shoot Ana")
        assert "a plus makes Hit rarer" in game.text("shoot Ana bonus=+10")
        assert "a plus makes Hit rarer" in game.text("odds shoot Ana bonus=+10")


def test_dice_that_are_read_one_by_one_take_no_bonus_and_show_no_sum():
    with campaign(POOL, "add Ana", "adjust Ana Dazed=+1") as game:
        assert "bonus" in game.refusal("act Ana bonus=+2").cause
        text = game.text("act Ana dice=7,8,2")
        assert "Ana rolls 3d10 (7, 8, 2; entered by hand)." in text
        assert "17" not in text
        assert "(dice showing 6 or more)" in text
        assert "2 {hits}." in text
        assert "Dazed made no difference" in text


def test_a_condition_can_last_until_it_is_used():
    with campaign(UNDER, "add Ana", "aim Ana", "aim Ana", "pass Ana") as game:
        assert game.run("shoot Ana")["against"] == 65
        assert "Aiming ends" in game.text("show")
        assert game.run("shoot Ana")["against"] == 55


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("modifier = 10, ", "", "give it one"),
        ('roll = "d100"', 'roll = "d100"\nunmodified = true', "Conditions do count"),
        ('roll = "d100"', 'roll = "d100 + target.modifier"', "Use it in against"),
    ],
)
def test_a_modifier_that_could_not_work_is_a_mistake(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        rules_of(UNDER.replace(old, new))
