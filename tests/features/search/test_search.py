"""What a search finds, what it shows, and what it must never find."""

import shutil
from pathlib import Path

import pytest

from rollbook.features.campaigns.managing import delete_campaign
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.search.finding import search_posts
from rollbook.features.search.model import Excerpt
from rollbook.referee.submission import Submission
from rollbook.store import deletion
from tests.support.helpers import TESTS, Game
from tests.support.seating import seat, send, table_of

PROSE = "At the Café, Søren’s *red* door\nfaces the Straße. 他打开了大门 がっこう 100% (AND)"


@pytest.fixture
def game():
    with table_of("force", path="table.db") as game:
        yield game


def write(game, prose, person="own", speaker=""):
    return game.sit(seat(game, person)).send(Submission(prose=prose, speaker=speaker)).number


def search(game, typed, person="own", before=None, most=20):
    return search_posts(game.sit(seat(game, person)), typed, before, most)


def marked(game, typed, person="own"):
    return [found.excerpt.match for found in search(game, typed, person)]


def test_words_are_found_however_they_are_typed_and_marked_as_they_were_written(game):
    write(game, PROSE)
    expected = {
        "cafe": "Café",
        "CAFE\u0301": "Café",
        "soren's": "Søren’s",
        "strasse": "Straße",
        "oor": "oor",
        "faces cafe": "faces",
        '"red door faces"': "red* door faces",
        "“faces the” cafe": "faces the",
        '"faces cafe': "faces",
        "大门": "大门",
        "门": "门",
        "がっ": "がっ",
        "100%": "100%",
        "(and)": "(AND)",
    }
    assert {typed: marked(game, typed) for typed in expected} == {
        typed: [match] for typed, match in expected.items()
    }


def test_nothing_that_is_typed_is_syntax(game):
    write(game, PROSE)
    absent = ['"door red"', "cafe OR zebra", "c%e", "-cafe", "words:cafe", "' OR 1 --", "かっ"]
    for typed in [*absent, "", '""', "*", "_", "\0", "\u0301"]:
        assert search(game, typed) == [], typed


def test_an_excerpt_is_cut_around_the_match(game):
    write(game, f"{'ß' * 200} Café {'x' * 200}")
    (found,) = search(game, "cafe")
    assert found.excerpt == Excerpt(f"…{'ß' * 119} ", "Café", f" {'x' * 119}…")


def test_speakers_and_reasons_are_found(game):
    write(game, "She waits.", speaker="Kira")
    send(game, "other", 'check Tam 1 dc=5 for="picking the lock"')
    assert [found.excerpt for found in search(game, "kira")] == [Excerpt("", "", "She waits.")]
    assert marked(game, "kira waits") == ["waits"]
    assert marked(game, '"kira she"') == []
    assert [found.excerpt for found in search(game, "lock")] == [
        Excerpt("picking the ", "lock", "")
    ]


def test_a_secret_reason_is_found_only_by_those_who_may_see_it(game):
    send(game, "other", "check Tam 1 dc=5 secret=yes for=poison")
    found = {person: marked(game, "poison", person) for person in game.tokens}
    assert found == {"gm": ["poison"], "other": ["poison"], "own": [], "spectator": []}
    assert search(game, "other") == []


def test_a_secret_reason_does_not_decide_whether_its_post_is_found(game):
    gm = game.session()
    gm.send(Submission([gm.parse("roll d6 secret=yes for=ambush")], prose="All is quiet."))
    assert marked(game, "quiet") == ["quiet"]
    assert marked(game, "quiet ambush") == []
    assert marked(game, "quiet ambush", "gm") == ["quiet"]


def test_a_sealed_reason_and_a_hidden_name_are_not_found(game):
    game.run("add Shade hidden=yes", "check Shade 1 dc=5 secret=yes for=Shade", "fight Kira vs Tam")
    send(game, "other", "declare Tam for=feint")
    assert search(game, "feint") == search(game, "shade") == []


def test_pages_of_results_skip_what_the_seat_may_not_see(game):
    numbers = []
    for _ in range(3):
        numbers.append(write(game, "A lantern."))
        game.run("roll d6 secret=yes for=lantern")
    assert [found.post.number for found in search(game, "lantern", most=2)] == numbers[:0:-1]
    earlier = search(game, "lantern", before=numbers[1])
    assert [found.post.number for found in earlier] == numbers[:1]


def test_changed_and_erased_prose_leaves_the_search_and_the_file(game):
    author = game.sit(seat(game, "own"))
    rolled = author.send(Submission([author.parse("roll d6 for=luck")], prose="A Zebra."))
    plain = write(game, "A Quagga. " * 1_000)
    rewrite_post(author, rolled.number, "A horse.")
    rewrite_post(author, plain, "")
    assert marked(game, "horse luck") == ["horse"]
    assert search(game, "zebra") == search(game, "quagga") == []
    game.database.settle()
    stored = b"".join(path.read_bytes() for path in Path().glob("table.db*")).lower()
    assert b"horse" in stored
    assert b"zebra" not in stored
    assert b"quagga" not in stored


def test_a_restored_copy_is_searched_apart_and_a_deleted_one_leaves_nothing(game):
    write(game, PROSE)
    game.run("export copy.json", "restore copy.json name=Copy")
    copy = game.session()
    copy.send(Submission(prose="A zebra."))
    assert len(search_posts(copy, "cafe", None, 20)) == 1
    delete_campaign(copy, "Copy")
    game.run("use Test")
    assert search(game, "zebra") == []
    while deletion.discard_a_piece(game.database, copy.campaign):
        pass
    assert list(game.database.run("SELECT campaign FROM post_words")) == [(game.campaign.id,)]


def test_an_upgraded_file_is_searched():
    shutil.copy(TESTS / "fixtures" / "format-2.db", "old.db")
    with Game(path="old.db") as game:
        game.run("use force")
        (found,) = search_posts(game.session(), "cafe", None, 20)
        assert found.excerpt.match == "café"
