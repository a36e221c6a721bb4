"""Mistakes, renames, changes to sheets, and pages that were left open."""

from pathlib import Path

import pytest

from rollbook.books.own import rules
from rollbook.web.own_rules.explaining import FOR_A_FORM
from tests.support.html_forms import Page
from tests.support.own_rules import BRAWL, WITHOUT_LUCK
from tests.web.own_rules.editing import Editor
from tests.web.own_rules.test_entering_systems import EVERYTHING


def test_a_save_is_one_entry_that_can_be_undone(gm):
    page = gm.open("moves", "jab").row("outcomes.0", when="12")
    assert "Saved as entry 4" in page.save().words
    page.save()  # a double tap
    assert gm.entries == 4
    assert gm.file.moves["jab"].outcomes[0].when == "roll >= 12"
    gm.play("undo")
    assert gm.text == BRAWL


@pytest.mark.parametrize(
    ("part", "name", "box", "text", "cause"),
    [
        ("moves", "jab", "roll", "d20 + Mihgt", "Did you mean Might?"),
        ("moves", "jab", "name", "undo", "one of Rollbook's own verbs"),
        ("moves", "jab", "name", "", "Give the move a name."),
        ("moves", "jab", "outcomes.0.when", "", "Finish this in the box"),
        ("moves", "jab", "outcomes.0.when", "d6", "under “More rolls”"),
        ("moves", "jab", "outcomes.1.name", "Hit", "here twice"),
        ("moves", "jab", "outcomes.0.effects.0.amount", "2 x 3", "write * in place of x"),
        ("moves", "jab", "outcomes.1.effects.0.amount", "1", "Choose what changes."),
        ("moves", "jab", "cooldown", "two", "a plain number"),
        ("pools", "HP", "name", "luck", "Another pool has this name"),
        ("pools", "HP", "name", "Might", "called Might already"),
        ("pools", "HP", "full", "HP", "circle"),
        ("stats", "", "stats.0.name", "3rd", "starts with a letter"),
        ("stats", "", "stats.1.name", "might", "here twice"),
    ],
)
def test_a_mistake_stands_beside_its_box_and_keeps_the_text(gm, part, name, box, text, cause):
    page = gm.open(part, name).fill({box: text}).press("Save")
    assert page.status == 400
    assert cause in page.fault(box)
    assert page[box] == text
    assert gm.text == BRAWL


def test_a_new_pool_puts_nobody_out_by_accident(gm):
    assert gm.open("pools")["out"] == ""
    page = gm.open("pools").fill(name="Stress", out="0", counts_up=True).press("Save")
    assert "everyone would be out" in page.fault("out")


def test_every_rewording_is_of_something_that_the_loader_says():
    source = "".join(file.read_text("utf-8") for file in Path(rules.__file__).parent.rglob("*.py"))
    assert [words for words in FOR_A_FORM if words not in source] == []


def test_what_a_move_still_needs_is_not_removed(gm):
    assert "cannot be removed while it is used in the move “jab”" in gm.open("pools", "HP").words
    assert "In the move “jab”" in gm.open("stats").press("Remove stat 1").press("Save").words
    old_page = gm.open("pools", "Luck")
    gm.open("moves", "jab").row("outcomes.1.effects.0", amount="1", name="Luck").save()
    assert "In the move “jab”: No pool" in old_page.press("Yes, remove it").words
    assert (list(gm.file.pools), list(gm.file.stats)) == (["HP", "Luck"], ["Might"])


def test_a_change_to_sheets_is_told_first(gm):
    gm.play("adjust Ana Luck=-1")
    asked = gm.open("pools", "Luck").press("Yes, remove it")
    assert "Ana: Luck 2" in asked.words
    assert gm.text == BRAWL
    gm.play("adjust Ana Luck=-1")
    asked = asked.press("Go ahead")
    assert "Ana: Luck 1" in asked.words
    assert gm.text == BRAWL
    asked.press("Go ahead")
    assert asked.press("Go ahead").status == 200
    assert list(gm.file.pools) == ["HP"]


def test_renames_carry_values_and_formulas(gm):
    gm.play("adjust Ana HP=-4")
    gm.open("stats").row("stats.0", name="Raw Power").save()
    gm.open("pools", "HP").fill(name="Vigour").save()
    page = gm.open("choices", "Rank").fill(name="Grade").row("words.1", name="Keeper")
    page.save()
    page.save()
    gm.open("moves", "jab").fill(name="Quick jab").save()
    move = gm.file.moves["quick-jab"]
    assert (move.roll, move.outcomes[0].target_loses) == ("d20 + Raw Power + Grade", {"Vigour": 3})
    assert gm.play("quick-jab Ana target=Bo dice=1")["roll"] == 1 + 2 + 4
    assert gm.play("sheet Ana")["pools"]["Vigour"] == 6


def test_two_names_can_be_swapped(gm):
    gm.open("stats").row("stats.1", name="Wits", value="7").save()
    gm.open("stats").row("stats.0", name="Wits").row("stats.1", name="Might").save()
    assert gm.file.moves["jab"].roll == "d20 + Wits + Rank"
    assert gm.play("sheet Ana")["traits"] == {"Wits": 2, "Might": 7}


