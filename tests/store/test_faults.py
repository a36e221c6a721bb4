"""A result that was shown is on disk, whatever happens next."""

import json
import multiprocessing
import random
import resource
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rollbook import Refusal
from rollbook.features.registry import FEATURES
from rollbook.hosting.server import surviving_faults
from rollbook.store import database
from tests.support.helpers import Game, rollbook

# Forked from a clean process that has Rollbook loaded, so that a kill lands in the work itself.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    [__name__, "rollbook.books.force.book", "rollbook.features.free_rolls.handlers"]
)


@pytest.fixture
def path(tmp_path):
    with Game("force", tmp_path / "rollbook.db") as game:
        game.run("add Kira stamina=1000000")
    return tmp_path / "rollbook.db"


def write_for_ever(path, screen):
    with Game(path=path) as game:
        screen.send(None)
        while True:
            for line in ("adjust Kira stamina=-1", "roll 3d1000"):
                answer = game.play(line)
                screen.send((answer.entry, answer.result.get("total")))


def test_200_kills_lose_nothing_that_was_shown(path):
    rng, shown = random.Random(0), []
    for _ in range(200):
        screen, theirs = PROCESSES.Pipe(duplex=False)
        with screen:
            writer = PROCESSES.Process(target=write_for_ever, args=(path, theirs))
            writer.start()
            theirs.close()
            screen.recv()
            shown.append(screen.recv())  # so that the kill lands in the work
            time.sleep(rng.uniform(0, 0.02))
            writer.kill()
            writer.join()
            with pytest.raises(EOFError):  # noqa: PT012
                while True:
                    shown.append(screen.recv())
    with Game(path=path) as game:
        assert game.run("verify")["entries"] >= len(shown) > 200
        assert all(game.run(f"show {entry}").get("total") == total for entry, total in shown)
    assert len(dict(shown)) == len(shown)


def at_once(*scenes):
    command = [sys.executable, "-m", "rollbook", "play", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen(command, **pipes) for _ in scenes]
    with ThreadPoolExecutor(len(scenes)) as waiting:
        outputs = list(
            waiting.map(lambda writer, scene: writer.communicate(scene)[0], writers, scenes)
        )
    assert [writer.returncode for writer in writers] == [0] * len(scenes), outputs
    return [json.loads(line) for output in outputs for line in output.splitlines()]


def test_eight_processes_number_consecutively_and_lose_no_wound(path):
    answers = at_once(*["adjust Kira stamina=-1\n" * 50] * 8)
    assert sorted(answer["entry"] for answer in answers) == list(range(2, 402))
    with Game(path=path) as game:
        assert (game.sheet("Kira")["penalty"], game.run("verify")["entries"]) == (400, 401)


def test_eight_processes_can_make_the_file_at_once():
    answers = at_once(*(f"new C{n} rules=force\nroll d6" for n in range(8)))
    assert [answer["entry"] for answer in answers] == [None, 1] * 8


def test_a_terminal_a_server_and_a_backup_at_once(served):
    served.terminal("new A rules=force", "add Kira stamina=1000")
    gm = served.guest("Cy role=gm")
    with ThreadPoolExecutor(4) as clients:
        replies = clients.map(gm.api, ["adjust Kira stamina=-1"] * 60)
        served.terminal(*["adjust Kira stamina=-1"] * 30, "backup copy.db")
        assert all(reply.is_success for reply in replies)
    assert served.terminal("sheet Kira")["penalty"] == 90
    with Game(path="copy.db") as copy:
        assert copy.run("verify")["entries"] == copy.sheet("Kira")["penalty"] + 1 > 30


def test_a_disk_that_fills_up(path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    scene = b"adjust Kira stamina=-1\n" * 100 + b"export big.json\n"
    done = rollbook("play", "-", "--json", "--keep-going", stdin=scene, preexec_fn=small_disk)
    answers = [json.loads(line) for line in done.stdout.splitlines()][:100]
    assert "disk" in answers[-1]["error"]["message"]
    saved = sum(answer["ok"] for answer in answers)
    with Game(path=path) as game:
        assert game.sheet("Kira")["penalty"] == game.run("verify")["entries"] - 1 == saved > 0


def test_a_file_that_cannot_grow(path):
    with Game(path=path) as game:
        game.database.run(f"PRAGMA max_page_count = {game.database.value('PRAGMA page_count')}")
        assert "disk is full" in game.refusal("roll 1000d6").message


def test_a_locked_file(path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    with Game(path=path) as game, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in game.refusal("roll d6").message


def test_a_read_only_file(path, monkeypatch):
    connect = sqlite3.connect  # root may write to any file, so its permissions would prove nothing
    monkeypatch.setattr(
        sqlite3, "connect", lambda file, **how: connect(f"{file.as_uri()}?mode=ro", uri=True, **how)
    )
    with Game(path=path) as game:
        assert game.sheet("Kira")["state"] == "up"
        assert "read-only" in game.refusal("roll d6").message


def test_a_migration_takes_a_copy_first_and_is_all_or_nothing(path, monkeypatch):
    schema = FEATURES.schema
    steps = schema.steps
    broken = schema._replace(steps=(*steps, ("DELETE FROM records", "NONSENSE")))
    monkeypatch.setattr(FEATURES, "schema", broken)
    with Game(path=path) as game, pytest.raises(Refusal):
        game.play("status")
    monkeypatch.setattr(FEATURES, "schema", schema)
    for file in (path, f"{path}.format-{len(steps)}.bak"):
        with Game(path=file) as game:
            assert game.run("verify")["entries"] == 1


def test_background_work_outlives_a_fault_and_logs_what_was_unforeseen(caplog):
    for fault in (Refusal("file", "Locked."), KeyError("bug")):
        with surviving_faults():
            raise fault
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]
