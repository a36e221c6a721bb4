"""However a program ends, and whatever is done to its file, what it showed is in one file."""

import os
import pty
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest

from rollbook import Refusal
from tests.support.helpers import Game, rollbook
from tests.support.serving import eventually

FILE, WAL = Path("rollbook.db"), Path("rollbook.db-wal")
STOPS = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT]


@pytest.fixture
def token():
    """The file has one entry, as have a backup and a plain copy of it."""
    with Game("force", FILE) as game:
        token = game.run("invite Cy role=gm")["token"]
        game.run("add Kira", "backup backup.db")
    shutil.copy(FILE, "copy.db")
    return token


def entries_in(path):
    """In that file alone."""
    shutil.copy(path, "alone.db")
    with Game(path="alone.db") as game:
        assert game.database.value("PRAGMA integrity_check") == "ok"
        return game.run("verify")["entries"]


@contextmanager
def running(*words, **how):
    def heed_signals():
        for number in STOPS:
            signal.signal(number, signal.SIG_DFL)

    how = {"stdout": subprocess.PIPE, "preexec_fn": heed_signals, "text": True} | how
    with subprocess.Popen([sys.executable, "-m", "rollbook", *words], **how) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def server(token):
    with running("serve", "--port", "0") as process:
        process.stdout.readline()
        url = process.stdout.readline().split()[-1].split("/host/")[0]
        headers = {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=url, headers=headers, trust_env=False) as client:
            for _ in range(5):
                assert client.post("/api/commands", json={"line": "roll d6"}).is_success
            yield process, client


@pytest.mark.parametrize("stop", STOPS)
def test_a_server_with_a_live_stream_and_a_stalled_request(token, stop):
    with server(token) as (process, client):
        table, port = client.get(f"/join/{token}").headers["location"], client.base_url.port
        with socket.create_connection(("127.0.0.1", port)) as stalled:
            head = f"POST /api/commands HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: 9"
            stalled.sendall(f"{head}\r\n\r\n".encode())
            with client.stream("GET", table + "/live") as live:
                process.send_signal(stop)
                live.read()
            eventually(lambda: process.send_signal(stop) or process.poll() is not None)
    assert (WAL.exists(), entries_in(FILE)) == (False, 6)


@pytest.mark.parametrize("stop", STOPS)
def test_a_scene(token, stop):
    Path("scene.txt").write_text("roll d6\n" * 5_000)
    with running("play", "scene.txt", "--json") as process:
        process.stdout.readline()
        process.send_signal(stop)
        shown = 1 + len(process.stdout.readlines())
    assert not WAL.exists()
    assert entries_in(FILE) - 1 in (shown, shown + 1)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_the_prompt(token, stop):
    keyboard, terminal = pty.openpty()
    with running(stdin=terminal) as process, Game(path=FILE) as other:
        os.write(keyboard, b"roll d6\n")
        eventually(lambda: other.run("verify")["entries"] == 2)
        eventually(lambda: WAL.stat().st_size == 0)
        other.close()
        process.send_signal(stop)
        process.wait()
    os.close(keyboard), os.close(terminal)
    assert (WAL.exists(), entries_in(FILE)) == (False, 2)


@pytest.mark.parametrize("stop", STOPS)
def test_a_bot(token, stop, monkeypatch):
    monkeypatch.setenv("ROLLBOOK_MUSH_PASSWORD", "secret")
    with (
        socket.create_server(("127.0.0.1", 0)) as mush,
        running("mush", "127.0.0.1", str(mush.getsockname()[1])) as process,
        closing(mush.accept()[0]),
    ):
        rollbook("roll", "d6")
        process.send_signal(stop)
        assert process.wait() == 0
    assert (WAL.exists(), entries_in(FILE)) == (False, 2)


def test_a_server_that_is_killed_in_a_quiet_moment(token):
    with server(token):
        eventually(lambda: WAL.stat().st_size == 0)
    assert entries_in(FILE) == 6
    shutil.copy("backup.db", FILE)
    with Game(path=FILE) as game:
        assert game.run("verify")["entries"] == 1


