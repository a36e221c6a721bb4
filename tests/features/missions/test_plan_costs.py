"""A scene's plan reads its own tasks, and each of them only a few times."""

import shutil

import pytest

from rollbook.features.missions.plans import plan_of
from rollbook.store import log
from tests.support.helpers import BOOKS, TESTS, Game
from tests.support.seating import seat, table_of

DIFFICULTY = {"force": "dc=5", "crusade": "vs=easy"}


@pytest.mark.parametrize("book", BOOKS)
def test_a_plan_reads_no_task_of_another_scene_and_none_more_than_twice(book, monkeypatch):
    here = [f"Door {number}" for number in range(10)]
    lines = [f'task "{title}" using=1 {DIFFICULTY[book]}' for title in [*here, "Undone"]]
    elsewhere = ["undo", "scene Camp", f"task Fire using=1 {DIFFICULTY[book]}"]
    with table_of(book, *lines, *elsewhere) as game:
        player = game.sit(seat(game, "own"))
        read = []
        load = log.load
        monkeypatch.setattr(log, "load", lambda text, *kind: read.append(text) or load(text, *kind))
        plan = plan_of(player, 1, "Kira")
    assert [planned.task.title for planned in plan.tasks] == here
    assert all(len(planned.attempts) == 1 for planned in plan.tasks)
    assert not any("Fire" in text for text in read)
    assert 1 <= sum("Door 3" in text for text in read) <= 2


@pytest.mark.parametrize("book", BOOKS)
def test_upgraded_and_restored_tasks_are_in_their_scenes(book):
    shutil.copy(TESTS / "fixtures" / "format-2.db", "old.db")
    with Game(path="old.db") as game:
        upgraded = game.run(f"use {book}", "tasks")["tasks"]
        restored = game.run("export copy.json", "restore copy.json name=Copy", "tasks")["tasks"]
    assert {task["scene"] for task in upgraded} == {"Docks"}
    assert restored == upgraded
