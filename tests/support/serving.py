"""The real server, on a free port of 127.0.0.1, with dice and a clock that a test can set."""

import html
import re
import threading
import time
from collections import deque
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime

import httpx

from rollbook.web.app import create_app
from rollbook.web.server import Server, listen
from rollbook.web.server_site import ServerSite
from tests.support.helpers import Game, seeded

_HIDDEN = re.compile(r'type="hidden" name="([^"]+)" value="([^"]*)"')


class Served:
    def __init__(self, path, port, stack):
        self.path, self.url, self.stack = path, f"http://127.0.0.1:{port}", stack
        self.faces, self.now, self._roll = deque(), None, seeded(0)

    def die(self, sides):
        return self.faces.popleft() if self.faces else self._roll(sides)

    def clock(self):
        return self.now or datetime.now(UTC).replace(microsecond=0)

    def terminal(self, *lines):
        """Play lines as another process would, and return the last result."""
        with Game(path=self.path) as game:
            return game.run(*lines)

    def guest(self, invitation=None):
        client = httpx.Client(base_url=self.url, follow_redirects=True, trust_env=False, timeout=60)
        guest = Guest(self.stack.enter_context(client))
        if invitation:
            guest.token = self.terminal(f"invite {invitation}")["token"]
            guest.table = client.get(f"/join/{guest.token}").url.path.partition("/s/")[0]
        return guest


class Guest:
    def __init__(self, client):
        self.client = client

    def api(self, line, **headers):
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        return self.client.post("/api/commands", json={"line": line}, headers=headers)

    def get(self, path=""):
        return self.client.get(self.table + path)

    def load(self, path="/s/1"):
        return hidden_fields(self.get(path))

    def post(self, path, page=None, **fields):
        return self.client.post(self.table + path, data=(page or self.load()) | fields)

    def write(self, prose="", lines="", press="post", page=None, at="/s/1", **fields):
        """Type in a scene's composer, and press one of its buttons."""
        typed = {"draft.prose": prose, "draft.lines": lines, "press": press}
        return self.post(at, page or self.load(at), **typed, **fields)


def hidden_fields(reply):
    """A page's hidden fields, as its forms would send them."""
    fields = {}
    for name, value in re.findall(_HIDDEN, reply.text):
        if name == "draft.action":
            fields.setdefault(name, []).append(value)
        elif name != "move" and "trait." not in name:
            fields[name] = html.unescape(value)
    return fields


@contextmanager
def serving(path, make_site=ServerSite):
    with ExitStack() as stack:
        listener = stack.enter_context(listen("127.0.0.1", 0))
        served = Served(path, listener.getsockname()[1], stack)
        site = stack.enter_context(closing(make_site(path, served.url, served.die, served.clock)))
        served.site = site
        served.host_link = site.new_host_link()
        server = Server(create_app(site, [served.url.removeprefix("http://")]))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: server.started)
            yield served
        finally:
            server.should_exit = True
            thread.join()


def free_port():
    with listen("127.0.0.1", 0) as probe:
        return probe.getsockname()[1]


def eventually(holds, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never came to hold"
        time.sleep(0.02)
    return found