@pytest.mark.parametrize("backup", ["backup.db", "copy.db"])
def test_a_wal_is_applied_only_to_its_own_file(token, backup):
    rollbook("roll", "d6")
    with Game(path=FILE) as game:
        game.run("roll d6")
        for name in ("killed.db", "mixed.db"):
            shutil.copy(WAL, f"{name}-wal")
        shutil.copy(FILE, "killed.db")
    shutil.copy(backup, "mixed.db")
    assert "delete the -wal" in rollbook("--db", "mixed.db", "verify").stderr
    assert Path("mixed.db").read_bytes() == Path(backup).read_bytes()
    assert "its 3 entries" in rollbook("--db", "killed.db", "verify").stdout


MISHAPS = {
    "deleted": lambda backup: FILE.unlink(),
    "renamed": lambda backup: FILE.rename("moved.db"),
    "replaced": lambda backup: (FILE.rename("moved.db"), shutil.copy(backup, FILE)),
    "overwritten": lambda backup: subprocess.run(["cp", backup, FILE], check=True),
    "-wal": lambda backup: WAL.unlink(),
}


def assert_nothing_is_harmed(mishap, backup, entries):
    if mishap in ("renamed", "replaced", "-wal"):
        assert entries_in(FILE if mishap == "-wal" else "moved.db") == entries
    if mishap in ("replaced", "overwritten"):
        assert FILE.read_bytes() == Path(backup).read_bytes()
        assert "its 1 entries" in rollbook("verify").stdout


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("backup", ["backup.db", "copy.db"])
@pytest.mark.parametrize("plays_on", [True, False])
def test_a_file_that_is_taken_away(token, mishap, backup, plays_on):
    rollbook("roll", "d6")
    with Game(path=FILE) as first, Game(path=FILE) as second:
        first.run("roll d6"), second.run("roll d6")
        MISHAPS[mishap](backup)
        for game in (first, second, first) * plays_on:
            with pytest.raises(Refusal, match=mishap):
                game.play("roll d6")
    assert_nothing_is_harmed(mishap, backup, 4)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_server_whose_file_is_taken_away(token, mishap):
    with server(token) as (process, client):
        MISHAPS[mishap]("backup.db")
        reply = client.post("/api/commands", json={"line": "roll d6"})
        assert (reply.status_code, mishap in reply.text) == (503, True)
        assert client.get("/").status_code == client.get("/r/a").status_code == 503
        process.terminate()
        assert process.wait() == 0
    assert_nothing_is_harmed(mishap, "backup.db", 6)


@pytest.mark.parametrize("lines", [1, 3, 4, 250])
@pytest.mark.parametrize("settled", [True, False])
def test_a_copy_that_was_played_on_is_put_back(token, lines, settled):
    with Game(path=FILE) as live:
        live.run(*["roll d6"] * 3)
        if settled:
            live.database.settle()
        with Game(path="copy.db") as laptop:
            laptop.run(*["roll d6"] * lines)
        MISHAPS["overwritten"]("copy.db")
        with pytest.raises(Refusal, match="overwritten"):
            live.play("roll d6")
    assert entries_in(FILE) == 1 + lines


@pytest.mark.parametrize("lines", [1, 200, 201])
def test_a_program_that_was_idle_while_another_played(token, lines):
    with Game(path=FILE) as idle:
        with Game(path=FILE) as busy:
            busy.run(*["roll d6"] * lines)
        assert idle.run("roll d6", "verify")["entries"] == lines + 2


def test_what_is_erased_is_not_left_in_the_file():
    with Game("force", FILE) as game:
        for text in ("regretted " * 2_000, ""):
            with game.database.transaction(write=True):
                game.database.run("REPLACE INTO posts VALUES (1, 1, 1, NULL, ?, NULL)", text)
            game.database.settle()
        assert b"regretted" not in FILE.read_bytes() + WAL.read_bytes()


def test_commits_that_another_program_settled_are_missed_if_overwritten(token):
    with Game(path=FILE) as live, Game(path=FILE) as other:
        live.run("roll d6")
        other.database.settle()
        MISHAPS["overwritten"]("copy.db")
        with pytest.raises(Refusal, match="overwritten"):
            live.play("roll d6")
    assert FILE.read_bytes() == Path("copy.db").read_bytes()
