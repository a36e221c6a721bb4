"""Install Rollbook beside this file, if that is still to do, and serve the table.

Any words after `start.py` go to `rollbook` in place of `serve`. This file must run on an old Python
too, so that it can say what is wrong.
"""

import os
import signal
import subprocess
import sys

if sys.version_info < (3, 11):
    sys.exit("Rollbook needs Python 3.11 or later. Get it from python.org, and run this again.")

import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install():
    # type: () -> None
    done, pins = VENV / "installed", HERE / "requirements.txt"
    changed = max(file.stat().st_mtime for file in (pins, HERE / "pyproject.toml"))
    if done.exists() and done.stat().st_mtime >= changed:
        return
    sys.stderr.write("Installing Rollbook. This takes a minute, and only the first time.\n")
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run(pip + ["--require-hashes", "-r", pins], check=True)
    subprocess.run(pip + ["--no-deps", "--editable", HERE], check=True)
    done.touch()


if __name__ == "__main__":
    try:
        install()
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Rollbook could not be installed. The lines above say why.")
    if sys.argv[1:] in (["-h"], ["--help"]):
        sys.stderr.write(
            "By itself, start.py runs `rollbook serve`. With words, it is `rollbook`:\n\n"
        )
    command = [PYTHON, "-m", "rollbook"] + (sys.argv[1:] or ["serve"])
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for Rollbook, which stops cleanly
    sys.exit(subprocess.call(command))
