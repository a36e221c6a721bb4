"""What `read`, `write` and `job` promise, on a server and in a browser alone."""

import asyncio
import sqlite3
from contextlib import closing
from threading import Event

import pytest

from rollbook import Refusal
from rollbook.hosting.browser import BrowserHosting
from rollbook.hosting.calls import verb_writes
from rollbook.hosting.server import READERS, ServerHosting
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import Session
from tests.support.held_jobs import fails_once, scribble


@pytest.fixture(params=[ServerHosting, BrowserHosting])
def hosting(request, tmp_path):
    with closing(request.param(tmp_path / "a.db")) as opened:
        yield opened


@pytest.fixture
def server(tmp_path):
    with closing(ServerHosting(tmp_path / "a.db")) as opened:
        yield opened


def scribbled(lobby):
    return lobby.recall("scribble")


def test_sqlite_refuses_a_write_in_a_read(hosting):
    def try_to_write(lobby):
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            scribble(lobby.database, lobby.runtime)

    async def play():
        await asyncio.gather(*(hosting.read(try_to_write) for _ in range(2 * READERS)))
        with pytest.raises(Refusal, match="read-only"):
            await hosting.read(lambda lobby: lobby.remember("scribble", "yes"))
        assert await hosting.read(scribbled) is None
        await hosting.write(lambda lobby: lobby.remember("scribble", "yes"))
        assert await hosting.read(scribbled) == "yes"

    asyncio.run(play())


def test_a_job_writes_only_if_it_says_so(hosting):
    async def play():
        with pytest.raises(Refusal, match="read-only"):
            await hosting.job(Job(scribble, (), "Ana"))
        assert await hosting.read(scribbled) is None
        await hosting.job(Job(scribble, (), "Ana", writes=True))
        assert await hosting.read(scribbled) == "yes"

    asyncio.run(play())


@pytest.mark.parametrize("error", [MemoryError(), Refusal("limit", "Too much.")])
def test_a_job_that_failed_is_run_again_and_its_answer_is_kept(hosting, error, tmp_path):
    job = Job(fails_once, (error,), "Ana", key="k")

    async def play():
        with pytest.raises((RuntimeError, type(error))):
            await hosting.job(job)
        assert await hosting.job(job) == "answered"
        (tmp_path / "failed").unlink()
        assert await hosting.job(job) == "answered"

    asyncio.run(play())


@pytest.mark.parametrize("held_call", ["read", "write"])
def test_a_read_waits_for_no_other_work(server, held_call):
    begun = Event()
    let_go = Event()

    def hold(lobby):
        begun.set()
        return let_go.wait(30)

    async def play():
        held = asyncio.create_task(getattr(server, held_call)(hold))
        await asyncio.to_thread(begun.wait, 30)
        assert await server.read(Lobby.campaigns) == []
        let_go.set()
        assert await held, "the read was answered only after the other work had given up"

    asyncio.run(play())


def test_writes_that_wait_together_share_a_commit(server):
    def stamp_then_write(lobby):
        stamp = lobby.database.stamp()
        lobby.remember("scribble", "yes")
        return stamp

    async def play():
        together = await asyncio.gather(*(server.write(stamp_then_write) for _ in range(5)))
        assert len(set(together)) == 1
        assert await server.write(stamp_then_write) not in together

    asyncio.run(play())


def test_a_line_is_routed_by_its_verb():
    assert all(map(verb_writes, ["roll", "check", "undo", "invite", "scene"]))
    assert verb_writes("riposte")  # It may be a move in the campaign's own rules.
    assert all(map(verb_writes, ["respond", "refill", "pass"]))
    assert not any(map(verb_writes, ["sheet", "odds", "log", "help", ""]))


@pytest.mark.parametrize("line", ["roll d6", "status", "verify"])
def test_a_line_is_read_once_whether_it_writes_reads_or_is_slow(served, monkeypatch, line):
    served.terminal("new Test rules=force")
    gm = served.guest("Gil role=gm")
    parsed = []
    parse = Session.parse
    monkeypatch.setattr(
        Session, "parse", lambda self, typed: parsed.append(typed) or parse(self, typed)
    )
    gm.api(line).raise_for_status()
    assert parsed == [line]


def test_a_slow_question_leaves_the_command_line_only_if_it_is_answered(served):
    served.terminal("new Test rules=force", "add Kira")
    gm = served.guest("Gil role=gm")
    refused = gm.write("The door opens.", "luck Nobody", press="run")
    assert refused.status_code == 422
    assert gm.load()["draft.lines_was"] == "luck Nobody"
    answered = gm.write("The door opens.", "verify", press="run")
    assert answered.status_code == 200
    assert "The door opens." in answered.text
    assert gm.load()["draft.lines_was"] == ""
