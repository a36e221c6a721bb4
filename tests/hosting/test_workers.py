"""Slow work: who waits for whom, what is kept, and what is dropped."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import Mock

import httpx
import pytest
from litestar.exceptions import ClientException

from rollbook import Refusal
from rollbook.hosting.processes import PROCESSES, Processes
from rollbook.hosting.server import ServerHosting
from rollbook.hosting.worker_process import WorkerProcess
from rollbook.referee.jobs import Job
from rollbook.web.common.job_pages import job_for_request
from tests.support.held_jobs import broken, held
from tests.support.helpers import Game
from tests.support.serving import eventually


@pytest.fixture(autouse=True)
def never_starved(monkeypatch):
    monkeypatch.setattr("rollbook.hosting.processes.NICENESS", 0)


async def begun(name):
    await asyncio.to_thread(eventually, Path(name).exists, 60)
    return int(Path(name).read_text())


def let_go(*names):
    for name in names:
        Path(f"{name}.go").touch()


def has_ended(pid):
    with suppress(OSError):
        return " Z " in Path(f"/proc/{pid}/stat").read_text()
    return True


linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")


@pytest.fixture
def processes(tmp_path):
    with closing(Processes(tmp_path / "a.db")) as pool:
        yield pool


def ask(processes, name, seat, **more):
    return asyncio.create_task(processes.run(Job(held, (name,), seat, **more)))


def test_a_seat_with_many_jobs_holds_up_no_other(processes):
    async def play():
        names = [f"ana{n}" for n in range(PROCESSES + 1)]
        anas, bens = [ask(processes, name, "Ana") for name in names], ask(processes, "ben", "Ben")
        let_go("ben")
        await begun("ana0")
        assert await bens == "ben"
        assert not Path("ana1").exists()
        let_go(*names)
        assert await asyncio.gather(*anas) == names

    asyncio.run(play())


def test_a_seat_that_has_had_its_turn_goes_to_the_back(processes):
    async def play():
        busy = [f"seat{n}" for n in range(PROCESSES)]
        asked = [ask(processes, name, name) for name in busy]
        asked += [ask(processes, "again", busy[0]), ask(processes, "newcomer", "Ben")]
        await begun(busy[0])
        let_go(busy[0])
        await begun("newcomer")
        assert not Path("again").exists()
        let_go(*busy, "again", "newcomer")
        await asyncio.gather(*asked)

    asyncio.run(play())


@linux
def test_a_job_is_dropped_only_when_nobody_awaits_it(processes):
    async def play():
        first, second = (ask(processes, "shared", seat, key="k") for seat in ("Ana", "Ben"))
        queued = ask(processes, "queued", "Ana")
        pid = await begun("shared")
        first.cancel()
        queued.cancel()
        let_go("other")
        await ask(processes, "other", "Cy")
        assert not has_ended(pid)
        second.cancel()
        await asyncio.to_thread(eventually, lambda: has_ended(pid))
        assert await ask(processes, "other", "Ana") == "other"
        assert not Path("queued").exists()
        assert not processes.kept

    asyncio.run(play())


@linux
def test_hanging_up_ends_the_work(tmp_path):
    async def hang_up():
        await begun("slow")
        return {"type": "http.disconnect"}

    async def play(service):
        request = Mock(receive=hang_up)
        request.app.state.site = service
        with pytest.raises(ClientException, match="Nobody is waiting"):
            await job_for_request(request, Job(held, ("slow",), "Ana"))
        pid = await begun("slow")
        await asyncio.to_thread(eventually, lambda: has_ended(pid))

    with closing(ServerHosting(tmp_path / "a.db")) as service:
        asyncio.run(play(service))


@linux
def test_a_process_is_used_again_unless_its_job_was_bulky_or_it_was_killed(processes):
    async def pid_of(name, **more):
        let_go(name)
        await ask(processes, name, "Ana", **more)
        return await begun(name)

    async def play():
        usual = await pid_of("a")
        assert has_ended(await pid_of("b", bulky=True))
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await processes.run(Job(broken, (), "Ana"))
        doomed = ask(processes, "c", "Ana")
        assert await begun("c") == usual
        os.kill(usual, signal.SIGKILL)
        with pytest.raises(Refusal, match="stopped before"):
            await doomed
        assert await pid_of("d") != usual

    asyncio.run(play())


@linux
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("start", ["script", "module"])
def test_workers_serve_however_the_server_starts_and_end_with_it(tmp_path, start, stop):
    with Game("force", tmp_path / "rollbook.db") as game:
        game.run("add Kira attack=3 defense=3", "add Vorn attack=2 defense=2")
        token = game.run("invite Ana role=player plays=Kira")["token"]
    script = [Path(sys.executable).with_name("rollbook")]
    command = script if start == "script" else [sys.executable, "-m", "rollbook"]
    with subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            found = (re.search(rb"http://127.0.0.1:\d+", line) for line in server.stdout)
            reply = httpx.post(
                f"{next(filter(None, found))[0].decode()}/api/commands",
                json={"line": "odds fight Kira vs Vorn"},
                headers={"Authorization": f"Bearer {token}"},
                timeout=60,
                trust_env=False,
            )
            assert "Kira" in reply.json()["result"]["wins"]
            worker = int(Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text())
        finally:
            server.send_signal(signal.Signals[stop])
    eventually(lambda: has_ended(worker))


@pytest.fixture
def worked_out(monkeypatch):
    """The jobs that have been sent to a worker."""
    jobs, outcome = [], WorkerProcess.outcome
    monkeypatch.setattr(
        WorkerProcess, "outcome", lambda self, job: jobs.append(job) or outcome(self, job)
    )
    return jobs


DUEL = "add Kira attack=5 defense=5", "add Vorn attack=4 defense=4", "fight Kira vs Vorn"


def advice(guest):
    return guest.get("/s/1/advice?who=Kira&asked=yes").text


def test_advice_is_worked_out_once_for_each_state_of_a_fight(served, worked_out):
    served.terminal("new Test rules=force", "add Tam str=1", *DUEL)
    ana, gil = served.guest("Ana role=player plays=Kira"), served.guest("Gil role=gm")
    first = advice(ana)
    assert "%" in first
    served.terminal("roll d6", "check Tam str dc=10")
    assert advice(ana) == advice(gil) == first
    assert len(worked_out) == 1
    served.terminal("set Vorn defense=9")
    assert advice(ana) != first
    assert len(worked_out) == 2


def test_advice_is_not_shared_between_seats_that_see_different_things(served):
    served.terminal("new Test rules=force", *DUEL, "set Vorn hidden=yes")
    ana, gil = served.guest("Ana role=player plays=Kira"), served.guest("Gil role=gm")
    assert "%" in advice(gil)
    assert "%" not in advice(ana)
    assert "%" in advice(gil)
