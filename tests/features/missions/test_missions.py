"""What the cases cannot show of tasks and challenges: seats, pages and scenes."""

import pytest

from rollbook import Refusal
from tests.support.seating import send, table_of


def refusal(game, line):
    with pytest.raises(Refusal) as refused:
        send(game, "own", line)
    return refused.value.kind, refused.value.message


def test_a_hidden_task_does_not_make_a_known_one_ambiguous():
    with table_of("force", "task Vault using=1 dc=1", "task Vase using=1 dc=1 hidden=yes") as game:
        assert refusal(game, "check Kira task=Vase")[0] == "unknown"
        assert game.refusal("check Kira task=Va").kind == "ambiguous"
        assert send(game, "own", "check Kira task=Va").result["task"]["title"] == "Vault"


def test_a_task_keeps_its_calls_and_rolls_in_its_scene():
    lines = ["scene Cliff", "task Ledge using=1 each=yes", "scene Camp", "call Kira task=Ledge"]
    with table_of("crusade", *lines, "check Tam task=Ledge", "task Ledge vs=easy") as game:
        assert len(game.run("log scene=Cliff")["entries"]) == 4
        assert game.run("log scene=Camp")["entries"] == []


def test_the_gm_hears_of_a_trait_that_nobody_has(crusade):
    crusade.run("add Sofia wits=5 lore=5")
    assert "No open sheet has lroe," in crusade.text("task Archive using=wit+lroe")
    assert "No open sheet" not in crusade.text("task Archive using=wit+lore")


def test_naming_a_secret_challenger_is_like_naming_anyone_else():
    def tried(challenger):
        with table_of("crusade", f"contest {challenger} 1 against=Kira secret=yes") as game:
            return refusal(game, "resist Kira 1 against=Vorn")

    assert tried("Vorn") == tried("Tam")


def test_the_log_shows_no_outcome_of_a_secret_roll():
    with table_of("crusade", "check Vorn 16 dice=10 secret=yes") as game:
        gm, own = (send(game, who, "log last=1").result["entries"][0] for who in ("gm", "own"))
        assert gm["summary"].endswith("succeeds with 2 VPs (secret)")
        assert (own["outcome"], own["summary"]) == ("", "A secret roll or change (secret)")


def test_a_called_player_is_awaited_on_the_home_page(served):
    served.terminal("new Heist rules=force", "add Kira", "scene Bank", "task Vault using=1 dc=9")
    ana = served.guest("Ana role=player plays=Kira")
    served.terminal("call Kira task=Vault")
    assert "Kira rolls for Vault" in ana.get().text
    assert "Mission plan" not in ana.get("/s/1").text
    assert "Roll: 85%" in ana.get("/s/2").text
