"""Rolls as MUSH players type them."""

import re

import pytest

from tests.mush.test_mush import answered
from tests.support.helpers import Game, parse


@pytest.mark.parametrize(
    ("book", "typed", "clean"),
    [
        ("crusade", "check Sofia dex + shoot VS. Easy", 'check Sofia "dex + shoot" vs=easy'),
        ("crusade", "check Sofia dex at difficulty 15", "check Sofia dex vs=moderate"),
        ("crusade", "check Sofia dex diff=10", "check Sofia dex vs=easy"),
        ("crusade", "resist Bob wits at 10", "resist Bob wits vs=easy"),
        ("crusade", "check Sofia dex vs Old Bob", 'contest Sofia dex against="Old Bob"'),
        ("crusade", "check Sofia dex vs Bob at 10", "contest Sofia dex against=Bob vs=easy"),
        ("crusade", 'check Sofia dex vs "Easy"', "contest Sofia dex against=Easy"),
        ("crusade", "odds check Sofia Man at Arms at 10", 'odds check Sofia "Man at Arms" vs=10'),
        ("force", "check Kira str vs DC 14", "check Kira str dc=14"),
        ("force", "check Kira str vs=14", "check Kira str dc=14"),
    ],
)
def test_a_habit_is_the_same_command(book, typed, clean):
    assert parse(typed, book) == parse(clean, book)


def test_a_trait_may_hold_the_same_words(force):
    force.run('add Kira str=1 "Save vs Poison"=3')
    result = force.run("check Kira str+save vs poison+1 vs 12 dice=10")
    assert (result["total"], result["dc"]) == (15, 12)


@pytest.fixture
def game(tmp_path):
    with Game("crusade", tmp_path / "mush.db") as game:
        game.run("add Bob wits=3")
        answered(game, "rb add Sofia dexterity=5 shoot=5 wits=3")
        yield game


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Sofia/wits", "check Sofia wits"),
        ("/private dex at 10", "check Sofia dex vs=easy secret=yes"),
        ("wits vs bob", "contest Sofia wits against=Bob"),
        ("(d8+4)*2", "roll (d8+4)*2"),
        ("3x d6", 'roll "3x d6"'),
        ("wits+d20 as=me", "roll wits+d20 as=Sofia"),
        ("wits for=d6", "check Sofia wits for=d6"),
    ],
)
def test_what_roll_stands_for(game, typed, line):
    answered(game, f"roll {typed}")
    assert game.run("log")["entries"][-1]["line"] == line


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dex at 12", "check Sofia dex vs=easy"),
        ("dex at medium", "check Sofia dex vs=moderate"),
        ("dex at -2", "check Sofia dex -2"),
        ("dex+shoot=15", "check Sofia dex+shoot vs=15"),
        ("dex+shoot/15", "check Sofia dex+shoot at 15"),
        ("dex and shoot - 2 to hit", 'check Sofia dex+shoot-2 for="to hit"'),
        ("dex at 15 for the door", 'check Sofia dex vs=15 for="the door"'),
        ("Sofia wits", "check Sofia wits"),
        ("wits vs Bob/wits", "contest Sofia wits against=Bob"),
        ("wits vs Bob's wits + observe", "contest Sofia wits against=Bob"),
        ("wits vs=Bob", "contest Sofia wits against=Bob"),
        ("/job dex", "check Sofia dex secret=yes"),
        ("/private dex shoot", "check Sofia dex+shoot secret=yes"),
    ],
)
def test_a_refusal_gives_the_line_that_works(game, typed, offered):
    (said,) = answered(game, f"roll {typed}")
    assert game.log.length() == 2
    assert re.search(rf"\+rb {re.escape(offered)}(\.|$)", said)
    answered(game, f"rb {offered}")
    assert game.log.length() == 3
