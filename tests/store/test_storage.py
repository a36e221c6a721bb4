import asyncio
import sqlite3
import sys
from contextlib import closing, suppress
from functools import partial

import pytest

from rollbook import Refusal, Rollbook
from rollbook.features.registry import FEATURES
from rollbook.hosting.server import ServerHosting
from rollbook.referee.seat import OWNER
from rollbook.store.codec import dump, load
from tests.support.helpers import Game, rollbook


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.db"


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def newer(path):
    Game("force", path).close()
    execute(path, "PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (newer, "newer release"),
        (lambda path: execute(path, "CREATE TABLE recipes (name)"), "not a Rollbook file"),
        (lambda path: path.write_text("Dear diary\n" * 99), "not a Rollbook file"),
        (lambda path: path.write_text("x"), "not a Rollbook file"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_left_untouched(path, make, says):
    make(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with Rollbook(path) as book, pytest.raises(Refusal, match=says):
        book.play("new Ossus rules=force")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_an_older_file_is_migrated(path, monkeypatch):
    with Game("force", path) as game:
        game.run("add Kira str=3")
    steps = (*FEATURES.schema.steps, ("CREATE TABLE later (x)",))
    monkeypatch.setattr(FEATURES, "schema", FEATURES.schema._replace(steps=steps))
    with Game(path=path) as game:
        assert game.sheet("Kira")["traits"] == {"Strength": 3}
    assert execute(path, "PRAGMA user_version") == [(len(steps),)]
    assert execute(path, "SELECT * FROM later") == []


@pytest.mark.parametrize("sql", ["DELETE FROM entries", "UPDATE entries SET body = ''"])
def test_the_log_is_append_only(path, sql):
    with Game("force", path) as game:
        game.run("roll d6")
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        execute(path, sql)


def test_looking_makes_no_file(path):
    with Rollbook(path) as book:
        book.play("help")
        with pytest.raises(Refusal, match="new NAME"):
            book.play("sheet Kira")
    assert not path.exists()


def test_campaigns_are_apart_and_a_running_one_stays_put(path):
    with Game(path=path) as first, Game(path=path) as second:
        first.run("new Ossus rules=force", "add Kira")
        second.run("new Yathrib rules=crusade")
        assert first.run("characters")["characters"] == ["Kira"]
        assert second.run("characters")["characters"] == []
        assert "already" in second.refusal("new OSSUS rules=force").message
    with Game(path=path) as later:
        assert later.run("campaigns")["in_use"] == "Yathrib"


def test_light_and_dark_have_no_cap():
    """Each failure by the lowest roll doubles dark, less one."""
    scene = f"new Ossus rules=force\nadd Vorn light=1 dark={'9' * 1900}" + "\ntempt Vorn dice=1" * 3
    assert rollbook("play", "-", stdin=scene.encode()).returncode == 0
    assert "dark 7" + "9" * 1898 in rollbook("sheet", "Vorn").stdout


def test_numbers_of_any_length_are_stored():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        assert load(dump([10**5000])) == [10**5000]
    finally:
        sys.set_int_max_str_digits(limit)


def test_writes_that_share_a_commit_stand_or_fall_alone(path):
    Game("force", path).close()

    def play(line, lobby):
        session = lobby.sit(lobby.campaigns()[0], OWNER)
        return session.submit(session.parse(line)).entry

    async def together():
        lines = ["add Kira", "check Kira str dc=5", "add Tam"]
        return await asyncio.gather(
            *(service.write(partial(play, line)) for line in lines), return_exceptions=True
        )

    with closing(ServerHosting(path)) as service:
        first, refused, second = asyncio.run(together())
    assert (first, refused.kind, second) == (1, "unknown", 2)
    with Game(path=path) as game:
        assert game.run("characters")["characters"] == ["Kira", "Tam"]


def test_a_fault_that_work_catches_still_fails_the_whole_shared_commit(path):
    Game("force", path).close()

    def catch_fault(lobby):
        # Like a full disk, this ends the whole transaction.
        with suppress(Refusal):
            lobby.database.write("INSERT OR ROLLBACK INTO scenes SELECT * FROM scenes")

    async def together():
        works = [catch_fault, lambda lobby: lobby.create("Later", "force")]
        return await asyncio.gather(*map(service.write, works), return_exceptions=True)

    with closing(ServerHosting(path)) as service:
        outcomes = asyncio.run(together())
    assert all("Nothing was changed" in str(outcome) for outcome in outcomes)
    with Game(path=path) as game:
        assert [campaign.name for campaign in game.campaigns()] == ["Test"]


def test_a_half_read_cursor_ends_with_its_transaction(path):
    with Game("force", path) as reader, Game(path=path) as writer:
        reader.run("add Kira", *["adjust Kira light=+1"] * 14)
        with reader.database.transaction(write=False):
            entries = reader.log.between(1, 15)
            assert next(entries).number == 1
        writer.run("add Tam")
        assert reader.run("characters")["characters"] == ["Kira", "Tam"]
        with pytest.raises(sqlite3.ProgrammingError):
            list(entries)


def test_a_refused_undo_leaves_the_file_free_to_write(path):
    with Game("force", path) as game, Game(path=path) as other:
        game.run("add Kira", *["adjust Kira light=+1"] * 14)
        refusal = game.refusal("undo 2")  # while it is held, so is all that it was raised from
        other.run("roll d6")
        assert game.play("roll d6").entry == 17
        assert refusal.kind == "conflict"


def test_a_servers_faults_do_not_tell_where_its_file_is(served):
    served.terminal("new Test rules=force")
    ana = served.guest("Ana role=player")
    served.path.rename(served.path.with_name("moved.db"))
    reply = ana.api("roll d6")
    assert "The campaign file was deleted or renamed" in reply.text
    assert served.path.name not in reply.text
