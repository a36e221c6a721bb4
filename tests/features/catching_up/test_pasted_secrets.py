"""The leak property, for lines that come in a paste: the secrets differ, and a player sees none."""

import random
from contextlib import ExitStack

import pytest

from rollbook.features.catching_up import pasting
from rollbook.referee import recording
from tests.referee.test_leaks import SEEDS, Telling
from tests.support.secret_play import Secrets

CAST = ["add Kira str=3 dex=3", "add Vorn str=2 dex=2", "add Tam str=1 dex=1"]
MEMBERS = [f"invite {name}_fan role=player plays={name} link=no" for name in ("Wraith", "Tam")]


def pages(book, seed, secrets):
    """Each line names or claims something secret. Wraith's two traits always add up to 7."""
    word = secrets.word
    n = secrets.n
    hard = "vs 5" if book == "force" else "at easy"
    lines = [
        f"Wraith: check T{word} 1 + U{word} {n} + 9 {hard}, rolled 12",
        f"Wraith: set V{word}={n}",
        f"Tam: check str {n + 1} + 20 for={word} secret=yes {'dc=5' * (book == 'force')}, rolled 9",
        f"Tam: check str 4 + 9 {hard}, rolled 11",
        f"{secrets.stranger}: check str {hard}, rolled 10",
        f"Tam: fight vs {secrets.stranger}",
        f"Tam: contest dex against {secrets.stranger}, rolled 10",
        'Tam: fight vs "Shade Azure"',
        'Tam: contest dex against "Shade Azure", rolled 10',
    ]
    random.Random(seed).shuffle(lines)
    return [f"Post {number} has this prose.\n{line}" for number, line in enumerate(lines)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("book", ["force", "crusade"])
def test_pasted_secrets_change_nothing_that_a_player_gets(book, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "token_hex", lambda size: "00" * size)
    with ExitStack() as stack:
        seen = []
        for number in range(2):
            telling = Telling(book, tmp_path / f"{number}.db", stack)
            secrets = Secrets(book, number)
            for line in [*CAST, *secrets.cast(), "table forum-dice=yes", *MEMBERS]:
                assert telling.play(line, 0)
            outcomes = [
                pasting.play(telling.game.session(), 1, page) for page in pages(book, seed, secrets)
            ]
            assert sum(outcome.count("entered") for outcome in outcomes) == 4
            reply = telling.game.run("forum-reply")["bbcode"]
            assert "as 4, and the sheet has 1" in reply
            assert secrets.word not in reply
            gets = telling.all_that_ana_gets(step=1 + seed)
            seen.append(gets | {"reply": reply, "log": telling.answer("log")})
        assert seen[0] == seen[1]
