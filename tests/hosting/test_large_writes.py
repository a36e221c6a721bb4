"""A restore or an import takes long, and play goes on meanwhile."""

import asyncio
import subprocess
import sys
from contextlib import closing

import pytest

from rollbook import Refusal
from rollbook.core.readings import MOST_CELLS
from rollbook.features.campaigns.managing import deleted_campaigns
from rollbook.features.importing import for_seat
from rollbook.features.seats.view import SeatView
from rollbook.features.transfer import copying_in
from rollbook.hosting.server import CampaignService
from rollbook.referee import recording
from rollbook.referee.lobby import Lobby
from rollbook.store import database
from tests.support.helpers import Game

RESTORE = "restore night.json name=Copy"


@pytest.fixture
def games(tmp_path, monkeypatch):
    """Two connections to a file. Neither waits for the other's lock."""
    monkeypatch.setattr(database, "LOCK_WAIT", 0)
    monkeypatch.setattr(copying_in, "MOST_ROWS", 2)
    with Game("force", path := tmp_path / "rollbook.db") as slow, Game(path=path) as other:
        slow.run("add Kira str=3", "add Tam str=1", *["check Kira str dc=9"] * 5)
        slow.run("invite Ana role=player plays=Kira", "export night.json")
        yield slow, other


def rows(game):
    tables = ["campaigns", *copying_in._tables(game.database)]
    return {table: game.database.value(f"SELECT count(*) FROM {table}") for table in tables}


def is_copying(game):
    return game.database.value("SELECT count(*) FROM entries WHERE campaign = 2")


def test_a_restore_leaves_the_lock_free_and_is_unseen_until_whole(games):
    slow, other = games
    seen = set()

    def play(share):
        other.run("roll d6")
        seen.add((bool(is_copying(other)), *(each.name for each in other.campaigns())))

    slow.runtime.progress = play
    slow.run(RESTORE)
    assert seen == {(False, "Test"), (True, "Test")}
    assert slow.run("verify") == {"entries": 7}


def test_a_restore_whose_name_is_taken_meanwhile_leaves_nothing(games):
    slow, other = games
    slow.runtime.progress = lambda share: share == 1 and other.run("new Copy rules=force")
    before = rows(slow)
    with pytest.raises(Refusal, match="already a campaign Copy"):
        slow.run(RESTORE)
    assert rows(slow) == before | {"campaigns": 2, "scenes": 2}


KILLED = f"""
import os
from rollbook import Rollbook
book = Rollbook("rollbook.db")
book.runtime.progress = lambda share: share == 1 and os._exit(0)
book.play("{RESTORE}")
"""


def test_what_a_killed_restore_left_is_cleared_away(games, monkeypatch):
    game, _ = games
    before = rows(game)
    subprocess.run([sys.executable, "-c", KILLED], check=True)
    assert [each.name for each in game.campaigns()] == ["Test"]
    with closing(CampaignService(game.path)) as service:
        asyncio.run(service.clear_remains())
        assert is_copying(game), "it might still be under way"
        monkeypatch.setattr(copying_in, "PATIENCE", 0)
        asyncio.run(service.clear_remains())
    assert rows(game) == before
    with pytest.raises(Refusal, match="append-only"):
        game.database.write("DELETE FROM entries")


def test_a_restore_that_was_given_up_on_does_not_go_on(games, monkeypatch):
    slow, other = games
    monkeypatch.setattr(copying_in, "PATIENCE", 0)
    lobby, before = Lobby(other.database, other.runtime), rows(slow)
    slow.runtime.progress = lambda share: [*map(lobby.discard_a_piece, deleted_campaigns(lobby))]
    with pytest.raises(Refusal, match="held up"):
        slow.run(RESTORE)
    assert rows(slow) == before


def import_around(games, tmp_path, line):
    """Import a roster, while the other connection plays a line."""
    (slow, other), lines = games, [line]
    (tmp_path / "a.csv").write_text("Name,Str\nKira,5\nVorn,2\n")
    slow.runtime.progress = lambda share: share == 1 and lines and other.run(lines.pop())
    slow.run("import a.csv")
    assert not lines
    assert slow.run("verify") == {"entries": 9}


def test_an_import_is_judged_outside_the_lock(games, tmp_path, monkeypatch):
    locked, judged = [], recording.judged
    monkeypatch.setattr(
        recording, "judged", lambda *given: locked.append(given[1].verb()) or judged(*given)
    )
    import_around(games, tmp_path, "adjust Tam health=-1")
    assert locked == ["adjust"]
    assert games[0].run("undo")["undone"] == 9


def test_an_import_keeps_a_wound_that_was_dealt_while_it_was_judged(games, tmp_path):
    import_around(games, tmp_path, "adjust Kira health=-1")
    kira, tam = map(games[0].sheet, ("Kira", "Tam"))
    assert kira["health"] == tam["health"] - 1


def test_an_import_meets_a_look_alike_who_was_added_while_it_was_judged(games, tmp_path):
    import_around(games, tmp_path, "add V\u043ern str=1")
    assert len(games[0].run("characters")["characters"]) == 3


def test_a_player_plays_whom_they_import(games):
    game, _ = games
    ana = game.sit(SeatView(game.session()).seats()[0])
    ana.submit(for_seat.read_sheets(ana, b"Name,Str\nVorn,2\n", "a.csv"))
    assert SeatView(game.session()).seats()[0].plays == ("Kira", "Vorn")


def test_a_roster_of_too_many_cells_is_refused(force, tmp_path):
    header = ",".join(["Name", *(f"Skill {n}x" for n in range(99))])
    lines = (f"Trooper {n}{',3' * 99}" for n in range(MOST_CELLS // 100))
    (tmp_path / "a.csv").write_text("\n".join([header, *lines]))
    assert "200,000 filled cells" in force.refusal("import a.csv").cause
