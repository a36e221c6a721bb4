"""A book that imports only kit can have all that the built-in ones have."""

import re
from pathlib import Path

import pytest

from rollbook import Refusal, as_text, books
from rollbook.features.importing import for_seat
from rollbook.render import FORMATS
from tests.books import delve
from tests.support.helpers import install_books
from tests.support.seating import seat, send, table_of


@pytest.fixture
def game(tmp_path, monkeypatch):
    install_books(tmp_path, {"delve": "tests.books.delve:BOOK"})
    monkeypatch.syspath_prepend(tmp_path)
    forget_books()
    sheets = ("set Kira Climb=45 Blades=60", "set Vorn Blades=83 nerve=7")
    with table_of("delve", *sheets, dice=lambda sides: 37) as game:
        yield game
    forget_books()


def forget_books():
    for cached in (books._entry_points, books.installed):
        cached.cache_clear()


def refusal_of(game, person, line):
    with pytest.raises(Refusal) as caught:
        send(game, person, line)
    return caught.value


def test_it_imports_only_kit():
    source = Path(delve.__file__).read_text("utf-8")
    assert re.findall(r"^(?:from|import) (\S+)", source, re.MULTILINE) == ["rollbook.kit"]


def test_an_encounter_is_one_record_that_follows_undo_and_a_rename(game):
    game.run("brawl Kira,Vorn", "strike Kira blades foe=Vorn")
    assert game.run("strike Vorn blades foe=Kira")["blows"] == 2
    game.run("undo")
    assert "A brawl, after 1 blows" in game.text("status")
    game.run("rename Vorn Ghoul")
    assert game.run("strike Kira blades foe=Ghoul")["blows"] == 2
    assert "in no brawl" in game.refusal("strike Tam 5 foe=Kira").cause


def test_a_field_may_be_a_list(game):
    sheet = game.run("set Kira gear=rope,lamp,Rope wounds=2,2,5")
    assert sheet["gear"] == ["rope", "lamp"]
    assert sheet["wounds"] == [2, 2, 5]
    assert "rope, lamp" in game.text("sheet Kira")
    assert game.run("set Kira gear=none")["gear"] == []


def test_a_field_may_have_bounds(game):
    assert game.run("set Kira nerve=10")["nerve"] == 10
    assert "the most is 10" in game.refusal("set Kira nerve=11").cause
    assert "the most is 6" in game.refusal("set Kira wounds=1,7").cause


def test_a_task_is_set_called_weighed_and_done(game):
    game.run("task Cliff using=climb penalty=5")
    assert game.run("call Kira task=Cliff")["waiting_on"] == ["Kira"]
    assert game.run("odds try Kira task=Cliff")["success"] == "2/5"
    result = send(game, "own", "try Kira task=Cliff").result
    assert result["margin"] == 3
    assert result["task"]["state"] == "done"
    assert result["waiting_on"] == []


@pytest.mark.parametrize("format", FORMATS)
def test_a_roll_under_shows_the_die_and_the_parts_of_its_target(game, format):
    game.run("task Cliff using=climb penalty=10")
    assert game.run("try Kira task=Cliff")["margin"] == -2
    text = re.sub(r"[\\\u2060]", "", game.text("show", format))
    assert re.search(r"37.*against 35 or under .*Climb 45, penalty -10", text, re.DOTALL)


def test_a_reply_has_its_working_and_its_typed_lines(game):
    game.run("invite Ana role=player plays=Vorn link=no", "task Cliff using=climb penalty=10")
    game.run("try Kira task=Cliff", "call Vorn task=Cliff")
    reply = game.text("forum-reply")
    assert "37 (d100: 37) against 35 or under (Climb 45, penalty -10)" in reply
    assert reply.endswith("Next for Ana → Vorn: try task=Cliff")
    assert "“Your character: try " in game.text("forum-guide")


def test_a_hidden_characters_target_is_kept_back(game):
    game.run("set Vorn hidden=yes", "brawl Kira,Vorn", "strike Vorn blades foe=Kira")
    assert "83" in game.text("show")
    seen = as_text(send(game, "own", "show"))
    assert re.search("Vorn rolls +37", seen)
    assert "83" not in seen


def test_only_the_gm_sets_a_field_that_is_for_the_gm(game):
    assert refusal_of(game, "own", "set Kira bounty=0").kind == "forbidden"
    assert refusal_of(game, "own", "add Mo bounty=5").kind == "forbidden"
    assert send(game, "own", "set Kira nerve=3").result["nerve"] == 3
    assert game.run("set Kira bounty=50")["bounty"] == 50


def test_only_the_gm_imports_a_field_that_is_for_the_gm(game):
    def import_as(person, text):
        session = game.sit(seat(game, person))
        session.submit(for_seat.read_sheets(session, text.encode(), "sheet.txt"))

    with pytest.raises(Refusal, match="for the GM"):
        import_as("own", "Name: Kira\nBounty: 9")
    with pytest.raises(Refusal, match="for the GM"):
        import_as("own", "Name: Mo\nBounty: 9")
    import_as("own", "Name: Mo\nNerve: 4\nBounty: 0")
    assert game.sheet("Mo")["nerve"] == 4
    import_as("gm", "Name: Kira\nBounty: 9")
    assert game.sheet("Kira")["bounty"] == 9


def test_a_player_may_name_a_hidden_enemy_only_where_the_field_is_facing(game):
    game.run("set Vorn hidden=yes", "brawl Kira,Vorn", "strike Vorn blades foe=Kira")
    seen = as_text(send(game, "own", "strike Kira blades foe=Vorn"))
    assert "A hit." in seen
    assert "nerve 7" not in seen
    assert "nerve 7" in game.text("show")
    assert game.sheet("Vorn")["wounds"] == [1]
    assert refusal_of(game, "own", "study Kira foe=Vorn").kind == "forbidden"
