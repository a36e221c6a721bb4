"""The thread, the sheet and the queue say who did what, and what came of it."""

import html
import re

import pytest

from tests.web.scenes.test_thread import FIGHTER, lines


@pytest.fixture
def table(served):
    served.terminal("new Ossus rules=force", *(f"add {n} {FIGHTER}" for n in ("Kira", "Vorn")))
    return served.guest("Cy role=gm"), served.guest("Ana role=player plays=Kira")


def read(guest, path):
    return html.unescape(guest.get(path).text)


def test_the_answer_to_a_request_is_on_the_sheet_for_its_player_alone(served, table):
    gm, ana = table
    bo = served.guest("Bo role=player plays=Vorn")
    served.terminal("table approval=yes")
    number = ana.api("set Kira str=7 dex=4").json()["result"]["request"]
    assert "> Stats: Strength</label>" in read(gm, "/requests")
    assert "> Stats: Dexterity</label>" in read(gm, "/requests")
    served.terminal(f"approve {number} only=2", f'decline {number} for="Too strong"')
    page = read(ana, "/sheet?name=Kira")
    assert "“Too strong”</b> · Stats: Strength 7" in page
    assert "approved in part</b> · Stats: Dexterity 4" in page
    assert "Too strong" not in read(bo, "/sheet?name=Kira")
    assert "Too strong" not in read(ana, "/sheet?name=Vorn")


@pytest.mark.parametrize("troopers", [4, 6])
def test_a_group_round_says_by_hand_once_and_keeps_the_hit(served, table, troopers):
    names = [f"Trooper{letter}" for letter in "ABCDEF"[:troopers]]
    served.terminal(*(f"add {name} {FIGHTER}" for name in names))
    served.terminal(f"fight Kira,Vorn vs {','.join(names)}")
    served.terminal("declare Kira target=TrooperA deal=stamina dice=20,15")
    served.terminal("declare Vorn target=TrooperA dice=7,15")
    served.terminal(*(f"declare {name} target=Kira dice=13,7" for name in names))
    line = lines(table[1].get("/s/1").text)[-1]
    assert line.count("by hand") == 1
    assert "Kira hits TrooperA" in line
    assert len(re.findall(r"\d+ to \d+", line)) == 6


def test_an_adjustment_says_what_changed_unless_the_sheet_is_hidden(served, table):
    served.terminal("adjust Vorn stamina=-6", "adjust Vorn stamina=+6")
    line = lines(table[1].get("/s/1").text)[-1]
    assert "Stamina: full (was" in line
    assert "unconscious" in line
    served.terminal("set Vorn hidden=yes", "adjust Vorn health=-2")
    assert "Health" not in " ".join(lines(table[1].get("/s/1").text))


def test_a_move_is_headed_with_its_character_and_advancing_says_what_it_picks(served, table):
    gm, ana = table
    served.terminal("fight Kira vs Vorn", "declare Vorn dice=10,2", "table player-dice=yes")
    ana.api("declare Kira dice=19,15")
    page = read(gm, "/s/1")
    heading = re.findall(r"<header>\s*<b>(.*?)</b>", page)[-1]
    assert re.sub(r"<.*?>", "", heading) == "Kira"
    assert "Picks stamina for Kira's hit on Vorn" in page


def test_synergy_is_told_as_a_count_and_as_a_bonus(served):
    served.terminal("new Vera rules=crusade", "add Sofia dex=5 shoot=4")
    told = served.guest("Cy role=gm").api("check Sofia dex+shoot plus=Calm").text
    assert "sources of synergy come to +1: +Calm (claimed). That adds 2 to the roll." in told


def test_cancelling_a_sealed_order_is_told_only_to_its_player(served, table):
    _, ana = table
    bo = served.guest("Bo role=player plays=Vorn")
    served.terminal("fight Kira vs Vorn")
    ana.api("declare Kira until=hit")
    assert "standing order is cancelled" in ana.api("declare Kira").text
    assert "standing order" not in bo.api("log").text
    assert "standing order" not in bo.api("show").text
