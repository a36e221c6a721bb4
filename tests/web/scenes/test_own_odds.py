"""The odds of a fight under a group's own rules, at the table."""

from rollbook.referee.seat import OWNER
from tests.support.helpers import TESTS
from tests.support.own_rules import BRAWL, change, rules_file

RULES = (TESTS / "cases" / "core-rules" / "counter-duel.toml").as_posix()


def test_the_board_has_the_odds_unless_a_fighter_is_hidden(served):
    served.terminal(f'new Duel rules="{RULES}"', "add Ana", "add Bo", "fight Ana vs Bo")
    gm = served.guest("Gia role=gm")
    player = served.guest("Pat role=player plays=Ana")
    assert "/outlook" in player.get("/s/1").text
    assert "54.5%" in player.get("/s/1/outlook?began=4").text
    served.terminal("set Bo hidden=yes")
    assert "/outlook" not in player.get("/s/1").text
    assert "54.5%" not in player.get("/s/1/outlook?began=4").text
    assert "54.5%" in gm.get("/s/1/outlook?began=4").text


def test_balance_has_a_form_for_the_gm(served):
    served.terminal(f'new Duel rules="{RULES}"', "add Ana", "add Bo")
    gm = served.guest("Gia role=gm")
    assert "What to change" in gm.get("/s/1?do=balance&as=Bo").text
    assert gm.api("balance Bo against=Ana win=25").json()["result"]["value"] == 5


def test_the_board_keeps_its_odds_when_the_rules_change_in_mid_round(served):
    lines = ["add Ana", "add Bo", "fight Ana vs Bo"]
    served.terminal(f'new Duel rules="{rules_file()}"', *lines)
    harder = BRAWL.replace("HP = 3", "HP = 10")
    served.site.write_now(lambda lobby: change(lobby.sit(lobby.campaigns()[0], OWNER), harder))
    gm = served.guest("Gia role=gm")
    # Each hits 3 times in 5, and one hit ends it: 0.6 / (1 - 0.4 * 0.4).
    assert "After #5: Ana wins 71.4%" in gm.get("/s/1/outlook?began=4").text
