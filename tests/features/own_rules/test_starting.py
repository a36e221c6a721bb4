"""Starting a campaign with rules of its own."""

from pathlib import Path

import pytest

from rollbook.books import open_book
from rollbook.core.refusal import Refusal
from rollbook.features.starting.beginning import offered, start_campaign
from rollbook.referee.lobby import Lobby
from tests.support.helpers import Game
from tests.support.own_rules import BRAWL, brawl, rules_file


def test_plain_is_listed_where_books_are():
    with Game() as game:
        assert "rules=crusade|force|plain" in game.text("help")
        assert game.complete("new X rules=pl").offers == ["plain"]
        with pytest.raises(Refusal, match="These are: crusade, force, plain"):
            game.play("new X rules=plane")
        assert "X (My own rules)" in game.text("new X rules=plain")
        assert game.log.length() == 0
    assert offered()["plain"] == "My own rules"


def test_a_file_gives_the_first_entry():
    with Game() as game:
        assert "Marsh (Brawl)" in game.text(f"new Marsh rules={rules_file(name='Ours.TOML')}")
        assert "Moves added: jab." in game.text("show 1")
        assert game.run("rulebook")["text"] == BRAWL
        assert "jab" in game.run("help")["verbs"]
        assert game.complete("ja").offers == ["jab"]


def test_a_starter_is_taken_by_name(monkeypatch):
    monkeypatch.setitem(open_book("own").starters(), "brawl", BRAWL)
    assert offered()["brawl"] == "My own rules: Brawl"
    with Game("Brawl") as game:
        assert game.run("rulebook")["text"] == BRAWL


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "is empty"), (BRAWL.replace("+ Might", "+ Mite"), "Mite"), ("#" * 400_001, "400,000")],
    ids=["empty", "mistaken", "large"],
)
def test_bad_rules_start_nothing(text, cause):
    with Game(path="a.db") as game, pytest.raises(Refusal, match=cause):
        game.play(f"new X rules={rules_file(text)}")
    assert not Path("a.db").exists()


def test_a_shared_table_reads_no_file():
    with brawl() as game:
        with pytest.raises(Refusal, match="is not installed"):
            start_campaign(Lobby(game.database, game.runtime), "X", "ours.toml")
        for line in ("new X rules=ours.toml", "load-rules ours.toml", "save-rules b.toml"):
            with pytest.raises(Refusal, match="only on the host's terminal"):
                game.session().parse(line)


def test_two_campaigns_with_one_verb_keep_their_own_rules():
    with brawl() as game:
        harder = rules_file(BRAWL.replace("HP = 3", "HP = 7"), "harder.toml")
        game.run(f"new Other rules={harder}", "add Ana", "add Bo", "jab Ana target=Bo dice=15")
        assert game.sheet("Bo")["pools"]["HP"] == 3
        game.run("use Test", "jab Ana target=Bo dice=15")
        assert game.sheet("Bo")["pools"]["HP"] == 7


def test_another_book_has_no_rules_of_its_own():
    with Game("force") as game:
        assert "has no rules of its own" in game.text("rulebook")
        for line in (f"load-rules {rules_file()}", "save-rules b.toml"):
            assert "plays Force d20, and has no rules of its own" in game.refusal(line).cause
