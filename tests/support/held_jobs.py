"""Jobs for a worker process, which imports this file and so should find little in it."""

import os
import time
from pathlib import Path


def held(database, name):
    """It says which process has it, and lasts until it is let go."""
    (draft := Path(f"{name}.part")).write_text(str(os.getpid()))
    draft.rename(name)
    while not Path(f"{name}.go").exists():
        time.sleep(0.02)
    return name


def broken(database):
    raise ZeroDivisionError
