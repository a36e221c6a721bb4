"""A restore or an import takes long, and holds up other writers only while it is written."""

import asyncio
import html
import re
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from rollbook import Refusal
from rollbook.features.importing import for_seat
from rollbook.features.importing.for_seat import SheetFile
from rollbook.features.importing.readings import MOST_CELLS
from rollbook.features.seats.view import SeatView
from rollbook.hosting.server import ServerHosting
from rollbook.store import database
from rollbook.store.deletion import campaign_tables
from tests.support.helpers import Game

RESTORE = "restore night.json name=Copy"


@pytest.fixture
def games(tmp_path, monkeypatch):
    """Two connections to a file. Neither waits for the other's lock."""
    monkeypatch.setattr(database, "LOCK_WAIT", 0)
    with Game("force", path := tmp_path / "rollbook.db") as slow, Game(path=path) as other:
        slow.run("add Kira str=3", "add Tam str=1", *["check Kira str dc=9"] * 5)
        slow.run("invite Ana role=player plays=Kira", "export night.json")
        yield slow, other


def rows(game):
    tables = ["campaigns", *campaign_tables(game.database)]
    return {table: game.database.value(f"SELECT count(*) FROM {table}") for table in tables}


def test_a_restore_takes_the_lock_only_to_copy_and_is_unseen_until_whole(games):
    slow, other = games
    seen = set()

    def play(share):
        is_copying = slow.database.in_transaction
        if not is_copying:
            other.run("roll d6")
        assert other.run("log")["entries"]
        seen.add((is_copying, *(each.name for each in other.campaigns())))

    slow.runtime.progress = play
    slow.run(RESTORE)
    assert seen == {(False, "Test"), (True, "Test")}
    assert slow.run("verify") == {"entries": 7}


def test_a_restore_whose_name_is_taken_meanwhile_leaves_nothing(games):
    slow, other = games
    lines = ["new Copy rules=force"]
    slow.runtime.progress = lambda share: lines and other.run(lines.pop())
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


def test_a_killed_restore_leaves_nothing(games):
    game, _ = games
    before = rows(game)
    subprocess.run([sys.executable, "-c", KILLED], check=True)
    assert rows(game) == before


def test_a_campaign_that_format_2_left_half_restored_is_cleared_away(games):
    game, _ = games
    before = rows(game)
    game.run(RESTORE, "use Test")
    mark = "UPDATE campaigns SET key = ' ' || slug, arriving = ? WHERE name = 'Copy'"
    game.database.write(mark, time.time())
    assert [each.name for each in game.campaigns()] == ["Test"]
    with closing(ServerHosting(game.path)) as hosting:
        asyncio.run(hosting.clear_deleted_campaigns())
    assert rows(game) == before
    with pytest.raises(Refusal, match="append-only"):
        game.database.write("DELETE FROM entries")


def test_a_writer_outwaits_the_limit_while_a_long_write_makes_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.2)
    enough = database.LOCK_TRIES + 2
    tries = []

    def write_at_length():
        with Game(path=tmp_path / "a.db") as slow, slow.database.transaction(write=True):
            slow.database.run("PRAGMA cache_size = 10")
            slow.database.run("CREATE TABLE filler (bytes)")
            locked.set()
            while tries.count("BEGIN IMMEDIATE") < enough and not finished.wait(0.02):
                slow.database.run("INSERT INTO filler VALUES (zeroblob(100000))")

    with Game("force", tmp_path / "a.db") as game:
        locked = threading.Event()
        finished = threading.Event()
        thread = threading.Thread(target=write_at_length)
        thread.start()
        assert locked.wait(30)
        game.database._connection.set_trace_callback(tries.append)
        try:
            assert game.play("roll d6").entry == 1
        finally:
            finished.set()
            thread.join()
    assert tries.count("BEGIN IMMEDIATE") >= enough


def import_around(games, line):
    """Import a roster. The other connection plays a line after it is read, before it is saved."""
    slow, other = games
    sheets = for_seat.read_sheets(slow.session(), b"Name,Str\nKira,5\nVorn,2\n", "a.csv")
    other.run(line)
    slow.session().submit(sheets)
    assert slow.run("verify") == {"entries": 9}


def test_an_import_is_read_outside_the_lock(games):
    slow, other = games

    def play_meanwhile(reading):
        other.run("adjust Tam health=-1")
        return reading, None

    file = SheetFile(b"Name,Str\nKira,5\nVorn,2\n", "a.csv", play_meanwhile)
    for_seat.save_file(slow.session(), file, "one", {"Kira": "Kira", "Vorn": None})
    assert slow.run("undo")["undone"] == 9


def test_an_import_keeps_a_wound_that_was_dealt_while_it_was_read(games):
    import_around(games, "adjust Kira health=-1")
    kira, tam = map(games[0].sheet, ("Kira", "Tam"))
    assert kira["health"] == tam["health"] - 1


def test_an_import_meets_a_look_alike_who_was_added_while_it_was_read(games):
    import_around(games, "add V\u043ern str=1")
    assert len(games[0].run("characters")["characters"]) == 3


def test_a_namesake_who_is_added_just_before_a_save_is_not_updated_unseen(served, monkeypatch):
    served.terminal("new Test rules=force")
    gm = served.guest("Gil role=gm")
    preview = gm.post("/import", gm.load("/import"), text="Name: Vorn\nStr: 2")
    run_job = served.site.job

    async def add_vorn_first(job):
        if job.writes:
            served.terminal("add Vorn str=9")
        return await run_job(job)

    monkeypatch.setattr(served.site, "job", add_vorn_first)
    reply = gm.post("/import", hidden_fields(preview.text), save="yes")
    assert "Nothing has been saved yet" in reply.text
    assert len(served.terminal("log")["entries"]) == 1

    monkeypatch.setattr(served.site, "job", run_job)
    assert "saved" in gm.post("/import", hidden_fields(reply.text), save="yes").url.params


def hidden_fields(page):
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in found}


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
