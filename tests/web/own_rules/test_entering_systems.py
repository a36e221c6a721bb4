"""Real groups' systems go through the forms whole."""

import re

import pytest
from msgspec.structs import replace

from rollbook.books.own.rules import file as parts_of_a_file
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.writing import to_data, to_toml
from rollbook.books.own.sentences.sections import sections_of
from rollbook.books.own.starting import starters
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.parts import PARTS
from rollbook.web.own_rules.simple_formulas import ANY_FORMULA
from rollbook.web.own_rules.typed import packed, unpacked
from tests.books.own.house_systems import SYSTEMS, system
from tests.support.random_rules import random_rules
from tests.web.own_rules.editing import Editor

# Every setting of the file, none at its default.
EVERYTHING = """
title = "All of it"
about = "Two\\nlines"
halves = true
daily_moves = 2
day_starts = 5
stats = { Level = 1.5, "Magic Defence" = 0 }
choices.Element = ["Fire", "Water"]
pools.HP = { full = "10 + Level", out = -1, start = 5, least = -3, overfills = true }
pools.Stress = { counts_up = true, refills = true }
conditions.Stunned = { modifier = -2, loses_turn = true, lasts = "fight" }
values = { Bonus = "Level // 2" }
tables.Wounds = { "1-5" = 0, "6+" = "d4" }
tables.Edge = { Fire = { Water = 0.5, else = 1 }, else = 2 }
events = [{ name = "Rest", on = "win", when = "Stress", says = "Ah.", sets = { Stress = 0 } }]

[fight]
turns = true
order = "d6 + Level"
ties = "Level"
each_round = true
rounds = 3
winner = "HP"

[follow_ups.Injury]
about = "Ouch."
roll = "d4"
against = 2
values = { luck = "d2" }
outcomes = [{ name = "Hurt" }]

[moves.blast]
about = "Bang."
roll = "d20 + Aim"
against = "d6 + target.Dodge + target.Magic Defence"
values = { damage = "(Power)d6" }
requires = "Level >= 1"
costs = { HP = "Power" }
target_costs = { HP = "target.Dodge" }
uses = 2
cooldown = 1
options.Power = { least = 1, most = 3, default = 2 }
options.Aim = { choices = { body = "Level", head = -4 } }
target_options.Dodge = {}
targets = 3
ask = true
unmodified = true

[[moves.blast.outcomes]]
name = "Hit"
when = "margin >= 0 and Element == Fire"
says = "It lands."
values = { extra = "Wounds(roll) * Edge(Element, target.Element)" }
loses = { HP = 1 }
gains = { Stress = 1 }
sets = { Level = 2 }
target_loses = { HP = "damage + extra" }
target_gains = { Stress = 1 }
target_sets = { Stunned = 1 }
then = "Injury"
target_then = "Injury"

[[moves.blast.outcomes]]
name = "Miss"
"""
TEXTS = {name: path.read_text("utf-8") for name, path in SYSTEMS.items()} | {"all": EVERYTHING}
STARTERS = {name: text for name, text in starters().items() if text}


def pages_of(file):
    for part in PARTS.values():
        for name in file.get(part.key, {}) if part.noun else [""]:
            yield part, name


def test_no_setting_is_missing_from_everything():
    """So a setting that is added to the file fails these tests until a form has it."""
    kinds = [kind for kind in vars(parts_of_a_file).values() if isinstance(kind, type)]
    settings = {name for kind in kinds for name in getattr(kind, "__struct_fields__", ())}
    assert [name for name in settings if not re.search(rf"\b{name}\b", EVERYTHING)] == []


@pytest.mark.parametrize("name", TEXTS | STARTERS)
def test_the_boxes_alone_give_the_same_rules(name):
    original = load_rules((TEXTS | STARTERS)[name]).file
    assert to_toml(through_boxes(original)) == to_toml(original)


@pytest.mark.parametrize("seed", range(30))
def test_random_rules_mean_the_same_after_the_boxes(seed):
    """A number that was in quotes loses them."""
    original = load_rules(random_rules(seed))
    assert sections_of(load_rules(through_boxes(original.file))) == sections_of(original)


def through_boxes(original):
    file = to_data(original)
    rebuilt = {}
    for part, page in pages_of(file):
        boxes = Boxes(unpacked(packed(part.show(file, page))))
        rebuilt = part.put(rebuilt, boxes, page)
        assert boxes.faults == {}
    return load_rules(rebuilt).file


@pytest.mark.sweep
def test_opening_and_saving_every_page_changes_nothing(in_memory):
    for name, text in TEXTS.items():
        gm = Editor(in_memory, name, file=text.encode())
        for part, page in pages_of(to_data(gm.file)):
            assert gm.open(part.key, page).press("Save").status == 200, (name, part.key, page)
        assert (gm.text, gm.entries) == (text, 1), name


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_opens_with_no_formula_for_a_test(name):
    file = to_data(load_rules(STARTERS[name]).file)
    for part, page in pages_of(file):
        assert f"test={ANY_FORMULA}" not in packed(part.show(file, page))


def assert_is(gm, name):
    assert gm.file == replace(system(name).file, title=gm.file.title, about="")


