"""What a player reads of a move, and can check."""

import pytest

from rollbook import as_text
from rollbook.features.reading.gists import gist_of
from tests.books.own.campaigns import campaign, table
from tests.support.seating import send

RULES = """[stats]
Level = 1
AC = 0
[pools]
HP = { full = 9, out = 0, refills = true }
Stamina = { full = 2, refills = true }
[conditions]
Bleeding = {}
[values]
Size = "Sizes(Level)"
[tables.Sizes]
"1-30" = 6
[moves.strike]
costs = { Stamina = 1 }
roll = "2d6 - target.AC"
outcomes = [
  { name = "Hit", when = "roll >= 7", says = "By {roll}.", target_loses = { HP = "d10" } },
  { name = "Miss" },
]
[moves.rest]
outcomes = [{ name = "Rested", gains = { Stamina = 2 } }]
[moves.clash]
options.Stance.choices = ["rock", "paper"]
target_options.Guard.choices = ["rock", "paper"]
outcomes = [{ name = "Win", when = "Stance > target.Guard" }, { name = "Tie", then = "Coin" }]
[moves.feint]
roll = "d(Size)"
against = "if(target.AC > 0, target.AC, d20)"
outcomes = [{ name = "Fooled", when = "margin > 0" }, { name = "Seen" }]
[follow_ups.Coin]
roll = "d2"
outcomes = [{ name = "Heads", when = "roll == 1" }, { name = "Tails" }]
[[events]]
name = "Bleed"
on = "turn start"
when = "Bleeding"
loses = { HP = 9 }
"""


def one_line(text):
    return " ".join(text.split())


@pytest.fixture
def game():
    with table(RULES, "table player-dice=yes") as game:
        yield game


def test_both_sides_options_are_told_once_the_target_has_answered(game):
    assert "paper" not in game.text("clash Kira target=Tam stance=paper")
    text = as_text(send(game, "other", "respond Tam"))
    assert "Kira declares Stance paper." in text
    assert "Tam declares Guard rock." in text


def test_the_plain_answer_is_named_for_its_option_and_takes_no_idle_bonus(game):
    game.run("clash Kira target=Tam")
    session = game.session()
    ctx = session.context()
    (move,) = session.book.awaited(ctx, ctx.sheets(["Tam"]))
    assert [button.label for button in move.buttons] == ["Guard rock", "Guard paper"]
    assert "would change nothing" in game.refusal("respond Tam bonus=+1").cause


def test_a_player_sees_their_own_dice_and_nothing_of_a_hidden_sheet(game):
    game.run("set Vorn AC=-40 hidden=yes")
    answer = send(game, "own", "strike Kira target=Vorn dice=5,6")
    text = one_line(as_text(answer))
    assert "Kira has on the dice: 11 = 2d6 (5, 6; entered by hand)" in text
    assert "Hit, with 11 on the dice" in answer.report.brief[1].text
    assert "40" not in text
    assert "51" not in repr(answer)
    assert "By 51." in game.text("show")


def test_a_spare_damage_die_is_set_aside_but_not_one_that_nothing_could_use(game):
    assert "Entered, but not needed: 7." in game.text("strike Kira target=Tam dice=1,1,7")
    assert "Too many dice" in game.refusal("strike Kira target=Tam dice=6,6,7,7").cause


def test_dice_are_called_dice_and_not_by_their_formula(game):
    assert "Tam rolls 9 = d20 (9;" in one_line(game.text("feint Kira target=Tam dice=3,9"))
    game.run("clash Kira target=Tam")
    assert "Kira rolls a d2 for Coin: 1 (" in one_line(game.text("respond Tam dice=1"))


def test_a_die_that_is_past_its_tables_last_row_is_refused(game):
    game.run("set Kira Level=31")
    assert "no row for 31" in game.refusal("feint Kira target=Tam").cause
    assert "no row for 31" in game.refusal("odds feint Kira target=Tam").cause


def test_someone_whom_an_event_puts_out_is_said_to_be_out(game):
    game.run("fight Kira vs Tam", "adjust Tam Bleeding=+2")
    text = game.text("pass Kira")
    assert text.count("Tam is out.") == 1
    assert text.index("Tam loses 9 HP.") < text.index("Tam is out.") < text.index("fight is over")


def test_the_last_blow_of_a_fight_is_not_folded_away(game):
    game.run("adjust Kira,Tam HP=-1 Stamina=-1", "fight Kira vs Tam")
    answer = game.play("strike Kira dice=6,6,10")
    gist = gist_of(answer.report, game.log.entry(answer.report.entry), game.session().book)
    assert {"Hit, with 12.", "Tam loses 8 HP."} <= {line.text for line in gist.verdict}
    assert "After the fight, Tam's HP goes back to 9." in as_text(answer)


def test_the_odds_of_a_fight_have_a_spent_fighter_rest():
    with campaign(RULES, "add Ana HP=2", "add Bo HP=2") as game:
        result = game.run("odds fight Ana vs Bo")
        assert result["assumes"][0] == "Assumes that everyone uses strike, or else rest."
        assert result["endless"] == 0


def test_a_refill_of_several_names_them_unless_one_is_hidden(game):
    assert "Kira and Tam are refreshed" in game.text("refill Kira,Tam")
    game.run("add Lurker hidden=yes")
    assert "Several are refreshed" in game.text("refill Kira,Lurker")


@pytest.mark.parametrize(
    ("effect", "is_remarked"),
    [
        ('loses = { HP = "2 - Armor" }', True),
        ('gains = { HP = "d2 - Armor" }', True),
        ('loses = { HP = "4 - Armor" }', False),
        ('sets = { Mood = "2 - Armor" }', False),
    ],
)
def test_an_amount_below_nothing_is_said_to_count_as_nothing(effect, is_remarked):
    rules = f"""[stats]
Armor = 3
Mood = 0
[pools]
HP = {{ full = 9 }}
[moves.fall]
outcomes = [{{ name = "Ouch", {effect} }}]
"""
    with table(rules) as game:
        assert ("counts as 0" in one_line(game.text("fall Kira"))) == is_remarked
