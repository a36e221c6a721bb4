"""A line between a browser and the test's own server, which can lose or delay what scripts send."""

import re
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

from tests.support.threads import in_a_thread

FAULTS = ("lose requests", "lose replies", "hold requests", "hold replies")
_MOST_HELD = 2  # any more are lost, or a browser would have no connection left for its next page


class Line(ThreadingTCPServer):
    """Each has its own port, so a browser keeps its storage apart, as another device would."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, served):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.served, self.url = served, f"http://127.0.0.1:{self.server_address[1]}"
        self.fault, self.faulted = None, 0
        self._room = threading.Semaphore(_MOST_HELD)
        self.moving = set()  # exchanges that are neither held up nor streams
        self._mended = threading.Event()

    def mend(self):
        self.fault = None
        self._mended, mended = threading.Event(), self._mended
        mended.set()

    def passes(self, exchange, half):
        """Whether a request or a reply gets through, after any wait."""
        mended, fault = self._mended, self.fault
        if fault not in (f"lose {half}", f"hold {half}"):
            return True
        self.faulted += 1
        if fault.startswith("lose") or not self._room.acquire(blocking=False):
            return False
        self.moving.discard(exchange)
        mended.wait()
        self.moving.add(exchange)
        self._room.release()
        return True


class _Exchange(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            if head := b"".join(iter(lambda: self.rfile.readline().strip(b"\r\n") + b"\n", b"\n")):
                self.server.moving.add(self)
                self._relay(head.decode("latin-1"))
        self.server.moving.discard(self)

    def _relay(self, head):
        line, host = self.server, self.server.served.url.removeprefix("http://")
        length = re.search(r"(?im)^content-length: (\d+)", head)
        body = self.rfile.read(int(length[1])) if length else b""
        head = re.sub(r"(?im)^(host|connection):.*\n", "", head)
        head += f"Host: {host}\nConnection: close\n\n"
        stream = "text/event-stream" in head
        fetched = not stream and re.search(r"(?im)^sec-fetch-dest: empty", head)
        if stream:
            line.moving.discard(self)
        if fetched and not line.passes(self, "requests"):
            return
        with socket.create_connection(("127.0.0.1", int(host.partition(":")[2]))) as server:
            server.sendall(head.replace("\n", "\r\n").encode("latin-1") + body)
            chunk = server.recv(65_536)
            if fetched and not line.passes(self, "replies"):
                return
            while chunk:
                self.wfile.write(chunk)
                chunk = server.recv(65_536)


@contextmanager
def line_to(served):
    with Line(served) as line, in_a_thread(line):
        try:
            yield line
        finally:
            line.mend()
