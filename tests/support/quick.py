"""`pytest --quick` skips each test at the moment when it starts a process or a server.

No test needs a mark for this, so none can go stale.
"""

import asyncio
import sys
import threading

import pytest

# Python announces these to an audit hook before it does them.
_SLOW_EVENTS = {"subprocess.Popen", "os.fork", "os.posix_spawn", "socket.bind"}


class QuickRun:
    """A plugin of pytest's."""

    is_in_a_test = False

    def __init__(self):
        sys.addaudithook(_skip_at_a_slow_event)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self):
        QuickRun.is_in_a_test = True
        try:
            return (yield)
        finally:
            QuickRun.is_in_a_test = False


def skip_if_quick():
    if QuickRun.is_in_a_test:
        pytest.skip("it needs a browser, a process or a server")


def _is_the_tests_own_doing():
    """A skip in another thread or in a task would never reach pytest, and the test would hang."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return threading.current_thread() is threading.main_thread()
    return False


def _skip_at_a_slow_event(event, arguments):
    if event not in _SLOW_EVENTS or not QuickRun.is_in_a_test:
        return
    if not _is_the_tests_own_doing():
        return
    if event == "socket.bind":
        arguments[0].close()  # whoever made it is not ready for a skip
    skip_if_quick()
