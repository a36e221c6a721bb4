"""Moves, answers and fights under a group's own rules."""

from datetime import UTC, datetime, timedelta

import pytest

from rollbook import Refusal, as_text
from rollbook.features.catching_up import pasting, teaching
from rollbook.features.sheets.view import SheetView
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.deadline_sweep import enforce_deadlines
from rollbook.referee.lobby import Lobby
from rollbook.render import data
from tests.books.own.campaigns import campaign, table
from tests.support.helpers import OWN
from tests.support.seating import seat, send, table_of

DUEL = """[stats]
Armour = 0
[pools.HP]
full = 5
out = 0
[moves.power-strike]
roll = "d20"
against = "d20"
outcomes = [{ name = "Hit", when = "margin > 0", target_loses = { HP = 1 } }, { name = "Miss" }]
[moves.net]
requires = "target.HP < 3"
roll = "d(target.HP + 10) - target.Armour"
outcomes = [{ name = "Caught", target_loses = { HP = 1 } }]
"""


@pytest.fixture
def game():
    with table_of(OWN) as game:
        yield game


def hp(game, name):
    return game.sheet(name)["pools"]["HP"]


def refused(game, person, line):
    with pytest.raises(Refusal) as caught:
        send(game, person, line)
    return caught.value


def test_fighters_take_turns_in_the_order_that_they_rolled(game):
    assert game.run("fight Kira,Tam vs Vorn dice=5,20,10")["waiting_on"] == ["Tam"]
    assert "Tam's turn" in refused(game, "own", "attack Kira").cause
    assert game.run("pass Tam")["waiting_on"] == ["Vorn"]
    assert "needs a target" in game.refusal("attack Vorn").cause
    assert game.run("attack Vorn target=Kira dice=20")["waiting_on"] == ["Tam"]
    assert "Kira loses the turn" in game.text("show")
    (board,) = SheetView(game.session()).boards(1)
    assert board.title == "Round 2 of 6"
    assert [place.name for side in board.sides for place in side if not place.ready] == ["Tam"]


def test_a_won_fight_ends_and_pays_out_and_an_undo_brings_it_back(game):
    game.run("adjust Vorn HP=-6", "fight Kira vs Vorn dice=20,1")
    assert game.run("attack Kira dice=15,1")["winners"] == ["Kira"]
    assert game.sheet("Kira")["pools"]["XP"] == 5
    assert game.run("status")["under_way"] == []
    assert game.run("undo", "status")["waiting_on"] == ["Kira"]


def test_the_last_round_is_won_on_points(game):
    game.run("adjust Kira HP=-1", "fight Kira vs Vorn dice=20,1")
    assert game.run(*["pass Kira", "pass Vorn"] * 6)["winners"] == ["Vorn"]


def test_uses_are_limited_only_in_a_fight(game):
    game.run("heal Kira target=Kira", "heal Kira target=Kira", "fight Kira vs Vorn dice=20,1")
    game.run("heal Kira target=Kira", "pass Vorn")
    assert "no uses of heal left" in game.refusal("heal Kira target=Kira").cause
    (wait,) = waits_of(game.session())
    assert "heal" not in [button.command.verb() for button in wait.move.buttons]
    game.run("stop Kira", "heal Kira target=Kira")


def test_outside_a_fight_each_move_or_pass_counts_down(game):
    game.run("fire-bolt Kira target=Tam dice=1,6", "attack Kira target=Tam dice=20")
    game.run("fire-bolt Kira target=Tam dice=1,6")
    assert "must go without" in game.refusal("fire-bolt Kira target=Tam").cause
    assert "Stunned" in game.refusal("check Tam").cause
    game.run("pass Tam", "check Tam dice=10")
    assert "nothing to wait out" in game.refusal("pass Tam").cause


def test_the_turn_moves_on_from_someone_who_is_put_out_renamed_or_gone(game):
    game.run("add Ash", "fight Kira,Tam,Ash vs Vorn dice=20,15,10,5")
    assert game.run("adjust Kira HP=-9")["waiting_on"] == ["Tam"]
    assert game.run("rename Tam Tamsin", "status")["waiting_on"] == ["Tamsin"]
    assert "still faces" in game.refusal("retire Tamsin").cause
    assert game.run("leave Tamsin")["waiting_on"] == ["Ash"]
    assert game.run("join Tamsin with=Vorn", "pass Ash", "pass Vorn")["waiting_on"] == ["Tamsin"]
    assert game.run("leave Ash")["winners"] == ["Vorn", "Tamsin"]


