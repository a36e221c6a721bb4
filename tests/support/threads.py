"""Running a stand-in server beside a test."""

import threading
from contextlib import contextmanager


@contextmanager
def in_a_thread(server):
    """Serve until the block ends. The server polls often, so that it stops quickly."""
    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    try:
        yield
    finally:
        server.shutdown()
        thread.join()