def test_counter_duel_needs_no_formula(in_memory):
    gm = Editor(in_memory)
    gm.open("pools").fill(name="HP", full="3").save()
    page = gm.open("moves").fill(name="Attack", against="d20")
    page = page.press("Add an outcome").press("Add an outcome")
    page.row("outcomes.0", name="Critical", test="the roll wins by at least…", when="11")
    page.row("outcomes.0.effects.0", amount="2", name="HP")
    page.row("outcomes.1", name="Hit", test="the roll wins by at least…", when="1")
    page.row("outcomes.1.effects.0", amount="1", name="HP")
    page.row("outcomes.2", name="Counter", test="the roll loses by at least…", when="11")
    page.row("outcomes.2.effects.0", kind="the actor loses", amount="1", name="HP")
    page = page.row("outcomes.3", name="Dodge").press("Work it out")
    assert "Critical 9/80 11.2% Hit 29/80 36.2% Counter 9/80 11.2% Dodge 33/80" in page.words
    page.save()
    gm.open("fight").fill(order="d20").save()
    assert_is(gm, "counter-duel")
    gm.play("add Ana", "add Bo", "fight Ana vs Bo dice=20,1")
    assert gm.play("attack Ana target=Bo dice=19,2")["outcome"] == "Critical"


def test_rank_bands(in_memory):
    gm = Editor(in_memory)
    gm.open("stats").row("stats.0", name="Injury").save()
    page = gm.open("choices").fill(name="Rank")
    for number, word in enumerate(["Novice", "Member", "Warden"]):
        page.row(f"words.{number}", name=word, value=str(2 * number))
    page.save()
    bands = {"Backfire": "2", "Weak": "6", "As planned": "14", "Boosted": "18"}
    moves = {"act": {"roll": "d20 + Rank - Injury"}, "decide": {"unmodified": True}}
    for verb, boxes in moves.items():
        page = gm.open("moves").fill(boxes, name=verb)
        page = page.press("Add an outcome").press("Add an outcome").press("Add an outcome")
        for number, (name, top) in enumerate(bands.items()):
            page.row(f"outcomes.{number}", name=name, test="the roll is at most…", when=top)
        page.row("outcomes.4", name="Critical").save()
    assert_is(gm, "rank-bands")


def test_what_was_entered_simply_opens_simply(in_memory):
    gm = Editor(in_memory, starter="hit-and-damage")
    page = gm.open("moves").fill(name="trip", roll="2d6", roll_plus="Speed", against="d6")
    page.fill(against_plus="the target's Speed")
    page.row("outcomes.0", test="the roll loses by at least…", when="3").save()
    again = gm.open("moves", "trip")
    assert {key: again.form.fields[key].start for key in page.changes} == page.changes
    move = gm.file.moves["trip"]
    assert (move.roll, move.against) == ("2d6 + Speed", "d6 + target.Speed")
    assert move.outcomes[0].when == "margin <= -3"


def test_stat_gap(in_memory):
    gm = Editor(in_memory)
    page = gm.open("stats").press("More rows").row("stats.0", name="Level", value="1")
    for number, stat in enumerate(["Attack", "Defence", "Magic", "Magic Defence"], 1):
        page.row(f"stats.{number}", name=stat)
    page.save()
    gm.open("pools").fill(name="HP", full="25 + 5 * Level").save()
    gaps = {"strike": "Attack - target.Defence", "spell": "Magic - target.Magic Defence"}
    for verb, gap in gaps.items():
        page = gm.open("moves").fill(name=verb, roll="d6", against="d6")
        page.row("outcomes.0", name="Hit", test="the roll beats “Against”")
        page.row("outcomes.0.effects.0", amount=f"max(1, {gap})", name="HP")
        page.row("outcomes.1", name="Dodged").save()
    page = gm.open("moves").fill(name="mend", against="10").press("Add an outcome")
    page.row("outcomes.0", name="Worse", test="the first die shows…", when="1")
    page.row("outcomes.0.effects.0", kind="the actor loses", amount="1", name="HP")
    page.row("outcomes.1", name="Mended", test="the roll wins by at least…", when="0")
    page.row("outcomes.1.effects.0", kind="the actor gains", amount="d4 + Level", name="HP")
    page.row("outcomes.2", name="No better").save()
    gm.open("fight").fill(order="d6").save()
    assert_is(gm, "stat-gap")


@pytest.mark.parametrize("name", ["all", "shield-duel", "mishap-tables"])
def test_a_system_can_be_typed_into_empty_pages(in_memory, name):
    """Each row is added by its button, and each box is given what the system has there."""
    original = load_rules(TEXTS[name]).file
    file = to_data(original)
    order = ["about", "stats", "choices", "values", "pools", "conditions", "tables", "follow_ups"]
    gm = Editor(in_memory)
    for key in [*order, "moves", "events", "fight"]:
        for part, page_name in pages_of(file):
            if part.key == key:
                type_in(gm.open(key), part.show(file, page_name)).save()
    assert gm.file == original


def type_in(page, typed):
    page = with_rows(page, typed, "")
    wanted = dict(boxes_of(typed, ""))
    for field in page.form.shown:
        is_for_the_chart = field.name.startswith("_")
        if field.name in wanted:
            assert field.is_box or wanted[field.name] in field.choices, field.name
            page.changes[field.key] = wanted[field.name]
        elif field.kind == "checkbox" or (field.is_box and not is_for_the_chart):
            page.changes[field.key] = None
    return page


def with_rows(page, typed, prefix):
    for key, rows in typed.lists.items():
        while count_rows(page, prefix + key) < len(rows):
            page = page.press(f"add:{prefix}{key}")
        if key == "outcomes" and len(rows) == 1:
            page = page.press("Remove outcome 1")
        for number, row in enumerate(rows):
            page = with_rows(page, row, f"{prefix}{key}.{number}.")
    return page


def count_rows(page, name):
    return len(re.findall(rf'name="{re.escape(name)}\.\d+\.was"', page.page.reply.text))


def boxes_of(typed, prefix):
    for key, text in typed.texts.items():
        yield prefix + key, text
    for key, rows in typed.lists.items():
        for number, row in enumerate(rows):
            yield from boxes_of(row, f"{prefix}{key}.{number}.")