def test_a_fight_in_which_nobody_can_ever_act_is_a_draw():
    rules = DUEL + '[conditions]\nFrozen = { loses_turn = true, lasts = "fight" }'
    with campaign(rules, "add Ana", "add Bo", "adjust Ana,Bo Frozen=+1") as game:
        assert game.run("fight Ana vs Bo")["winners"] == []


def test_without_turns_anyone_may_act_again():
    with campaign(DUEL + "[fight]\nturns = false", "add Ana", "add Bo") as game:
        assert game.run("fight Ana vs Bo")["waiting_on"] == ["Ana", "Bo"]
        assert game.run("power-strike Bo", "power-strike Bo")["waiting_on"] == ["Ana"]
        assert game.run("pass Ana")["round"] == 2


def test_a_squad_moves_together_and_spares_a_target_who_is_out(game):
    game.run("add Imp count=3", "fight Imp* vs Kira,Tam dice=20,2,1,15,10")
    result = game.run("attack Imp* target=Kira dice=20,15,4")
    assert result["outcomes"] == {"Imp 1": "Crushing", "Imp 2": "Hit"}
    assert result["waiting_on"] == ["Imp 3"]


def test_an_amendment_keeps_each_rollers_dice():
    with campaign(DUEL, "add Ana", "add Bo", "power-strike Ana target=Bo") as game:
        before = game.run("show")
        after = game.run("amend bonus=+30")
        assert (after["roll"], after["against"]) == (before["roll"] + 30, before["against"])
        assert hp(game, "Bo") == 4


def test_a_target_is_asked_to_declare_and_roll(game):
    assert game.run("grapple Kira target=Tam dice=3")["waiting_on"] == ["Tam"]
    assert "still waits for Tam" in refused(game, "own", "check Kira").cause
    assert refused(game, "own", "respond Tam").kind == "forbidden"
    (wait,) = waits_of(game.session())
    assert [button.label for button in wait.move.buttons] == ["Roll", "Brace 1"]
    result = game.run("respond Tam brace=yes dice=4")
    assert (result["outcome"], result["roll"], result["against"]) == ("Reversed", 4, 7)
    assert game.run("amend brace=no")["outcome"] == "Held off"
    assert game.sheet("Tam")["pools"]["Spell Points"] == 3


def test_a_player_enters_no_face_of_a_target_who_is_asked(game):
    assert refused(game, "own", "grapple Kira target=Tam dice=6").kind == "forbidden"
    game.run("table player-dice=yes")
    assert "Too many" in refused(game, "own", "grapple Kira target=Tam dice=6,1,4").cause
    assert refused(game, "own", "grapple Kira target=Tam target-brace=0").kind == "forbidden"
    send(game, "own", "grapple Kira target=Tam dice=6")
    assert "Too many" in refused(game, "other", "respond Tam dice=1,1").cause
    assert send(game, "other", "respond Tam dice=1").result["outcome"] == "Thrown"


def test_several_targets_answer_one_by_one_where_the_forum_rolls(game):
    game.run("table forum-dice=yes", "fire-bolt Kira target=Tam,Vorn dice=4")
    assert game.run("respond Vorn dice=1", "rename Vorn Vex", "status")["waiting_on"] == ["Tam"]
    assert game.run("respond Tam dice=6")["outcomes"] == {"Tam": "Fizzles", "Vex": "Alight"}
    assert game.sheet("Kira")["pools"]["Spell Points"] == 2


def test_a_move_whose_target_is_put_out_is_called_off(game):
    game.run("grapple Kira target=Tam")
    assert game.run("adjust Tam HP=-9")["waiting_on"] == []
    assert "called off" in game.text("show")


@pytest.mark.parametrize(("rule", "played"), [("pass", "pass"), ("play", "attack")])
def test_a_deadline_takes_a_turn_and_answers_a_move(game, rule, played):
    now = [datetime.now(UTC)]
    game.runtime.clock = lambda: now[0]

    def overdue():
        now[0] += timedelta(hours=2)
        enforce_deadlines(Lobby(game.database, game.runtime), game.campaign)
        return game.log.entry(game.log.length()).verb

    game.run(f"rule overdue={rule}", "table deadline=1h", "set Tam HP=50")
    game.run("fight Kira vs Tam dice=20,1", "grapple Kira")
    assert overdue() == "respond"
    game.run("refill Kira,Tam")
    assert overdue() == played


