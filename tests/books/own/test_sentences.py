"""The rules in sentences."""

import re

import pytest

from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.sentences.sections import sections_of
from rollbook.books.own.starting import starters
from tests.books.own.house_systems import SYSTEMS, system


def test_a_starter_in_sentences():
    sections = sections_of(load_rules(starters()["hit-and-damage"]))
    said = {section.heading: section.sentences for section in sections}
    assert said["HP"] == (
        "You start with 20 HP. That is the most that you can have. At 0 or less, you are out.",
    )
    assert said["The move “attack”"] == (
        "Roll d20 + your Attack, against the target's Armour.",
        "If the first die is 20: Critical hit. The target loses 2d8 HP.",
        "Or else, if the roll meets or beats the target's Armour: Hit. The target loses d8 HP.",
        "Otherwise: Miss.",
    )
    assert said["Fights"] == ("Turns go by d20 + Speed, with the highest first.",)


def outcome_in_words(**outcome):
    outcomes = [{"name": "Yes", "when": "roll > 3"} | outcome, {"name": "No"}]
    rules = {
        "title": "Ours",
        "stats": {"Might": 1},
        "pools": {"HP": {"full": 9}},
        "conditions": {"Dazed": {}},
        "moves": {"try": {"roll": "2d6", "against": "d12", "outcomes": outcomes}},
    }
    [move] = [each for each in sections_of(load_rules(rules)) if each.part == "moves"]
    return move.sentences[1]


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("roll <= against", "the roll is at or under the other roll"),
        ("margin <= -5", "the roll falls short of the other roll by 5 or more"),
        ("3 <= Might <= 6", "your Might is from 3 to 6"),
        ("not 3 <= Might <= 6", "3 is more than your Might or your Might is more than 6"),
        ("not (self and Might > 2)", "the target is someone else or your Might is at most 2"),
        (
            "Dazed and (self or Might)",
            "you are Dazed, and also you are the target or your Might is not 0",
        ),
        ("die(against, 1) == 12", "the target's first die is 12"),
        ("roll % 2 == 1", "the roll is odd"),
        ("not (Dazed or target.Dazed)", "you are not Dazed and the target is not Dazed"),
        ("count(roll == 6) > 1", "the number of dice that show 6 is more than 1"),
    ],
)
def test_a_test(when, words):
    assert outcome_in_words(when=when) == f"If {words}: Yes."


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("d6 + 1", "d6 + 1 HP"),
        ("9 - (Might - 2)", "HP equal to 9 − (your Might − 2)"),
        ("(Might + 1) * 2", "HP equal to (your Might + 1) × 2"),
        ("max(1, margin)", "HP equal to the margin, but at least 1"),
        ("1 + 4d6kh3", "HP equal to 1 + (4d6, keeping the highest 3)"),
    ],
)
def test_an_amount(amount, words):
    assert outcome_in_words(loses={"HP": amount}).endswith(f" You lose {words}.")


def test_a_condition():
    words = outcome_in_words(sets={"Dazed": 0}, target_sets={"Dazed": 2})
    assert words.endswith("You are no longer Dazed. The target is Dazed for 2 turns.")


def page_of(rules):
    return " ".join(each for section in sections_of(rules) for each in section.sentences)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("level-ladder", "Roll a die with as many sides as your Size, against your Misses."),
        ("level-ladder", "Your Size is what the Dice table gives for your Level."),
        ("clan-ranks", "You cannot use it if your Class is Bloodletter and you are the target."),
        ("clan-ranks", "You can use it only if your Class is Shaman or Mender."),
        ("clan-ranks", "Your Class is Fighter, Shaman, Mender or Bloodletter."),
        ("clan-ranks", "Your Rank is Grunt (5), Warrior (5),"),
        ("clan-ranks", "20+ gives 6. 10 or less gives 1."),
        ("element-wheel", "Your Element is Fire, Water, Ice,"),
        ("element-wheel", "Light gives 5 with Dark or Poison. Anything else gives 0."),
        ("luck-arena", "You declare Spell: Healing or Fortune."),
        ("rank-bands", "On 2 or less: Backfire. On 3 to 6: Weak. On 7 to 14: As planned."),
        ("brace-dice", "the lowest Rank among the fighters. Then the side with the least Damage"),
        ("brace-dice", "The margin is the roll minus the target's Guard."),
    ],
)
def test_a_real_system(name, words):
    assert words in page_of(system(name))


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_formula_shows_through(name):
    page = page_of(system(name))
    assert re.findall(r"d\(|==|target\.\w|not so that|//", page) == []


def test_a_band_with_a_hole_in_it_is_not_said_as_whole():
    tests = ["roll == 4", "roll <= 6", "roll >= 9"]
    outcomes = [{"name": f"No {n}", "when": when} for n, when in enumerate(tests)]
    move = {"roll": "d10", "outcomes": [*outcomes, {"name": "Last"}]}
    page = page_of(load_rules({"title": "Ours", "moves": {"try": move}}))
    assert "On 4: No 0. Or else, if the roll is at most 6: No 1. Or else, if" in page


def test_a_choice_that_is_looked_up_by_its_number_shows_it():
    rules = {
        "title": "Ours",
        "choices": {"Tier": ["Low", "High"]},
        "tables": {"Size": {"1": 6, "2+": 10}},
        "moves": {"try": {"roll": "d(Size(Tier))", "outcomes": [{"name": "Done"}]}},
    }
    page = page_of(load_rules(rules))
    assert "Your Tier is Low (1) or High (2)." in page
    assert "Roll a die with as many sides as the Size table gives for your Tier." in page


def test_rolling_under_names_the_stat():
    page = page_of(load_rules(starters()["roll-under"]))
    assert "is at or under (your Skill + your bonuses and penalties): Success." in page
