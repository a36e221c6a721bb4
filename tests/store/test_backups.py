"""The copies that a server makes by itself."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from rollbook.store import backups
from rollbook.store.database import Database
from tests.support.helpers import Game
from tests.support.serving import eventually, serving


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(backups, "TICK", 0.01)


def copies(tmp_path):
    return sorted((tmp_path / "backups").glob("game.db-*.db"))


def test_one_at_the_start_and_one_for_each_day_of_change(tmp_path):
    Game("force", tmp_path / "game.db").close()
    with serving(tmp_path / "game.db") as served:
        eventually(lambda: copies(tmp_path))
        served.now = datetime.now(UTC) + timedelta(days=1, minutes=1)
        time.sleep(0.3)
        assert len(copies(tmp_path)) == 1
        served.terminal("add Kira")
        served.now += timedelta(days=1)
        eventually(lambda: copies(tmp_path)[1:])
        assert "The latest was made" in served.guest().client.get(served.host_link).text
        assert "Backups" not in served.guest().client.get("/").text
    with Game(path=copies(tmp_path)[-1]) as game:
        assert game.run("characters")["characters"] == ["Kira"]


def test_fourteen_are_kept_and_restarts_push_out_no_earlier_day(tmp_path):
    (folder := tmp_path / "backups").mkdir()
    days = [folder / f"game.db-2020-01-{day:02}-120000.db" for day in range(1, 15)]
    restarts = [folder / f"game.db-2020-01-14-13000{second}.db" for second in range(5)]
    strangers = [folder / "mine.db", folder / "other.db-2019-01-01-120000.db"]
    for file in (*days, *restarts, *strangers):
        file.touch()
    with serving(tmp_path / "game.db"):
        eventually(lambda: len(copies(tmp_path)) == 14)
    assert copies(tmp_path)[:-1] == days[1:]
    assert all(file.exists() for file in strangers)


def test_a_copy_that_fails_its_check_is_reported_and_not_kept(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Database, "copy_to", lambda _, path: path.write_bytes(b"torn" * 500))
        with serving(tmp_path / "game.db") as served:
            host = served.guest().client
            eventually(lambda: "The last backup failed" in host.get(served.host_link).text)
            assert list((tmp_path / "backups").iterdir()) == []
            patch.undo()
            served.now = datetime.now(UTC) + timedelta(hours=2)
            eventually(lambda: "failed" not in host.get("/").text and copies(tmp_path))


def test_copies_dated_in_the_future_crowd_out_no_real_one(tmp_path):
    (folder := tmp_path / "backups").mkdir()
    real = [folder / f"game.db-2020-01-{day:02}-120000.db" for day in range(1, 6)]
    future = [folder / f"game.db-2999-01-{day:02}-120000.db" for day in range(1, 15)]
    for file in (*real, *future):
        file.touch()
    with serving(tmp_path / "game.db") as served:
        eventually(lambda: len(copies(tmp_path)) == 14)
        assert served.site.backups.latest().year < 2999
    assert copies(tmp_path)[:5] == real
    assert copies(tmp_path)[6:] == future[6:]
