import gc
import os
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect

from rollbook.web import assembly
from tests.support.browsers import running_chromium
from tests.support.helpers import Game, install_books
from tests.support.people import Person
from tests.support.quick import QuickRun
from tests.support.serving import serving
from tests.support.tinymux import running_mux

# A busy machine must fail no test.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)

# These are made of POSIX signals, forks and limits.
collect_ignore = (
    ["store/test_faults.py", "store/test_stopping.py"] if sys.platform == "win32" else []
)


# Each of these is made once for a file, and takes seconds to make.
BROWSER_FIXTURES = {"chromium", "new_tab", "built"}


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="skip what needs a browser, a process or a server"
    )


def pytest_configure(config):
    install_example_book(config)
    if config.option.quick:
        config.pluginmanager.register(QuickRun())


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """A spare worker uses the time in which another waits for a browser or a server."""
    cores = yield
    return cores if config.option.quick else cores + 1


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in its own hook
def pytest_collection_modifyitems(items):
    """Tests that share a browser go to one worker. Long tests start first, and short ones last."""
    for test in filter(needs_a_browser, items):
        browser = "firefox" if "firefox" in test.name else "chromium"
        test.add_marker(pytest.mark.xdist_group(f"{test.path.stem}-{browser}"))
    items.sort(key=lambda test: (needs_a_browser(test), is_long(test)), reverse=True)


def pytest_collection_finish():
    gc.freeze()  # what has been imported lasts for the whole run, so no collection need visit it


def needs_a_browser(test):
    return not BROWSER_FIXTURES.isdisjoint(test.fixturenames)


def is_long(test):
    return any(map(test.get_closest_marker, ("xdist_group", "sweep")))


def install_example_book(config):
    """Make the example book look installed, here and to every process that a test starts."""
    example = Path(__file__).parents[1] / "examples" / "tinderbox"
    points = tomllib.loads((example / "pyproject.toml").read_text())["project"]["entry-points"]
    folder = TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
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
def cached_static_files(monkeypatch):
    """A browser fetches each script once, instead of asking after all of them on each page."""
    monkeypatch.setattr(assembly, "STATIC_CACHING", b"max-age=3600")


@pytest.fixture
def mux(tmp_path):
    with running_mux(tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def chromium():
    """It cannot last for the whole run, since Playwright's event loop keeps out any other."""
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def arrive(chromium):
    people = []
    faults = []

    def arrive(link):
        people.append(Person(chromium, link, faults))
        return people[-1]

    yield arrive
    for person in people:
        person.context.close()
    assert faults == []
