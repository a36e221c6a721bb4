"""What a worker process needs on Windows, as far as any system can show it."""

import os
import subprocess
import sys
from pathlib import Path

from rollbook.hosting.worker_process import WorkerProcess
from rollbook.referee.jobs import Job
from tests.support.helpers import Game


def standard_input_is_null(database, runtime):
    return os.path.samestat(os.fstat(sys.stdin.fileno()), Path(os.devnull).stat())


def test_jobs_do_not_arrive_on_standard_input(tmp_path):
    """On Windows, numpy cannot load while a thread is reading that."""
    with Game(path=tmp_path / "game.db") as game:
        game.run("new Ossus rules=force")
    worker = WorkerProcess(tmp_path / "game.db", niceness=0)
    try:
        for _ in range(2):
            assert worker.outcome(Job(standard_input_is_null, (), "host")) is True
    finally:
        worker.end()


def test_windows_is_asked_for_a_process_group(tmp_path, monkeypatch):
    asked = {}
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: asked.update(options))
    WorkerProcess(tmp_path / "game.db", niceness=0)
    assert asked["creationflags"] == 0x200
