import os
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.support.helpers import Game, install_books, program
from tests.support.people import Person
from tests.support.serving import serving
from tests.support.tinymux import running_mux

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# These are made of POSIX signals, forks and limits.
collect_ignore = (
    ["store/test_faults.py", "store/test_stopping.py"] if sys.platform == "win32" else []
)


def pytest_configure(config):
    """Make the example book look installed, here and to every process that a test starts."""
    example = Path(__file__).parents[1] / "examples" / "tinderbox"
    points = tomllib.loads((example / "pyproject.toml").read_text())["project"]["entry-points"]
    config.add_cleanup((folder := TemporaryDirectory()).cleanup)
    install_books(Path(folder.name), points["rollbook.books"])
    sys.path += [folder.name, str(example)]
    paths = [os.environ.get("PYTHONPATH"), folder.name, str(example)]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test may find, let alone change, the campaigns of whoever runs it."""
    monkeypatch.setenv("ROLLBOOK_DB", os.fspath(tmp_path / "rollbook.db"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def force():
    with Game("force") as game:
        yield game


@pytest.fixture
def crusade():
    with Game("crusade") as game:
        yield game


@pytest.fixture
def duel(force):
    force.run(
        "add Kira str=3 will=4 Ataru=5 attunement=10 light=60 dark=20 attack=str+ataru defense=str",
        "add Vorn str=0 attunement=10 attack=str defense=str",
        "fight Kira vs Vorn",
    )
    return force


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "served.db") as site:
        yield site


@pytest.fixture
def mux(tmp_path):
    with running_mux(tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def arrive(chromium):
    people, faults = [], []

    def arrive(link):
        people.append(Person(chromium, link, faults))
        return people[-1]

    yield arrive
    for person in people:
        person.context.close()
    assert faults == []
