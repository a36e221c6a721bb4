"""Sheets under a group's own rules."""

from pathlib import Path

import pytest

from rollbook.features.sheets.view import SheetView
from tests.books.own.campaigns import campaign, table
from tests.support.helpers import OWN, OWN_RULES, Game
from tests.support.seating import send

HALVES = """halves = true
[stats]
Damage = 1.5
[pools.HP]
full = 10
out = 0
[moves.hit]
roll = "d6 + Damage"
outcomes = [{ name = "Hit", target_loses = { HP = "roll" } }]
"""


@pytest.fixture
def game():
    with Game(OWN) as game:
        yield game


def test_a_stat_goes_back_to_its_default_and_any_other_trait_is_removed(game):
    game.run("add Ana str=-2 dex=+3 Lore=2")
    assert game.sheet("Ana")["traits"] == {"str": -2, "dex": 3, "Thick Hide": 0, "Lore": 2}
    assert game.refusal("set Ana dex=+1").kind == "ambiguous"
    assert game.run("set Ana dex=none lore=none")["traits"] == {
        "str": -2,
        "dex": 1,
        "Thick Hide": 0,
    }


@pytest.mark.parametrize("written", ["Guard=3", "+HP=3", "Stunned=1", "HP=+3", "str=1.5"])
def test_what_is_no_trait_cannot_be_written_as_one(game, written):
    game.run("add Ana")
    game.refusal(f"set Ana {written}")


def test_someone_unhurt_stays_so_when_their_full_value_rises(game):
    game.run("add Ana", "add Bo", "adjust Bo HP=-2")
    assert game.run("set Ana str=4")["pools"]["HP"] == 10
    assert game.run("set Bo str=4")["pools"]["HP"] == 5
    assert game.run("set Bo HP=3")["pools"]["HP"] == 3
    assert game.run("set Bo HP=none")["full"]["HP"] == 10


def test_refilling_spares_a_score_unless_it_is_named(game):
    game.run("add Ana XP=4", 'adjust Ana HP=-99 "Spell Points"=-1 Burning=+2')
    assert game.sheet("Ana")["out"]
    sheet = game.run("refill Ana")
    assert (sheet["pools"], sheet["lasting"]) == ({"HP": 7, "Spell Points": 3, "XP": 4}, {})
    assert game.run("refill Ana only=xp")["pools"]["XP"] == 0


def test_a_change_by_hand_sets_off_the_rules_events(game):
    game.run("add Ana")
    assert game.run("adjust Ana XP=+23")["traits"]["str"] == 3
    assert game.run("set Ana XP=10")["traits"]["str"] == 4


def test_copies_are_unhurt_and_have_earned_nothing(game):
    game.run(
        "add Imp HP=20 XP=4 fighting-style=wild", "adjust Imp HP=-5", "add Imp like=Imp count=2"
    )
    copy = game.sheet('"Imp 2"')
    assert copy["pools"] == {"HP": 20, "Spell Points": 3, "XP": 0}
    assert copy["choices"] == {"Fighting Style": "Wild"}


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        (OWN_RULES.read_text("utf-8"), 'str=3 Lore=2 "Fighting Style"=Wild spell-points=9 XP=4'),
        (HALVES, "Damage=3.5 Lore=2 HP=12.5"),
    ],
    ids=["skirmish", "halves"],
)
def test_a_copy_of_a_sheet_reads_back(rules, values):
    with campaign(rules, f"add Ana {values}") as game:
        Path("bo.txt").write_text(game.text("sheet Ana").replace("Ana", "Bo"), "utf-8")
        game.run("import bo.txt")
        assert game.sheet("Bo") == game.sheet("Ana") | {"name": "Bo"}
        assert game.run("add Cy like=Ana")["traits"] == game.sheet("Ana")["traits"]


def test_an_import_knows_the_words_of_the_rules(game):
    text = "Name: Mo\nThick Hide: 2\nSTR: 4\nFighting Style: wild\nHP: 15\nSpell Points: 6\nAge: 30"
    Path("mo.txt").write_text(text)
    sheet = game.run("import mo.txt", "sheet Mo")
    assert sheet["traits"] == {"str": 4, "dex": 1, "Thick Hide": 2}
    assert sheet["choices"] == {"Fighting Style": "Wild"}
    assert sheet["pools"] == {"HP": 15, "Spell Points": 6, "XP": 0}


def test_half_points_are_kept_and_shown():
    with campaign(HALVES, "add Ana Damage=2.5", "add Bo") as game:
        assert game.run("hit Ana target=Bo dice=1")["roll"] == 3.5
        assert "3.5 = d6 (1; entered by hand) + Damage 2.5" in game.text("show")
        assert game.run("adjust Bo HP=+0.5 Damage=-0.5")["pools"] == {"HP": 7}
        assert "HP 7/10" in game.text("characters")
        assert game.sheet("Bo")["traits"] == {"Damage": 1}
        game.run("export out.json", "restore out.json name=Again", "verify")


def test_cards_and_the_overview_have_the_pools(game):
    game.run("add Ana XP=2", "adjust Ana HP=-7")
    view = SheetView(game.session())
    card = view.character("Ana").card
    assert [(gauge.label, gauge.share) for gauge in card.gauges] == [("HP", 0), ("Spell Points", 1)]
    assert [tag.text for tag in card.tags] == ["out", "XP 2", "Plain"]
    assert view.overview().rows[0].cells["Spell Points"] == 3


def test_a_players_change_waits_for_approval():
    with table(OWN_RULES.read_text("utf-8"), "table approval=yes") as game:
        asked = send(game, "own", "set Kira HP=30 fighting-style=Wild")
        assert game.sheet("Kira")["full"]["HP"] == 7
        assert game.run(f"approve {asked.entry}", "sheet Kira")["full"]["HP"] == 30


def test_the_rules_may_use_the_names_of_a_commands_own_parts():
    rules = """[choices]
Label = ["a", "b"]
[pools]
Dice = { full = 3 }
Hint = { full = 3 }
[moves.go]
options = { Bonus = { most = 3 }, Menu = {}, Free = {} }
roll = "d6 + Bonus + Menu"
outcomes = [{ name = "[b]Gone[/b]", loses = { Dice = 1 } }]
"""
    with campaign(rules, "add Ana Dice=5 Hint=2 Label=b") as game:
        assert game.run("go Ana bonus=2 menu=yes dice=1")["roll"] == 4
        assert "[b]Gone" not in game.text("show", "bbcode")
        assert game.run("adjust Ana Dice=-1")["pools"] == {"Dice": 3, "Hint": 2}
