"""The odds of a fight under a group's own rules, at the table."""

from tests.support.helpers import TESTS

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
