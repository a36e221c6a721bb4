"""What Rollbook hands out as a sheet, it reads back."""

import pytest
from msgspec.structs import replace

from rollbook.books import open_book
from rollbook.core.records import Character
from rollbook.features.importing import for_seat
from rollbook.features.importing.blanks import blank_roster
from rollbook.render import FORMATS
from tests.features.importing.test_import import saved
from tests.support.helpers import Game

MADE = {
    "force": 'add "Kira (II)" str=3 will=-1 Ataru=5 Level=2 "Lore: Sith 2"=1 health=10 '
    "attunement=9 trained=2 light=1200 dark=20 attack=str+ataru defense=str arms=unarmed "
    "cost=1 deal=health auto=yes living=no hidden=yes",
    "crusade": 'add "Kira (II)" dex=5 "Lore (Xeno, old)"=2 Rank=3 blessings="Keen Eyes,Bold"',
    "tinderbox": 'add "Kira (II)" Grit=2 Guile=-1 scars=1',
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("book", MADE)
def test_a_sheet_reads_back_into_another_campaign(book, format):
    with Game(book) as game, Game(book) as other:
        game.run(MADE[book], saved("Name: Kira (II)\nAge: 24\nBio: Str 9, they say."))
        game.run('adjust "Kira (II)" attunement=+2' if book == "force" else "characters")
        result = other.run(saved(FORMATS[format](game.play("sheet Kira").report)))
        other.run('adjust "Kira (II)" attunement=+2' if book == "force" else "characters")
        assert result["doubts"] == []
        assert other.sheet("Kira") == game.sheet("Kira")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("book", MADE)
def test_supplies_and_conditions_read_back(book, format):
    with Game(book) as game, Game(book) as other:
        game.run(MADE[book], "note Kira Ship The Gull")
        game.run("supply Kira Shots 3 max=9", "supply Kira Credits 20", "condition Kira Dazed -2")
        game.run(f"condition Kira Keen +1 on={next(iter(game.sheet('Kira')['traits']))}")
        line = saved(FORMATS[format](game.play("sheet Kira").report))
        whole = game.sheet("Kira")
        assert other.run(line)["doubts"] == game.run(line)["doubts"] == []
        assert other.sheet("Kira") == game.sheet("Kira") == whole


@pytest.mark.parametrize("format", FORMATS)
def test_a_wounded_sheet_reads_back_and_changes_nothing(duel, format):
    duel.run(saved("Name: Kira\nHealth: 10\nBio: One.\nTwo."))
    duel.run("adjust Kira health=-3 stamina=-2 attunement=-4")
    before, line = duel.sheet("Kira"), saved(FORMATS[format](duel.play("sheet Kira").report))
    assert "Kira (unchanged)" in duel.text(line)
    assert duel.sheet("Kira") == before
    with Game("force") as other:
        other.run(line)
        assert [other.sheet("Kira")[key] for key in ("health", "stamina", "attunement")] == [
            10,
            0,
            10,
        ]


def test_a_row_that_the_book_does_not_read_back_is_left_out(force):
    text = "Kira\nStats: Strength 3\nPractice: Ataru 2 posts\nLost: left hand\nState: up"
    assert len(force.run(saved(text))["skipped"]) == 3
    assert (force.sheet("Kira")["traits"], force.sheet("Kira")["notes"]) == ({"Strength": 3}, {})


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("book", MADE)
def test_a_blank_sheet_imports_once_filled_in(book, format):
    with Game(book) as game:
        stat = open_book(book).sheet.stats[1]
        blank = FORMATS[format](for_seat.blank_sheet(game.session()))
        result = game.run(
            saved(blank.replace("Name:", "Name: Mo").replace(f"{stat}:", f"{stat}: 2"))
        )
        assert (result["doubts"], result["skipped"]) == ([], [])
        assert (game.sheet("Mo")["traits"], game.sheet("Mo")["notes"]) == ({stat: 2}, {})


@pytest.mark.parametrize("book", MADE)
def test_a_blank_roster_imports_once_filled_in(book):
    with Game(book) as game:
        game.run(saved(for_seat.blank_roster(game.session()) + "Mo,2", "roster.csv"))
        assert game.sheet("Mo")["traits"] == {open_book(book).sheet.stats[0]: 2}


def test_a_blank_roster_holds_no_formula():
    class Odd(Character):
        stats = ("=1+1", "@home")

    roster = blank_roster(replace(open_book("force"), sheet=Odd), for_gm=False)
    assert roster.startswith('"Name","\'=1+1","\'@home",')
