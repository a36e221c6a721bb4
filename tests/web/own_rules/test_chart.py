"""The chances beside a move, and trying faces."""

from fractions import Fraction

import pytest

from rollbook.web.own_rules.amount_odds import Amount, AmountOdds
from rollbook.web.own_rules.charting import _amount_table
from tests.books.own.house_systems import SYSTEMS
from tests.web.own_rules.editing import Editor


def worked_out(gm, boxes):
    return gm.open("moves", "jab").fill(boxes).press("Work it out")


def test_the_chances_follow_the_move_and_the_sample_sheet(gm):
    assert "Hit 3/5 60% Miss 2/5 40%" in gm.open("moves", "jab").words
    sheet = {"_sample:The actor:Might": "3", "_sample:The actor:Rank": "Warden"}
    assert "Hit 9/10 90%" in worked_out(gm, sheet).words
    assert "Hit 1/10 10%" in worked_out(gm, {"outcomes.0.when": "20"}).words


def test_a_sample_number_outlasts_a_half_typed_formula(gm):
    page = worked_out(gm, {"_sample:The actor:Might": "3", "roll": "d20 + Might +"})
    page = page.fill(roll="d20 + Might").press("Work it out")
    assert "Hit 7/10 70%" in page.words


@pytest.mark.parametrize(
    ("boxes", "words"),
    [
        ({"roll": "d6", "roll_plus": "nothing"}, "“Hit” can never happen."),
        ({"outcomes.0.when": "30"}, "“Hit” cannot happen with these sample sheets."),
        ({"against": "12"}, "No outcome looks at what the roll is against."),
        ({"outcomes.0.when": "Mihgt"}, "Outcome 1: "),
        ({"_sample:The actor:Might": "lots"}, "The actor's Might should be a number"),
        ({"_faces": "9"}, "Hit. roll: 10 (d20 9, Might 1"),
        ({"_faces": "9"}, "The target's HP goes from 10 to 7."),
        ({"_faces": "9", "requires": "Might > 5"}, "The actor cannot make this move, which"),
        ({"_faces": "21"}, "The d20 for roll cannot show 21."),
        ({"_faces": "9 4"}, "No die was needed for 4."),
        ({"_faces": "9", "outcomes.0.effects.0.amount": "d6"}, "the next die, a d6 for HP."),
    ],
)
def test_what_the_chart_says(gm, boxes, words):
    assert words in worked_out(gm, boxes).words
    assert gm.entries == 3


def test_odds_that_are_too_much_work_do_not_stop_a_save(gm):
    page = worked_out(gm, {"roll": "100d1000000kh50"})
    assert page.page.soup.select("#chances .note")
    assert not page.page.soup.select(".chance")
    page.save()
    assert gm.file.moves["jab"].roll == "100d1000000kh50 + Rank"


def test_a_table_may_list_the_words_of_another_move(gm):
    page = gm.open("moves").fill(name="aim").press("add:options").press("add:options.0.words")
    page.row("options.0", name="Part").row("options.0.words.0", name="head").save()
    gm.open("tables").fill(name="Harm").row("rows.0", name="head", value="2").save()
    assert "Hit 3/5" in gm.open("moves", "jab").words


@pytest.mark.parametrize(
    ("name", "sheets", "row"),
    [
        ("element-wheel", {"The target:Element": "Ice"}, "25 2.7% 35/1296 5.4% 35/648"),
        (
            "level-ladder",
            {"The actor:Level": "10", "The target:Level": "3"},
            "8 7% 7/100 21% 21/100",
        ),
    ],
)
def test_the_chances_of_each_amount(in_memory, name, sheets, row):
    page = Editor(in_memory, file=SYSTEMS[name].read_bytes()).open("moves", "attack")
    page = page.fill({f"_sample:{box}": text for box, text in sheets.items()}).press("Work it out")
    assert "The target loses HP How much Chance Or more" in page.words
    assert row in page.words


def test_a_sample_sheet_can_be_hurt_or_be_tougher_than_usual(gm):
    heal = {"outcomes.0.effects.0.kind": "the target gains", "outcomes.0.effects.0.amount": "d4"}
    assert "The target's HP never changes." in worked_out(gm, heal).words
    page = worked_out(gm, heal | {"_sample:The target:HP": "8", "_faces": "9 4"})
    assert "gains HP How much Chance Or more 1 15% 3/20 60% 3/5 2 45% 9/20 45% 9/20" in page.words
    assert "The target's HP goes from 8 to 10." in page.words
    page = worked_out(gm, {"_sample:The target:HP": "50", "_faces": "9"})
    assert "The target's HP goes from 50 to 47." in page.words


def test_what_a_counterattack_changes_is_charted(in_memory):
    gm = Editor(in_memory, file=SYSTEMS["cooldown-tactics"].read_bytes())
    page = gm.open("moves", "strike")
    assert page["_sample:The actor:HP"] == ""
    assert "The actor loses HP" in page.words


def test_damage_below_nothing_is_tried_as_no_change(gm):
    words = worked_out(gm, {"outcomes.0.effects.0.amount": "d4 - 2", "_faces": "9 1"}).words
    assert "For HP: d4 1, -2 The target's HP stays at 10." in words
    assert "HP: -1" not in words


def test_many_amounts_are_grouped_into_ranges():
    amounts = [Amount(n, Fraction(1, 198), Fraction(199 - n, 198)) for n in range(1, 199)]
    rows = _amount_table(AmountOdds("Bo loses HP", amounts)).rows
    shown = [(within.outcome, within.fraction, or_more.fraction) for within, or_more in rows]
    assert len(shown) == 20
    assert shown[1] == ("11 to 20", "5/99", "94/99")
    assert shown[-1] == ("191 to 198", "4/99", "4/99")
