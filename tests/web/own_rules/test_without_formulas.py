"""Lists, ticks and grids that spare a GM a formula, and what their rules are called."""

import pytest

from rollbook.books.own.rules.loading import mistakes_in
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.word_limits import Requires
from tests.books.own.house_systems import SYSTEMS
from tests.web.own_rules.editing import Editor


def test_the_other_sides_die(gm):
    page = gm.open("moves", "jab").fill(against="d20")
    page.row("outcomes.0", test="the other side's first die shows…", when="20").save()
    assert gm.play("jab Ana target=Bo dice=1,20")["outcome"] == "Hit"
    assert gm.play("jab Ana target=Bo dice=20,19")["outcome"] == "Miss"
    assert gm.open("moves", "jab")["outcomes.0.test"] == "their-face"


def tick(page, word, is_ticked=True):
    [field] = [each for each in page.form.fields.values() if each.tag.get("value") == word]
    page.changes[field.key] = word if is_ticked else None
    return page


def test_a_move_for_some_words_of_a_choice(in_memory):
    gm = Editor(in_memory, file=SYSTEMS["clan-ranks"].read_bytes())
    page = gm.open("moves", "soothe")
    assert page["requires"] == ""
    tick(tick(page, "Class == Shaman", False), "Class == 'Fighter'")
    tick(page, "Rank == 'Seer'").fill(requires="HP > 1 or AC").save()
    limit = "(Class == Mender or Class == 'Fighter') and Rank == 'Seer' and (HP > 1 or AC)"
    assert gm.file.moves["soothe"].requires == limit
    page = gm.open("moves", "soothe")
    assert page["requires"] == "HP > 1 or AC"
    page.save()
    assert gm.file.moves["soothe"].requires == limit


@pytest.mark.parametrize(
    "formula",
    [
        "Class == Mender and HP or AC",
        "Class == Mender and Class == Seer",
        "Class == Mender or Rank == Seer",
        "Class == Mender and (HP) or (AC)",
        "(Class == Mender and HP)",
    ],
)
def test_a_limit_that_ticks_cannot_say_stays_in_its_box(formula):
    names = {"Class": ["Mender", "Seer"], "Rank": ["Seer"]}
    typed = Requires().show({"requires": formula}, names)
    assert typed.text("requires") == formula
    assert Requires().read(Boxes(typed), ()) == {"requires": formula}


def fill_cells(page, cells):
    for label, text in cells.items():
        page.fill({page.page.soup.find("input", attrs={"aria-label": label})["name"]: text})
    return page


def test_a_table_by_two_choices_is_a_grid(gm):
    page = gm.open("tables").fill(name="Edge", _down="Rank", _across="Rank").press("Show the grid")
    cells = {"Novice with Warden": "0.5", "Warden with Novice": "d", "What an empty box gives": "1"}
    page = fill_cells(page, cells).press("Save")
    assert [box["aria-label"] for box in page.page.soup.select("[aria-invalid]")] == [
        "Warden with Novice"
    ]
    fill_cells(page, {"Warden with Novice": "2"}).save()
    edge = {"Novice": {"Warden": 0.5}, "Warden": {"Novice": 2}, "else": 1}
    assert gm.file.tables["Edge"] == edge

    page = gm.open("tables", "Edge")
    fill_cells(page, {"Novice with Warden": "", "Warden with Warden": "d4"}).save()
    assert gm.file.tables["Edge"] == {"Warden": {"Novice": 2, "Warden": "d4"}, "else": 1}


def test_two_gms_fill_one_grid(in_memory):
    gm = Editor(in_memory, file=SYSTEMS["element-wheel"].read_bytes())
    mine = gm.open("tables", "Beats")
    fill_cells(gm.open("tables", "Beats"), {"Wind with Fire": "3"}).save()
    fill_cells(mine, {"Wind with Ice": "4"}).press("Save").save()
    assert gm.file.tables["Beats"]["Wind"] == {"Fire": 3, "Ice": 4}


@pytest.mark.parametrize("starter", ["plain", "bands"])
def test_rules_go_by_the_campaigns_name_until_they_have_their_own(in_memory, starter):
    gm = Editor(in_memory, "Marsh", starter=starter)
    assert gm.visit("/rulebook").page.soup.h1.text == "Marsh"
    gm.open("about").fill(title="Fen Law").save()
    assert gm.visit("/rulebook").page.soup.h1.text == "Fen Law"


ADVICE = "Leave the comma out of 10,000, and write 10000."


@pytest.mark.parametrize("formula", ["XP >= 10,000", "(XP + 10,000) * 2", "min(XP, 10,000)"])
def test_a_thousands_comma_in_a_formula(formula):
    rules = {"title": "Ours", "stats": {"XP": 0}, "values": {"Far": formula, "Two": "max(1,500)"}}
    assert [mistake.cause for mistake in mistakes_in(rules)] == [ADVICE]


def test_a_thousands_comma_in_a_box(gm):
    page = gm.open("stats").row("stats.0", value="10,000").press("Save")
    assert page.fault("stats.0.value") == ADVICE
    page = gm.open("tables").fill(name="Tier").row("rows.0", name="10,000+", value="2")
    assert page.press("Save").fault("rows.0.name") == ADVICE


def test_a_condition_that_lasts_until_used(gm):
    page = gm.open("conditions")
    page.row("conditions.0", name="Aimed", modifier="1", lasts="until used").save()
    assert "“Aimed” lasts until a roll has used it" in gm.visit("/rulebook").words


def test_the_chart_says_where_a_bonus_belongs_in_rolling_under(gm):
    page = gm.open("moves", "jab").fill(roll="d20", roll_plus="nothing")
    page.fill(against_plus="the actor's Might")
    page = page.row("outcomes.0", test="the roll is at or under “Against”").press("Work it out")
    assert "makes “Hit” rarer" in page.words
    page = page.fill(against="modifier").press("Work it out")
    assert "rarer" not in page.words
    page.save()
    assert "against your bonuses and penalties + your Might" in gm.visit("/rulebook").words
