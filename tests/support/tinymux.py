"""A real TinyMUX on a free port of 127.0.0.1, set up as docs/mush.md says, and people on it."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

from tests.support.helpers import ROOT, program
from tests.support.serving import eventually, free_port

PASSWORD = "Xq7-hunter2"
MANUAL = ROOT / "docs" / "mush.md"
SETTINGS = """
ip_address 127.0.0.1
hostnames no
command_quota_max 100000
command_quota_increment 100000
"""


class Player:
    _marks = count()

    def __init__(self, port, login):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=20)
        self._unread = ""
        self.do(login)
        self.dbref = self.do("think %#").split()[-1]

    def send(self, line):
        self.socket.sendall(line.encode("latin-1") + b"\r\n")

    def until(self, text):
        """All that is heard up to the end of the line with this text."""
        while not (match := re.search(rf"{re.escape(text)}.*\n", self._unread)):
            received = self.socket.recv(65536)
            assert received, self._unread
            self._unread += received.decode("latin-1").replace("\r", "")
        heard, self._unread = self._unread[: match.end()], self._unread[match.end() :]
        return heard

    def do(self, *lines):
        """What the MUSH itself answers, after anything that was unread."""
        mark = f"mark-{next(self._marks)}"
        for line in (*lines, f"think {mark}"):
            self.send(line)
        return self.until(mark).removesuffix(f"{mark}\n")

    def ask(self, *lines):
        """All that is heard until the bot, which answers in order, has answered these lines."""
        mark = f"mark-{next(self._marks)}"
        for line in (*lines, f"+rb {mark}"):
            self.send(line)
        return self.until(mark).rpartition("Refused\n")[0]


class Mux:
    def __init__(self, port, stack):
        self.port, self._stack = port, stack
        self.wizard = self._enter("connect Wizard potrzebie")
        softcode = re.search(r"```mush\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
        self.wizard.do(f"@pcreate Rollbook={PASSWORD}", *softcode.splitlines())

    def _enter(self, login):
        player = Player(self.port, login)
        self._stack.enter_context(player.socket)
        return player

    def room(self):
        return re.search(r"room (#\d+)", self.wizard.do("@dig Yard"))[1]

    def player(self, name, room):
        player = self._enter(f"create {name} secret123")
        self.wizard.do(f"@tel {player.dbref}={room}")
        player.do()
        return player

    @contextmanager
    def bot(self, path, *options, port=None, **environment):
        """The real command, with what it logs."""
        address = ["127.0.0.1", str(port or self.port)]
        process = subprocess.Popen(
            [sys.executable, "-m", "rollbook", "--db", path, "mush", *address, *options],
            env=os.environ | {"ROLLBOOK_MUSH_PASSWORD": PASSWORD} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        with process:
            try:
                yield process
            finally:
                process.terminate()
        eventually(lambda: self.wizard.do("think hasflag(*Rollbook,connected)").endswith("0\n"))


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def running_mux(folder):
    subprocess.run([program("tinymux-install")], cwd=folder, check=True, capture_output=True)
    game, port = folder / "tinymux" / "game", free_port()
    (game / "bin" / "slave").unlink()  # it would look up host names
    settings = game / "netmux.conf"
    settings.write_text(re.sub(r"(?m)^port .*", f"port {port}{SETTINGS}", settings.read_text()))
    with ExitStack() as stack:
        server = subprocess.Popen(
            ["./bin/netmux", "-c", "netmux.conf", "-p", "netmux.pid", "-e", "."],
            cwd=game,
            env=os.environ | {"LD_LIBRARY_PATH": "./bin"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        stack.enter_context(server)
        stack.callback(server.kill)
        eventually(lambda: _is_listening(port))
        yield Mux(port, stack)
