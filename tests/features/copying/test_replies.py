"""What a reply holds, and what it leaves out."""

import re

import pytest

from benchmarks import replies as benchmark
from rollbook import as_text
from tests.support import random_play
from tests.support.helpers import BOOKS, Game

SHEET = "str=3 Ataru=5 attack=str+ataru defense=str"


@pytest.fixture
def game():
    with Game("force") as game:
        game.run(f"add Kira {SHEET}", f"add Vorn {SHEET}")
        yield game


def reply(game):
    """The reply as a forum shows it."""
    return re.sub(r"\[/?(b|i|quote)\]|\u2060", "", game.text("forum-reply", "bbcode")).split("\n")


def test_a_round_has_a_line_for_each_strike_and_a_status_for_who_changed(game):
    game.run("table forum-dice=yes", "fight Kira vs Vorn", "declare Kira", "declare Kira dice=20,9")
    game.run("declare Vorn dice=2,9", "deal Kira stamina")
    assert reply(game) == [
        "#4: A fight begins: Kira vs Vorn.",
        "Round 1",
        "#7: Kira attacks 28 (d20: 20 + Strength 3 + Ataru 5), "
        "Vorn defends 12 (d20: 9 + Strength 3). Kira hits Vorn by 16.",
        "#7: Vorn attacks 10 (d20: 2 + Strength 3 + Ataru 5), "
        "Kira defends 12 (d20: 9 + Strength 3). No hit: -2, where a hit takes +11.",
        "#8: Kira deals 3 stamina to Vorn.",
        "All faces were entered from the forum.",
        "Status of Vorn: stamina -3 (-3 to rolls)",
        "Waiting for: the GM (Kira, Vorn).",
    ]


def test_a_four_round_duel_is_one_short_box():
    text = benchmark.duel()
    assert text.count("[quote]") == 1
    assert text.count(" attacks ") == 8
    assert text.count(" deals ") == 3
    assert len(text) <= 1_500


def test_modifiers_are_itemised_again_when_they_change(game):
    game.run(*["check Kira str+ataru dc=5 dice=10"] * 2, "set Kira str=4")
    game.run("check Kira str+ataru dc=5 dice=10")
    assert re.findall(r"\(d20: 10\* (.*?)\)", "\n".join(reply(game))) == [
        "+ Strength 3 + Ataru 5",
        "+ 8",
        "+ Strength 4 + Ataru 5",
    ]


@pytest.mark.parametrize(
    ("setting", "starred", "key"),
    [
        ("yes", "d8", "Faces were entered from the forum, but Rollbook rolled those with a *."),
        ("no", "d6", "Faces with a * were entered by hand."),
    ],
)
def test_a_star_marks_the_dice_that_came_the_other_way(game, setting, starred, key):
    game.run(f"table forum-dice={setting} deadline=2", "roll d6 dice=4", "roll d8")
    *rolls, last = reply(game)
    assert re.findall(r"(d\d): \d\*", "".join(rolls)) == [starred]
    assert last == key


def test_rounds_that_rollbook_rolled_in_a_row_are_not_passed_off_as_the_forums():
    faces = iter([10, 10, 10, 10, 20, 10, 10, 1])
    with Game("force", dice=lambda sides: next(faces, 10)) as game:
        game.run("table forum-dice=yes", f"add Kira {SHEET}", f"add Vorn {SHEET}")
        game.run("fight Kira vs Vorn", "declare Kira until=hit", "declare Vorn until=hit")
        assert "Rounds 1 to 2 (Rollbook rolled the dice that have no working here)" in reply(game)


def test_what_was_taken_back_before_it_was_copied_is_left_out(game):
    game.run("roll d6 for=slip", "undo", "check Kira str dc=30 dice=9", "amend dc=10")
    assert reply(game) == [
        "#6: Kira checks Strength: 12 (d20: 9* + Strength 3) against DC 10, moderate. "
        "A clean success (+2).",
        "Faces with a * were entered by hand.",
    ]


def test_what_is_taken_back_after_it_was_copied_is_told(game):
    game.run("check Kira str dc=14 dice=9", "forum-reply", "amend dc=11", "amend dc=10")
    amended, _, status = reply(game)
    assert amended.startswith("#5: Kira checks Strength (amends #3, which no longer stands): 12")
    assert status == "Status of Kira: unhurt"
    game.run("undo")
    undone, restored, _ = reply(game)
    assert undone == "#6: This undoes #5 (Kira checks Strength), which no longer stands."
    assert restored.startswith("#4: Kira checks Strength (stands again): 12")
    game.run("set Kira luck=1")
    game.run("roll d6", "forum-reply", "undo 7")
    assert "nothing new" in game.refusal("forum-reply").message


def test_a_secret_roll_is_counted_and_a_hidden_sheet_gives_only_totals(game):
    game.run("add Shade str=77 hidden=yes", "check Kira str dc=5 secret=yes dice=9 for=lurking")
    game.run("check Shade str dc=5 dice=3", "adjust Shade stamina=-2")
    secret, check, _ = reply(game)
    assert secret == "#4: A secret roll or change."
    assert check.startswith("#5: Shade makes a check: 80*.")


def test_the_typed_reply_moves_on_and_can_be_had_again(game):
    game.run("roll d6", "scene Docks", "roll d8")
    first = game.run("forum-reply")
    assert "d8" in first["bbcode"]
    assert "d6" not in first["bbcode"]
    assert game.refusal("forum-reply").kind == "illegal"
    assert game.run("forum-reply again=yes") == first
    assert "d6" in game.text("forum-reply scene=Opening")


@pytest.mark.parametrize("book", BOOKS)
def test_no_open_roll_that_stands_is_dropped(book):
    with Game(book) as game:
        for line in random_play.script(book, 2, 80, 0.05):
            random_play.attempt(game, line)
        text = as_text(game.play("forum-reply"))
        public = game.session().public
        standing = [each for each in public.results(1, public.last_entry()) if each.standing]
        rolls = [(each.number, roll) for each in standing for roll in each.report.rolls]
    assert len(rolls) > 5
    for number, roll in rolls:
        assert re.search(rf"(?m)^#{number} .* {roll.total}\b", text)
