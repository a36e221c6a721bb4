"""What is in deploy/, with the real Caddy and systemd's own checker."""

import os
import re
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from litestar import Litestar

from rollbook.web.server import Server
from tests.support.helpers import ROOT, Game, program
from tests.support.serving import Guest, eventually, free_port

DEPLOY = ROOT / "deploy"
ROLLBOOK = [sys.executable, "-m", "rollbook"]
# Added to the shipped file, so that Caddy stays on loopback and leaves this machine's trust alone.
CONFINED = (
    "{\nadmin off\ndefault_bind 127.0.0.1\nskip_install_trust\nauto_https disable_redirects\n"
)


@contextmanager
def running(command, env, log):
    with log.open("ab") as file, subprocess.Popen(command, env=env, stdout=file, stderr=file) as it:
        try:
            yield
        finally:
            it.terminate()


def test_behind_caddy_everything_works_and_no_key_is_logged(tmp_path):
    url, port, log = f"https://localhost:{free_port()}", free_port(), tmp_path / "log"
    env = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    env |= {"ROLLBOOK_URL": url, "ROLLBOOK_PORT": str(port), "ROLLBOOK_QUIET": "yes"}
    env |= {"ROLLBOOK_UPSTREAM": f"127.0.0.1:{port}"}
    Path("Caddyfile").write_text((DEPLOY / "Caddyfile").read_text().replace("{\n", CONFINED, 1))
    with Game("force", Path(env["ROLLBOOK_DB"])) as game:
        token = game.run("add Kira", "invite Ana role=player plays=Kira")["token"]

    with running([program("caddy"), "run"], env, log):
        root = tmp_path / "caddy/pki/authorities/local/root.crt"
        eventually(lambda: root.exists() and root.read_text())
        trust = ssl.create_default_context(cafile=root)
        with httpx.Client(
            base_url=url, verify=trust, follow_redirects=True, trust_env=False
        ) as client:

            def health():
                with suppress(httpx.TransportError):
                    return client.get("/healthz").status_code

            with running([*ROLLBOOK, "serve"], env, log):
                eventually(lambda: health() == 200)
                host_link = subprocess.check_output([*ROLLBOOK, "host-link"], text=True).strip()
                ana, joined = Guest(client), client.get(f"/join/{token}")
                ana.token, ana.table = token, joined.url.path.partition("/s/")[0]
                assert all(cookie.secure for cookie in client.cookies.jar)
                with client.stream("GET", f"{ana.table}/live?scene=1") as stream:
                    events = (line for line in stream.iter_lines() if line.startswith("data"))
                    first = next(events)
                    ana.write("Hello.", lines="roll d6").raise_for_status()
                    assert next(events) != first
                receipt = re.search(rf'href="({url}/r/[^"]+)"', ana.get("/log/2").text)[1]
                assert "This result stands" in client.get(receipt).text
                feed = ana.api("feed").json()["result"]["link"]
                assert "Try a sample" in client.get(host_link).text
            for link in (f"/join/{token}", host_link, feed, receipt):
                assert client.get(link, headers={"Referer": link}).status_code == 502
            assert ana.api("status").status_code == 502
            keys = [token, *(link.rpartition("/")[2] for link in (host_link, feed, receipt))]
            keys += [cookie.value for cookie in client.cookies.jar]

    assert "Rollbook is serving" in (logged := log.read_text())
    assert "connection refused" in logged
    assert [key for key in (*keys, "/host/") if key in logged] == []


def test_the_unit_is_sound(tmp_path):
    unit = (DEPLOY / "rollbook.service").read_text()
    Path("rollbook.service").write_text(
        unit.replace("/opt/rollbook/.venv/bin/rollbook", sys.executable)
    )
    command = [program("systemd-analyze"), "verify", "./rollbook.service"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "rollbook.service" in done.stderr) == (0, False), done.stderr


def test_caddy_lets_go_of_an_idle_connection_before_rollbook_does():
    caddys_default = 120  # seconds
    assert "keepalive" not in (DEPLOY / "Caddyfile").read_text()
    assert Server(Litestar(logging_config=None)).config.timeout_keep_alive > caddys_default
