"""Being told to stop. Left to the system, most of these end a process with its file still open."""

import signal
from collections.abc import Callable

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def on_stop(action: Callable[[int], object]) -> None:
    """From now on. A signal that is ignored, as under nohup, stays so."""
    for name in _NAMES:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: action(number))


def unwind(number: int) -> None:
    """Leave by an exception, so that everything is closed. No later signal cuts that short."""
    on_stop(lambda _: None)
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)
