"""Relabelling a note, supply or condition, and adding one whose label is in use."""

import pytest

from tests.support.seating import table_of

each_kind = pytest.mark.parametrize(
    ("verb", "value", "key"),
    [("note", "Old", "notes"), ("supply", "3", "supplies"), ("condition", "-2", "conditions")],
)


@each_kind
def test_a_new_label_keeps_the_place_and_overwrites_nothing(verb, value, key):
    with table_of("force", f"{verb} Kira One {value}", f"{verb} Kira Two {value}") as game:
        assert "already has" in game.refusal(f"{verb} Kira two {value} was=One").cause
        assert "already has" in game.refusal(f"{verb} Kira two {value} new=yes").cause
        assert game.refusal(f"{verb} Kira Six {value} was=Five").kind == "unknown"
        game.run(f"{verb} Kira First {value} was=one", f"{verb} Kira TWO {value} was=Two")
        assert list(game.run("sheet Kira")[key]) == ["First", "TWO"]
        game.run("undo", "undo", "verify")
        assert list(game.run("sheet Kira")[key]) == ["One", "Two"]


def test_a_relabelled_supply_keeps_its_maximum():
    with table_of("force", "supply Kira Shots 3 max=6") as game:
        assert game.run("supply Kira Bolts 3 was=Shots")["supplies_max"] == {"Bolts": 6}


@each_kind
def test_a_removal_takes_only_what_was_meant(verb, value, key):
    with table_of("force", f"{verb} Kira Gold {value}") as game:
        assert game.refusal(f"{verb} Kira Go none new=yes").kind == "malformed"
        assert game.refusal(f"{verb} Kira Gold none new=yes").kind == "malformed"
        assert game.refusal(f"{verb} Kira Go none was=Go").kind == "unknown"
        assert list(game.run("sheet Kira")[key]) == ["Gold"]
        game.run(f"{verb} Kira Gold none was=gold")
        assert not game.run("sheet Kira")[key]
