"""The chances beside a move, and trying faces."""

import pytest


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
