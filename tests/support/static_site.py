"""Building the site that runs in a browser alone, and serving it as a static host would."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.helpers import ROOT
from tests.support.threads import in_a_thread

SCRIPTS = ROOT / "scripts" / "site"


def build(folder):
    subprocess.run([sys.executable, SCRIPTS / "build.py", folder], check=True)
    return folder


class _Handler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path.partition("?")[0])

    def log_message(self, *_):
        pass


@contextmanager
def hosting(site):
    """The site is under its folder's name. `asked` lists the paths of the requests."""
    handler = partial(_Handler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        host.asked = []
        host.url = f"http://127.0.0.1:{host.server_port}/{site.name}/"
        with in_a_thread(host):
            yield host
