"""Another process that does jobs: the server's end of it, and its own.

No library's pool fits. Pebble's and anyio's workers go on with a job after the server is killed.
Pebble's pool also breaks for good when an idle worker dies, and anyio's cannot retire a worker
that has used much memory.
"""

import os
import pickle
import subprocess
import sys
import traceback
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from rollbook.core.refusal import FileFault, Refusal
from rollbook.features.registry import FEATURES
from rollbook.referee.jobs import Job
from rollbook.referee.runtime import Runtime
from rollbook.store.database import Database


class WorkerProcess:
    """It never imports the server's main module, so how the server was started does not matter."""

    def __init__(self, path: Path, niceness: int) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, path, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl+C is for the server, which lets its requests finish. Windows ignores
            # `process_group`, and only Windows has the flag.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def outcome(self, job: Job[object]) -> object:
        """What the job returns or raises. It blocks until then, or until the process is ended."""
        jobs = self._process.stdin
        outcomes = self._process.stdout
        assert jobs
        assert outcomes
        try:
            pickle.dump(job, jobs)
            jobs.flush()
            return pickle.load(outcomes)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            raise FileFault("file", "That was stopped before it was worked out.") from error

    def end(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def _serve(path: Path, niceness: int) -> None:
    sys.set_int_max_str_digits(0)
    if hasattr(os, "nice"):
        os.nice(niceness)
    outcomes = sys.stdout.buffer
    sys.stdout = sys.stderr  # in case a book prints
    jobs = SimpleQueue[Job[object]]()
    Thread(target=_listen, args=(_take_standard_input(), jobs), daemon=True).start()
    while True:
        outcomes.write(_pickled_outcome(path, jobs.get()))
        outcomes.flush()


def _take_standard_input() -> BinaryIO:
    """Move the pipe to a descriptor of its own, and leave nothing to read in its place.

    On Windows, numpy inspects standard input as it loads, and waits for any read of it to end.
    """
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def _listen(pipe: BinaryIO, jobs: SimpleQueue[Job[object]]) -> None:
    """The pipe closes even if the server is killed, and then this process ends in mid-job."""
    try:
        while True:
            jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _pickled_outcome(path: Path, job: Job[object]) -> bytes:
    try:
        with closing(Database(path, FEATURES.schema, shared=True)) as database:
            database.set_read_only(not job.writes)
            return pickle.dumps(job.run(database, Runtime(FEATURES)))
    except Refusal as refusal:
        return pickle.dumps(refusal)
    except Exception:
        return pickle.dumps(RuntimeError(f"A job failed.\n{traceback.format_exc()}"))


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), int(sys.argv[2]))
