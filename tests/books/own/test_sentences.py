"""The rules in sentences."""

import pytest

from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.sentences.sections import sections_of
from rollbook.books.own.starting import starters


def test_a_starter_in_sentences():
    sections = sections_of(load_rules(starters()["hit-and-damage"]))
    said = {section.heading: section.sentences for section in sections}
    assert said["HP"] == ("HP is full at 20. At 0 or less, you are out.",)
    assert said["The move “attack”"] == (
        "Roll d20 + Attack, against the target's Armour.",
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
        ("3 <= roll <= 6", "the roll is from 3 to 6"),
        ("roll % 2 == 1", "the roll is odd"),
        ("not (Dazed or target.Dazed)", "it is not so that (you are Dazed or the target is Dazed)"),
        ("count(roll == 6) > 1", "the number of dice in the roll that show 6 is more than 1"),
    ],
)
def test_a_test(when, words):
    assert outcome_in_words(when=when) == f"If {words}: Yes."


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("d6 + 1", "d6 + 1 HP"),
        ("9 - (Might - 2)", "HP equal to 9 − (Might − 2)"),
        ("(Might + 1) * 2", "HP equal to (Might + 1) × 2"),
        ("max(1, margin)", "HP equal to the margin, but at least 1"),
        ("1 + 4d6kh3", "HP equal to 1 + (4d6, keeping the highest 3)"),
    ],
)
def test_an_amount(amount, words):
    assert outcome_in_words(loses={"HP": amount}).endswith(f" You lose {words}.")


def test_a_condition():
    words = outcome_in_words(sets={"Dazed": 0}, target_sets={"Dazed": 2})
    assert words.endswith("You are no longer Dazed. The target is Dazed for 2 turns.")
