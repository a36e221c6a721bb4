"""Chromium stops a service worker that does not answer it for 30 s, so slow work pauses."""

import asyncio
from time import monotonic

from pyodide.ffi import can_run_sync, run_sync  # type: ignore[import-not-found]

BETWEEN_PAUSES = 1  # seconds
PAUSE = 0.01  # seconds


class Pauses:
    """It pauses when it is told of progress. Requests take turns, so none starts in a pause."""

    def __init__(self) -> None:
        self._last = monotonic()

    def __call__(self, share: float) -> None:
        is_due = monotonic() - self._last > BETWEEN_PAUSES
        if is_due and can_run_sync():  # not every browser can suspend WebAssembly
            run_sync(asyncio.sleep(PAUSE))
            self._last = monotonic()
