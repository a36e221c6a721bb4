import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rollbook import Refusal, Rollbook, as_text
from rollbook.core.names import quote
from rollbook.features.registry import FEATURES
from rollbook.language import parser
from rollbook.referee.session import Session
from rollbook.render import data
from rollbook.store.log import LogStore
from tests.support.quick import skip_if_quick

TESTS = Path(__file__).parents[1]
ROOT = TESTS.parent
BOOKS = ("crusade", "force")
# A group's own rules, with a little of all that a file can say. They go wherever a book's id does.
OWN_RULES = TESTS / "support" / "skirmish.toml"
OWN = "skirmish"


def seeded(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


class Game(Rollbook):
    """A campaign with seeded dice, and short ways to look at it."""

    def __init__(self, book=None, path=None, dice=None):
        super().__init__(path, dice=dice or seeded(0))
        if book:
            self.play(f"new Test rules={quote(str(OWN_RULES if book == OWN else book))}")

    @property
    def log(self):
        return LogStore(self.database, self.campaign)

    def sit(self, seat):
        return Session(self.database, self.campaign, seat, self.runtime)

    def run(self, *lines):
        """Play lines, and return the last one's result as --json gives it."""
        answers = [self.play(line) for line in lines]
        return json.loads(data.render(answers[-1]))["result"]

    def text(self, line, format="text"):
        return as_text(self.play(line), format)

    def sheet(self, name):
        return self.run(f"sheet {name}")

    def records(self):
        return dict(self.database.run("SELECT key, body FROM records ORDER BY key"))

    def state(self):
        return self.records(), self.log.length()

    def refusal(self, line):
        before = self.state()
        with pytest.raises(Refusal) as caught:
            self.play(line)
        assert self.state() == before
        return caught.value


def rollbook(*arguments, stdin=b"", **options):
    """Run the real command in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-m", "rollbook", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        timeout=60,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def program(name):
    """The path of a program that some tests need. Under CI its absence is a failure."""
    skip_if_quick()
    path = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if path is None:
        assert not os.environ.get("CI"), f"{name} is not installed"
        pytest.skip(f"{name} is not installed; .ci/run shows how to get it")
    return path


def install_books(folder, points):
    """Write what pip would, for a package with these entry points."""
    (info := folder / f"{min(points)}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {min(points)}\nVersion: 1\n")
    lines = (f"{name} = {target}\n" for name, target in points.items())
    (info / "entry_points.txt").write_text("[rollbook.books]\n" + "".join(lines))


def parse(line, book):
    return parser.parse(line, FEATURES.catalogue(book))
