"""Jobs for a worker process, which imports this file and so should find little in it."""

import os
import time
from pathlib import Path


def held(database, runtime, name):
    """It says which process has it, and lasts until it is let go."""
    draft = Path(f"{name}.part")
    draft.write_text(str(os.getpid()))
    draft.rename(name)
    while not Path(f"{name}.go").exists():
        time.sleep(0.02)
    return name


def broken(database, runtime):
    raise ZeroDivisionError


def fails_once(database, runtime, error):
    if Path("failed").exists():
        return "answered"
    Path("failed").touch()
    raise error


def scribble(database, runtime):
    """A write that does not ask for a transaction, which only SQLite can stop."""
    database.run("REPLACE INTO server VALUES ('scribble', 'yes')")
