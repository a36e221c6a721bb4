"""python -m benchmarks [PART ...]: prints each figure beside its target."""

import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import PARTS

missed = False
print(f"Python {platform.python_version()}, {platform.platform()}")
with tempfile.TemporaryDirectory() as folder:
    for part in sys.argv[1:] or PARTS:
        for figure in import_module(f"benchmarks.{part}").measure(Path(folder)):
            print(figure, flush=True)
            missed |= not figure.met
sys.exit(missed)
