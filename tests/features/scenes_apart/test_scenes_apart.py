"""Scenes apart with seats, secrets, waits and changing rules."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from rollbook.books.force.rules import meditation
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.sheet_copies import SheetCopies
from rollbook.features.copying.replies import new_reply
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.deadline_sweep import enforce_deadlines
from rollbook.referee.lobby import Lobby
from rollbook.render import FORMATS
from tests.support.helpers import Game
from tests.support.own_rules import BRAWL, brawl, change
from tests.support.seating import seat, send, table_of

HALL, GARDEN = 2, 3
SCENES = ("scene Hall", "scene Garden apart=yes")


def test_a_player_is_awaited_in_both_fights():
    fights = ("scene Hall", "fight Kira vs Vorn", "scene Garden apart=yes", "fight Kira vs Tam")
    with table_of("force", *fights) as game:
        own = game.sit(seat(game, "own"))
        assert [each.scene for each in waits_of(own) if each.move.who == "Kira"] == [HALL, GARDEN]
        send(game, "own", "declare Kira", scene=GARDEN)
        required = [each for each in waits_of(own) if not each.move.optional]
        assert [each.scene for each in required if each.move.who == "Kira"] == [HALL]


def test_a_line_reaches_a_copy_only_on_purpose():
    with table_of("force", *SCENES, "adjust Kira light=+1") as game:
        send(game, "own", "train Kira Ataru")
        assert game.sheet("Kira")["practice"] == {}
        assert send(game, "own", "sheet Kira").result["practice"] == {"Ataru": 1}


def test_a_player_can_start_one_but_not_close_it_or_pass_by_approval():
    with table_of("force", "table approval=yes") as game:
        send(game, "own", "scene Dream apart=yes")
        first = send(game, "own", "set Kira light=50").entry
        second = send(game, "own", "set Kira dark=50").entry
        for line in ("scene Dream closed=yes", "scene Dream closed=yes carry=none"):
            with pytest.raises(Refusal, match="GM"):
                send(game, "own", line)
        game.run(f"approve {first}")
        assert send(game, "own", "sheet Kira").result["light"] == 50
        assert game.sheet("Kira")["light"] == 9
        game.run(f"decline {second}", "scene Dream closed=yes carry=none")
        assert game.sheet("Kira")["light"] == 9


def test_a_request_for_a_copy_says_so_and_is_never_left_behind():
    with table_of("force", "table approval=yes", *SCENES) as game:
        real = send(game, "own", "set Kira str=4", scene=HALL).entry
        newcomer = send(game, "own", "add Zed", scene=GARDEN).entry
        asked = send(game, "own", "set Kira str=6", scene=GARDEN)
        assert asked.report.title.endswith("for the copy of Kira")
        assert [each["apart"] for each in game.run("requests")["requests"]] == ["", "", "Garden"]
        cause = game.refusal("scene Garden closed=yes").cause
        assert cause == f"Garden cannot close until you approve or decline {asked.report.title}."
        declined = game.play(f"decline {asked.entry}").entry
        closing = game.play("scene Garden closed=yes").entry
        assert f"#{closing}" in game.refusal(f"undo {declined}").cause
        game.run(f"undo {closing}", f"undo {declined}", f"approve {asked.entry}")
        game.run("scene Garden closed=yes", f"approve {real}", f"approve {newcomer}", "verify")


def test_play_on_a_copy_leaves_the_real_round_open_to_correction():
    with table_of("force", "scene Hall", "fight Kira vs Vorn", "declare Kira dice=2,2") as game:
        before = game.sheet("Kira")
        rolled = game.play("declare Vorn deal=stamina dice=16,12").entry
        assert game.sheet("Kira") != before
        game.run("scene Garden apart=yes", "train Kira Ataru", "scene Hall")
        amended = game.play(f"amend {rolled} who=Vorn attack=2").entry
        game.run(f"undo {amended}", f"undo {rolled}")
        assert game.sheet("Kira") == before
        game.run("scene Garden closed=yes", "verify")
        assert game.sheet("Kira") == before | {"practice": {"Ataru": 1}}


def test_closing_carries_nothing_of_a_real_entry_that_was_undone_after_the_copy():
    with table_of("force", "adjust Kira light=+5", *SCENES, "adjust Kira light=+1") as game:
        game.run("undo 4")
        assert game.sheet("Kira")["light"] == 15
        game.run("scene Garden closed=yes", "verify")
        assert game.sheet("Kira")["light"] == 10


@pytest.mark.parametrize(
    ("real", "apart", "correction"),
    [
        (["add Zed"], ["check Zed 1 dc=5"], "undo 4"),
        (["add Zed"], ["check Zed 1 dc=5", "amend dc=6"], "undo 4"),
        (["add Zed count=2"], ['check "Zed 2" 1 dc=5'], "amend 4 count=1"),
        (["rename Vorn Zed"], ["check Zed 1 dc=5"], "undo 4"),
        (["retire Kira", "retire Kira back=yes"], ["fight Kira vs Tam"], "undo 5"),
    ],
)
def test_no_correction_takes_away_someone_who_has_a_copy(real, apart, correction):
    with table_of("force", *real, *SCENES, *apart) as game:
        assert f"gone on from it in #{game.log.length()}." in game.refusal(correction).cause


@pytest.mark.parametrize("where", ["Hall", "Garden"])
def test_hiding_holds_for_the_sheet_and_its_copy(where):
    with table_of("force", *SCENES, "adjust Vorn light=+70", f"scene {where}") as game:
        game.run("set Vorn hidden=yes")
        for scene in (HALL, GARDEN):
            with pytest.raises(Refusal, match="hidden"):
                send(game, "own", "sheet Vorn", scene=scene)
        closing = game.play("scene Garden closed=yes").entry
        assert "79" in game.text(f"show {closing}")
        assert "79" not in repr(send(game, "own", f"show {closing}"))


def test_a_private_scene_apart_shows_an_outsider_nothing_until_it_is_carried():
    start = "scene Council apart=yes private=yes with=Kira"
    with table_of("force", start, "fight Kira vs Vorn") as game:
        roll = game.play("check Kira 1 dc=25 lifting=yes secret=yes dice=1").entry
        game.run("adjust Kira light=+70")
        for line in ("status", "log", "sheet Kira", "history Kira", f"show {roll}"):
            shown = repr(send(game, "other", line))
            assert "Council" not in shown
            assert "light 79" not in shown
        assert "Kira" not in repr(send(game, "other", f"show {roll}"))
        assert waits_of(game.sit(seat(game, "other"))) == []
        as_if_none = send(game, "other", "sheet Kira", scene=99)
        assert send(game, "other", "sheet Kira", scene=2) == as_if_none
        assert as_if_none.result["light"] == 9
        assert game.play("sheet Kira", public=True).result["light"] == 9
        game.run("stop Kira", "scene Council closed=yes")
        assert send(game, "other", "sheet Kira").result["light"] == 79
        assert "Council" not in repr(send(game, "other", "log"))


def test_history_and_the_reply_follow_the_sheet_that_was_played_on():
    with table_of("force", *SCENES, "adjust Kira stamina=-2", "adjust Kira light=+1") as game:
        assert [row["entry"] for row in game.run("history Kira")["entries"]] == [4, 5]
        reply = FORMATS["text"](new_reply(game.session(), GARDEN).transcript)
        assert "Status of Kira" in reply
        game.run("scene Garden closed=yes")
        assert [row["entry"] for row in game.run("history Kira")["entries"]] == [1, 6]


def test_new_rules_reach_the_copies_and_are_undone_with_them():
    with brawl("scene Spar apart=yes", "fight Ana vs Bo", "adjust Bo HP=-2") as game:
        before = game.records()
        hurt = game.sheet("Bo")["pools"]["HP"]
        renamed = BRAWL.replace("HP", "Life")
        change(game.session(), renamed, HP="Life")
        assert game.sheet("Bo")["pools"]["Life"] == hurt
        game.run("undo")
        assert game.records() == before
        game.run("stop Ana")
        closing = game.play("scene Spar closed=yes carry=none").entry
        change(game.session(), renamed, HP="Life")
        assert "The rules changed" in game.refusal(f"undo {closing}").cause
        game.run("verify")


def test_an_export_brings_the_copies(tmp_path):
    with table_of("force", *SCENES, "adjust Kira light=+1") as game:
        game.run(f"export {tmp_path / 'a.json'}")
    with Game() as game:
        game.run(f"restore {tmp_path / 'a.json'}", "scene Garden closed=yes", "verify")
        assert game.sheet("Kira")["light"] == 10


def test_a_book_that_lists_no_wounds_has_only_the_shared_values_as_progress():
    class Sheet(Character):
        hp: int = 0

    origin = Sheet("Mo", {"wits": 1}, hp=5)
    copies = SheetCopies()
    copies.make_fresh(origin)
    parts = copies.changed_parts(origin, Sheet("Mo", {"wits": 2}, hp=1))
    assert origin.hp == 5
    assert {part.fields: copies.is_progress(part) for part in parts} == {
        ("traits",): True,
        ("hp",): False,
    }


def test_training_comes_to_the_same_points_however_it_is_counted():
    for halves in range(80):
        points, left = meditation.train(0, halves)
        assert meditation.bought_with(halves) == (points, left)
        assert meditation.half_posts_for(points) + left == halves


def test_a_line_that_comes_too_late_for_a_copy_misses_the_real_sheet():
    fight = ("scene Hall", "fight Kira vs Vorn", "scene Garden apart=yes")
    with table_of("force", *fight, "scene Garden closed=yes") as game:
        for line in ("set Kira light=1", "declare Kira"):
            with pytest.raises(Refusal, match="closed"):
                send(game, "own", line, scene=GARDEN)


def test_a_deadline_plays_the_same_fighters_round_in_each_scene():
    fights = ("scene Hall", "fight Kira vs Tam", "scene Garden apart=yes", "fight Kira vs Tam")
    with table_of("force", "table deadline=1h", *fights) as game:
        last = game.log.length()
        later = game.session().now + timedelta(hours=2)
        lobby = Lobby(game.database, replace(game.runtime, clock=lambda: later))
        enforce_deadlines(lobby, game.campaign)
        played = game.log.between(last + 1, game.log.length())
        assert [(each.verb, each.apart) for each in played] == [("advance", 0), ("advance", GARDEN)]


def test_play_on_a_copy_makes_no_button_elsewhere_stale():
    with table_of("force", "scene Hall", "fight Kira vs Vorn", "scene Garden apart=yes") as game:
        seen = game.log.length()
        game.run("train Kira Ataru")
        assert send(game, "own", "declare Kira", scene=HALL, seen=seen).entry
        with pytest.raises(Refusal, match="Something has happened"):
            send(game, "own", "train Kira Ataru", scene=GARDEN, seen=seen)


def test_what_is_printed_for_a_forum_tells_nothing_of_a_private_scene():
    lines = ["scene Council apart=yes private=yes with=Kira", "adjust Spy light=+70"]
    lines += ["scene Council", "scene Council closed=yes"]
    with table_of("force", "add Spy hidden=yes") as game:
        printed = "".join(FORMATS["bbcode"](game.play(line, public=True).report) for line in lines)
        assert not [word for word in ("Council", "Kira", "Spy", "70") if word in printed]
        assert game.sheet("Spy")["light"] == 70
