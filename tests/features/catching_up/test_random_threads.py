"""Catching up gives the sheets that typing the lines did, or stops at an unsure row."""

import os
import random
from collections import Counter
from itertools import product

import pytest

from rollbook.features.catching_up import dice_lines
from tests.support.forum_pages import DATED, SHAPES, UNDATED, Forum, Guild, random_thread

ROUNDS = int(os.environ.get("THREAD_SEEDS", 1))
POSTS = 16


def moves_made(guild, start):
    """Each entry's verb, character and faces."""
    commands = (entry.command for entry in guild.log.between(start + 1, guild.log.length()))
    return [(each["verb"], each["name"], tuple(each.get("dice", ()))) for each in commands]


def catches_up(book, shape, seed, headers=DATED, is_awkward=False):
    """Whether no row was unsure. Even if one was, it must have entered nothing wrong or twice."""
    rng = random.Random(f"{book} {shape} {seed}")
    setting = ["fight Kira vs Vorn deadly=no"] if book == "force" else []
    side = rng.choice(["above", "below"])
    forum = Forum(rng.random(), shape, side, headers=headers, is_awkward=is_awkward)
    with Guild(book, *setting) as typed, Guild(book, *setting) as pasted:
        start = typed.log.length()
        posts = random_thread(typed, book, rng, POSTS, 0.5 if is_awkward else 0.1)
        if shape:
            dice_lines.learn(pasted.session(), *SHAPES[shape][:2], side)
        read = 0
        was_unsure = False
        while read < POSTS:
            first = rng.randint(0, read)
            read = min(POSTS, read + rng.randint(0, 7))
            outcome = pasted.paste(forum.page(posts, first, read))
            assert not Counter(moves_made(pasted, start)) - Counter(moves_made(typed, start))
            was_unsure |= outcome.count("unsure", "edited") > 0
            assert was_unsure or not outcome.count("refused", "held")
        if was_unsure:
            return False
        assert moves_made(pasted, start) == moves_made(typed, start)
        assert pasted.sheets() == typed.sheets()
        return True


def test_pasting_a_thread_plays_what_typing_it_did():
    runs = product(["force", "crusade"], [None, *SHAPES], range(ROUNDS))
    finished = [catches_up(*run) for run in runs]
    print(f"{sum(finished)} of {len(finished)} threads had no unsure row")
    assert sum(finished) > len(finished) / 2


@pytest.mark.parametrize(("headers", "is_awkward"), [(UNDATED, False), (DATED + UNDATED, True)])
@pytest.mark.parametrize("book", ["force", "crusade"])
def test_nothing_is_played_twice_without_dates_or_clear_quotations(book, headers, is_awkward):
    """Many of these threads stop at an unsure row, as when chance repeats a line's faces."""
    for seed in range(ROUNDS):
        for shape in (None, *random.Random(f"{book} {seed}").sample(list(SHAPES), 2)):
            catches_up(book, shape, f"hard {seed}", headers, is_awkward)