def test_words_tables_values_and_follow_ups_are_renamed_where_they_are_used(in_memory):
    gm = Editor(in_memory, file=EVERYTHING.encode())
    gm.open("choices", "Element").row("words.0", name="Hot ash").save()
    gm.open("tables", "Edge").fill(name="Wheel").save()
    gm.open("follow_ups", "Injury").fill(name="Wound").save()
    gm.open("values").row("values.1", name="Twice", value="2 * Bonus").save()
    gm.open("values").row("values.0", name="Half").save()
    hit = gm.file.moves["blast"].outcomes[0]
    assert hit.when == "margin >= 0 and Element == 'Hot ash'"
    assert (hit.then, hit.target_then) == ("Wound", "Wound")
    assert "Wheel(Element" in hit.values["extra"]
    assert gm.file.tables["Wheel"].keys() == {"Hot ash", "else"}
    assert gm.file.values == {"Half": "Level // 2", "Twice": "2 * Half"}


def test_arranging_outcomes_loses_nothing(gm):
    page = gm.open("moves", "jab").fill(about="Quick").press("Add an outcome")
    page.row("outcomes.1", name="Great", test="the first die shows…", when="20")
    page = page.press("Move outcome 2 down").press("Move outcome 3 up").press("Move outcome 2 up")
    page.save()
    move = gm.file.moves["jab"]
    tests = [(outcome.name, outcome.when) for outcome in move.outcomes]
    assert tests == [("Great", "face == 20"), ("Hit", "roll >= 10"), ("Miss", None)]
    assert (move.about, move.outcomes[1].target_loses) == ("Quick", {"HP": 3})


def test_two_gms_on_different_pages_do_not_meet(gm):
    pool = gm.open("pools", "Luck").fill(full="5")
    gm.open("moves", "jab").fill(uses="2").save()
    pool.save()
    assert (gm.file.pools["Luck"].full, gm.file.moves["jab"].uses) == (5, 2)


def test_two_gms_on_one_page_both_keep_their_changes(gm):
    mine = gm.open("moves", "jab").row("outcomes.0.effects.0", amount="d6")
    theirs = gm.open("moves", "jab").press("Add an outcome").press("Move outcome 2 up")
    theirs.row("outcomes.0", name="Great", test="the first die shows…", when="20").save()
    gm.open("pools", "HP").fill(name="Vigour").save()
    together = mine.press("Save")
    assert together.status == 409
    together.save()
    great, hit, _ = gm.file.moves["jab"].outcomes
    assert (great.name, great.target_loses, hit.target_loses) == ("Great", {}, {"Vigour": "d6"})


def test_going_back_and_saving_more_adds_nothing_twice(gm):
    page = gm.open("stats").row("stats.1", name="Wits", value="1")
    page.save()
    page.row("stats.1", value="2").row("stats.2", name="Grace").press("Save").save()
    assert gm.file.stats == {"Might": 1, "Wits": 2, "Grace": 0}


def test_a_move_that_was_removed_meanwhile_is_not_lost(gm):
    mine = gm.open("moves", "jab").fill(uses="2")
    gm.open("moves", "jab").press("Yes, remove it")
    assert "has been renamed or removed" in gm.open("moves", "jab").words
    mine.press("Save").save()
    assert gm.file.moves["jab"].uses == 2


def test_a_file_is_loaded_only_once_its_changes_have_been_seen(gm):
    page = gm.visit("/rulebook/load").fill(file=WITHOUT_LUCK.encode())
    asked = page.press("See what it would change")
    assert "Ana: Luck" in asked.words
    assert gm.text == BRAWL
    asked.press("Go ahead")
    asked.press("Go ahead")
    assert (gm.text, gm.entries) == (WITHOUT_LUCK, 4)


def test_a_loaded_file_can_rename_things(gm):
    gm.play("adjust Ana HP=-4")
    text = BRAWL.replace("HP", "Vigour")
    page = gm.visit("/rulebook/load").fill(file=text.encode(), renames="HP:Vigour")
    page.press("See what it would change").press("Go ahead")
    assert gm.play("sheet Ana")["pools"]["Vigour"] == 6


def test_a_bad_file_is_refused_with_its_place(gm, in_memory):
    bad = BRAWL.replace("d20 + Might", "d20 + Mihgt")
    page = gm.visit("/rulebook/load").fill(file=bad.encode()).press("See what it would change")
    assert "moves > jab > roll" in page.page.cause
    assert "Mihgt" in page["text"]
    front = Editor(in_memory, "Second", file=bad.encode()).landing
    assert "moves > jab > roll" in front.page.cause
    assert Editor(in_memory, "Second").landing.status == 200


def test_a_player_can_read_the_rules_and_change_nothing(gm, in_memory):
    token = gm.play("invite Cy role=player plays=Bo")["token"]
    player = in_memory.guest().client
    player.get(f"/join/{token}")
    assert "The target loses 3 HP." in player.get(f"{gm.table}/rulebook").text
    for path in ("edit", "edit/stats", "load"):
        assert player.get(f"{gm.table}/rulebook/{path}").status_code == 403
    form = gm.open("pools", "HP").fill(full="99")
    form.client = player
    form.changes["_csrf_token", 0] = Page(player.get(gm.table)).soup.body["data-csrf"]
    assert form.press("Save").status == 403
    assert gm.text == BRAWL
