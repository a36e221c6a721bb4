"""Searching the log by what a seat may see of each entry."""

import re

import pytest

from rollbook.core.refusal import Refusal
from rollbook.features.log.verbs import Log
from tests.support.helpers import Game


def found(guest, words):
    return [int(n) for n in re.findall(r'id="entry-(\d+)"', guest.get(f"/log?words={words}").text)]


def test_a_search_finds_only_what_the_seat_may_see(served):
    served.terminal(
        "new Ossus rules=force",
        "add Kira str=5",
        "add Shade Venom=7 hidden=yes",
        'check Kira str dc=5 dice=10 for="the Café door"',
        'check Kira str dc=5 dice=10 secret=yes for="the trap door"',
        "check Shade Venom dc=5 dice=10",
    )
    gm = served.guest("Cy role=gm")
    ana = served.guest("Ana role=player plays=Kira")
    assert found(gm, "door") == [4, 3]
    assert found(ana, "door") == [3]
    assert found(gm, "venom") == [5, 2]
    assert found(ana, "venom") == []
    assert found(ana, "STRENGTH+cafe") == [3]
    assert found(ana, '"door+cafe"') == []


def test_a_search_is_paged_and_leaves_other_pages_free():
    with Game() as game:
        game.run("new A rules=force", "roll d6 for=door", "roll d6 for=wall", "roll d6 for=door")
        latest = game.run("log words=door last=1")
        earlier = game.run(f"log words=door last=1 before={latest['before']}")
    assert [row["entry"] for row in latest["entries"] + earlier["entries"]] == [3, 1]
    assert not earlier["more"]
    assert Log(words="door").is_slow()


@pytest.mark.parametrize(("words", "cause"), [("**", "no word"), ("a" * 201, "at most 200")])
def test_a_search_that_cannot_be_made_is_refused(words, cause):
    with Game() as game, pytest.raises(Refusal, match=cause):
        game.run("new A rules=force", f"log words={words}")
