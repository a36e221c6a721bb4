"""A progress bar that appears only on a terminal, and only once the wait is felt."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack

import click

PATIENCE = 0.4  # seconds
_STEPS = 1_000


class ProgressBar:
    """Enter it around a command, and call it with the share that is done."""

    def __enter__(self) -> None:
        self._started = time.monotonic()
        self._stack = ExitStack()
        self._update: Callable[[int], None] | None = None
        self._done = 0

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def __call__(self, share: float) -> None:
        if self._update is None:
            is_felt = time.monotonic() - self._started > PATIENCE
            if not (is_felt and sys.stderr.isatty()):
                return
            bar = click.progressbar(length=_STEPS, label="Working", file=sys.stderr)
            self._update = self._stack.enter_context(bar).update
        steps = round(share * _STEPS) - self._done
        if steps > 0:
            self._update(steps)
            self._done += steps
