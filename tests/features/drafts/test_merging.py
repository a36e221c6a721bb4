"""Merging drafts that are as long as a post may be."""

import random

import pytest

from rollbook.features.drafts import merging
from rollbook.features.drafts.merging import LINES, WORDS
from rollbook.store.model import LONGEST_PROSE

VOCABULARY = "the the a and of she he blade door waits, turns. slowly dark ship runs".split()  # noqa: SIM905


def long_post(rng):
    words = []
    while len(" ".join(words)) < LONGEST_PROSE - 1_000:
        words += [*rng.choices(VOCABULARY, k=7), f"name{len(words)}"]
        words[-1] += rng.choice(["", "", "", "", ".\n\nThen"])
    return words


def fixed(words, places):
    return " ".join(f"Fixed{at}" if at in places else word for at, word in enumerate(words))


@pytest.mark.parametrize("seed", range(8))
def test_typos_fixed_all_through_a_full_post_on_two_pages_are_each_fixed_once(seed, monkeypatch):
    monkeypatch.setattr(merging, "_PATIENCE", 60)  # a busy machine must not change the result
    rng = random.Random(seed)
    words = long_post(rng)
    last = len(words) - 5
    places = rng.sample(range(19, last - 16, 8), 30)
    mine = {3, last - 8, *places[:20]}
    theirs = {11, last, *places[10:]}
    merged = WORDS.merge(" ".join(words), fixed(words, mine), fixed(words, theirs))
    assert merged == fixed(words, mine | theirs)


WAS = "First.\n\nShe opens the red door and waits.\n\nLast words here."


@pytest.mark.parametrize(
    ("mine", "theirs", "middle"),
    [
        (
            "She opens the blue door and waits.",
            "She opens the green door and waits.",
            "She opens the green door and waits.\n\nShe opens the blue door and waits.",
        ),
        (
            "She opens the big red door and waits.",
            "She kicks a wall and waits.",
            "She kicks a wall and waits.\n\nShe opens the big red door and waits.",
        ),
        (
            "She opens the blue gate and waits.",
            "She opens the red gate and waits.",
            "She opens the blue gate and waits.",
        ),
    ],
)
def test_a_clash_keeps_both_versions_of_its_paragraph_and_merges_the_rest(mine, theirs, middle):
    merged = WORDS.merge(
        WAS, f"Early.\n\n{mine}\n\nLast words here.", f"First.\n\n{theirs}\n\nLast words there."
    )
    assert merged == f"Early.\n\n{middle}\n\nLast words there."


def test_a_fix_in_a_paragraph_that_was_deleted_elsewhere_keeps_its_paragraph():
    was = f"{WAS} And some more of them, to be going on with."
    mine = was.replace("red", "blue")
    theirs = was.replace("She opens the red door and waits.\n\n", "")
    assert WORDS.merge(was, mine, theirs) == mine


def test_when_time_runs_out_both_versions_are_whole(monkeypatch):
    monkeypatch.setattr(merging, "_PATIENCE", -1)
    words = long_post(random.Random(0))
    mine = fixed(words, {3, len(words) - 13})
    theirs = fixed(words, {11, len(words) - 5})
    assert WORDS.merge(" ".join(words), mine, theirs) == f"{theirs}\n\n{mine}"


def test_a_clash_of_commands_repeats_none():
    assert LINES.merge("a\nb\nc", "a\nP\nQ", "a\nX\nY").split() == ["a", "X", "Y", "P", "Q"]
