"""What must hold of any play that goes in and out of scenes apart."""

import pytest

from rollbook.core.apart_keys import scene_of_key, usual_key
from tests.support.helpers import BOOKS, OWN, Game, seeded
from tests.support.random_play import NAMES, attempt, script_with_scenes_apart

pytestmark = [
    pytest.mark.sweep,
    pytest.mark.parametrize(("book", "seed"), [(book, 1) for book in (*BOOKS, OWN)]),
]


def real_records(game):
    return {key: body for key, body in game.records().items() if not scene_of_key(key)}


def test_play_there_leaves_the_real_sheets_and_every_entry_can_be_undone(book, seed):
    with Game(book, dice=seeded(seed)) as game:
        earlier = {}  # the records before each entry
        for line in script_with_scenes_apart(book, seed, 150):
            before = game.state()
            real = real_records(game)
            answer = attempt(game, line)
            if answer is None:
                assert game.state() == before, line
            elif answer.entry:
                entry = game.log.entry(answer.entry)
                earlier[entry.number] = before[0]
                if entry.apart and entry.verb not in ("add", "note", "rule"):
                    assert real_records(game) == real, line
        verbs = {entry.verb for entry in game.log.in_force()}
        assert {"rename", "close-scene"} <= verbs
        for number, records in reversed(earlier.items()):
            game.run(f"undo {number}")
            assert game.records() == records
        game.run("verify")


def test_real_entries_are_undone_whatever_was_played_on_copies_since(book, seed):
    with Game(book, dice=seeded(seed)) as game:
        game.run("scene Hall")
        for line in script_with_scenes_apart(book, seed, 80):
            if "closed=yes" not in line:
                attempt(game, line)
        entries = list(game.log.in_force())
        last_apart = next(entry.number for entry in entries if entry.apart)
        real = [entry.number for entry in entries if not entry.apart and entry.number < last_apart]
        assert [number for number in real if attempt(game, f"undo {number}")]
        records = game.records()
        assert {usual_key(key) for key in records if "/character:" in key} <= set(records)
        for scene in ("Garden", "Dream"):
            game.run(f"scene {scene} apart=yes", "status")
            for name in NAMES:
                attempt(game, f"stop {name}")
            attempt(game, f"scene {scene} closed=yes carry=all")
        game.run("verify")


def test_reopening_the_file_changes_nothing(book, seed, tmp_path):
    dice = seeded(seed)
    path = tmp_path / "reopened.db"
    Game(book, path).close()
    with Game(book, dice=seeded(seed)) as unbroken:
        for line in script_with_scenes_apart(book, seed, 70, corrections=0.15):
            with Game(path=path, dice=dice) as reopened:
                assert attempt(reopened, line) == attempt(unbroken, line)
                assert reopened.state() == unbroken.state()
        unbroken.run("verify", "status")
