"""What each released format stored opens whole, and plays on. Never rewrite these fixtures."""

import shutil

import pytest

from rollbook.features.drafts.composer import Composer
from rollbook.features.notices.outbox import NoticeOutbox
from rollbook.features.reading.view import ReadingView
from rollbook.features.seats.view import SeatView
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.deadline_sweep import enforce_deadlines
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from tests.support.helpers import BOOKS, TESTS, Game

FIXTURES = TESTS / "fixtures"
pytestmark = pytest.mark.parametrize("book", BOOKS)
each_kind = pytest.mark.parametrize("kind", ["db", "json"])


def opened(format, book, kind="db"):
    if kind == "db":
        shutil.copy(FIXTURES / f"format-{format}.db", "old.db")
    game = Game(path="old.db")
    game.run(f"use {book}" if kind == "db" else f'restore "{FIXTURES}/format-{format}-{book}.json"')
    return game


@each_kind
def test_format_1_lists_its_characters_and_has_nothing_unread(book, kind):
    with opened(1, book, kind) as game:
        assert {"Kira", "Mira", "Vorn"} <= set(game.run("characters")["characters"])
        assert "Kira" in game.run("status")["waiting_on"]
        for seat in (OWNER, *SeatView(game.session()).seats()):
            assert {summary.unread for summary in ReadingView(game.sit(seat)).summaries()} == {0}


@each_kind
@pytest.mark.parametrize("format", [1, 2])
def test_an_old_thread_has_its_prose_and_a_line_for_each_open_roll(format, book, kind):
    with opened(format, book, kind) as game:
        reading = ReadingView(game.session())
        posts = []
        passages = []
        for scene in game.session().scenes():
            posts += game.session().store.posts.whole(scene.number)
            passages += reading.passages(scene.number, reading.thread(scene.number, 1, 1000), None)
        shown = [passage.post for passage in passages]
        assert [post for post in posts if post.prose] == [post for post in shown if post.prose]
        assert len(shown) < len(posts)
        gists = {each.result.number: each.gist for passage in passages for each in passage.results}
        entries = game.log.between(1, game.log.length())
        rolls = [entry.number for entry in entries if entry.rollers and not entry.secret]
        assert rolls
        assert all(gists[number].totals or gists[number].verdict for number in rolls)


@each_kind
def test_format_2_is_whole(book, kind):
    with opened(2, book, kind) as game:
        length = game.run("verify")["entries"]
        assert all(game.text(f"show {number}") for number in range(1, length + 1))
        assert {"Asha", "Kira", "Mira", "Shade"} <= set(game.run("characters")["characters"])
        assert game.sheet("Kira")["supplies"] == {"Credits": 300}
        assert game.sheet("Asha")["conditions"] == {"Dazed": -1}
        assert game.sheet("Mira")["notes"]["Age"] == "24"
        ana = game.sit(SeatView(game.session()).seats()[0])
        assert "Shade" not in ana.characters()
        assert [scene.closed for scene in ana.scenes()] == [False, True, False]
        assert any("café" in post.prose for post in ReadingView(ana).thread(3, 1, 50).posts)


@each_kind
def test_format_2_plays_on(book, kind):
    """Its fight was stored with nobody awaited, and its call is in a closed scene."""
    with opened(2, book, kind) as game:
        (request,) = game.run("requests")["requests"]
        game.run(f"approve {request['request']}")
        assert 5 in game.sheet("Kira")["traits"].values()
        if book == "force":
            assert game.run("status")["waiting_on"] == ["Tam", "Guard"]
            assert game.run("declare Tam", "declare Guard")["round"] == 2
        else:
            assert game.run("status")["waiting_on"] == ["Kira"]
            assert set(game.run("resist Kira dex")["sides"]) == {"Kira", "Vorn"}
        assert "Asha" in game.run("scene Docks closed=no", "status")["waiting_on"]
        game.run("undo", "verify")


def test_a_format_2_file_keeps_what_is_outside_its_log(book):
    with opened(2, book) as game:
        ana = game.sit(SeatView(game.session()).seats()[0])
        assert [draft.prose for draft in Composer(ana).unsent()] == ["She waits, and listens."]
        assert [draft.prose for draft in Composer(game.session()).unsent()] == [
            "Rain begins to fall."
        ]
        assert ReadingView(ana).summaries()[2].unread == 1
        assert len(NoticeOutbox(ana).listener().devices) == 1
        assert [each.name for each in Lobby(game.database, game.runtime).of_group("Guild")] == [
            "Theirs"
        ]


def test_an_upgrade_plays_no_round_at_once(book):
    with opened(2, book) as game:
        before = game.state()
        enforce_deadlines(Lobby(game.database, game.runtime), game.campaign)
        assert game.state() == before
        assert not any(wait.is_overdue for wait in waits_of(game.session()))