def test_what_a_player_gets_of_a_hidden_target_is_the_same_whatever_its_numbers():
    def seen(numbers):
        with table(DUEL, f"add Ogre hidden=yes {numbers}", "table player-dice=yes") as game:
            game.run("fight Kira vs Ogre")
            answers = [send(game, "own", "power-strike Kira dice=20")]
            game.run("pass Ogre")
            refusals = [refused(game, "own", "net Kira dice=99")]
            refusals.append(refused(game, "own", "odds power-strike Kira"))
            answers.append(send(game, "own", "net Kira"))
            session = game.sit(seat(game, "own"))
            entries = game.log.between(1, 99)
            dice = [die for entry in entries for die in session.secrecy.dice_of(entry)]
            (board,) = SheetView(session).boards(1)
            return [*map(data.render, answers + refusals), dice, board], answers[-1]

    caught, _ = seen("HP=3 Armour=1")
    assert caught == seen("HP=3 Armour=7")[0]
    too_strong, answer = seen("HP=30 Armour=1")
    assert too_strong == seen("HP=40 Armour=7")[0]
    assert "It comes to nothing" in as_text(answer)
    assert too_strong[2:4] == caught[2:4]  # the refusals


def test_the_brief_form_has_the_totals_and_what_changed(game):
    report = game.play("attack Kira target=Tam dice=12,3").report
    assert [line.text for line in report.brief] == [
        "Hit, with 13 against 9 (entered by hand).",
        "Tam loses 3 HP.",
    ]


def test_a_task_is_done_by_the_outcomes_that_it_names(game):
    assert "Success, Slip or Failure" in game.refusal("task Door move=check").cause
    game.run("task Door success=Success against=15 using=str", "call Kira task=Door")
    assert game.run("odds check Kira task=Door")["success"] == "2/5"
    assert "another move" in game.refusal("attack Kira task=Door").cause
    assert game.run("check Kira task=Door dice=12")["task"]["state"] == "open"
    assert game.run("check Kira task=Door dice=13")["task"]["state"] == "done"


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("attack Tam, rolled 12, 3", "attack Kira target=Tam dice=12,3"),
        ("Attack at Tam, +2, rolled 2, 3", "attack Kira target=Tam bonus=+2 dice=2,3"),
        ("fire bolt Tam and Vorn, Power 2, rolled 1, 2", "fire-bolt Kira target=Tam,Vorn power=2"),
        ("fire-bolt Tam, Vorn, rolled 1", "fire-bolt Kira target=Tam,Vorn dice=1"),
        ("check, rolled 12", "check Kira dice=12"),
    ],
)
def test_a_forum_post_states_a_move_in_plain_words(game, words, line):
    game.run("table forum-dice=yes")
    (row,) = pasting.play(game.session(), 1, f"Kira: {words}").rows
    assert game.log.entry(row.entry).line.startswith(line)


def test_the_lines_that_a_reply_teaches_can_be_pasted_back():
    with table(DUEL, "table forum-dice=yes", "fight Kira vs Tam") as game:
        taught = []
        for face in (15, 3):
            session = game.session()
            (wait,) = waits_of(session)
            sheet = session.sheet(wait.move.who)
            taught.append(teaching.action_line(session.book, wait.move, sheet, faces=True))
            pasting.play(session, 1, taught[-1].replace("?", str(face)))
        assert taught == ["Kira: power-strike Tam, rolled ?", "Tam: respond, rolled ?"]
        assert hp(game, "Tam") == 4


def test_a_pasted_line_gives_a_targets_face_only_where_players_may_enter_dice():
    with table(DUEL) as game:

        def paste(faces):
            (row,) = pasting.play(game.session(), 1, f"Kira: power-strike Tam, rolled {faces}").rows
            return row.entry and [die.by_hand for die in game.log.entry(row.entry).dice]

        assert paste("12") == [True, False]
        assert not paste("13, 1")
        game.run("table player-dice=yes")
        assert paste("14, 1") == [True, True]
