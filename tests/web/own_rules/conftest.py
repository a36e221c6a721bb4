import pytest

from rollbook.web import rate_limit
from tests.support.own_rules import BRAWL
from tests.support.rewinding import RewindingSite
from tests.support.serving import serving
from tests.web.own_rules.editing import Editor


@pytest.fixture
def in_memory(tmp_path, monkeypatch):
    """A server whose jobs start no process."""
    monkeypatch.setattr(rate_limit, "REQUESTS_A_MINUTE", 1_000_000)
    with serving(tmp_path / "served.db", RewindingSite) as served:
        yield served


@pytest.fixture
def gm(in_memory):
    editor = Editor(in_memory, file=BRAWL.encode())
    editor.play("add Ana Might=2 Rank=Warden", "add Bo")
    return editor
