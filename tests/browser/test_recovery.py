"""A browser goes on from a kept file: nothing is lost, and nothing is plainly there twice."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from rollbook.browser.recovery import take_in
from rollbook.browser.site import BrowserSite
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.drafts.model import NARRATOR, Writing
from rollbook.referee.lobby import Lobby
from rollbook.referee.submission import Submission
from tests.support.helpers import Game

BOTH = {"Test", "Test (from the file)"}


def draft(prose, lines=""):
    def write(game):
        with game.database.transaction(write=True):
            composer = Composer(game.session())
            was = composer.draft(1, NARRATOR)
            composer.write(Writing(1, NARRATOR, was.id, prose, lines, was.prose, was.lines))

    return write


def post(prose):
    return lambda game: game.session().send(Submission(prose=prose))


def edit(prose):
    return lambda game: rewrite_post(game.session(), 2, prose)


def play(*lines):
    return lambda game: game.run(*lines)


def recovered(path):
    with closing(BrowserSite(Path(path), "")) as site:
        site.write_now(lambda lobby: take_in(lobby, Path("kept.db")))
        return {campaign.name for campaign in site.write_now(Lobby.campaigns)}


@pytest.fixture
def browser():
    """With a kept file that is the same as what it has."""
    with Game("force", Path("browser.db")) as game:
        game.run("add Kira")
        post("Hello")(game)
    shutil.copy("browser.db", "kept.db")
    with Game(path=Path("browser.db")) as game:
        yield game


@pytest.mark.parametrize(
    ("here", "there", "names"),
    [
        (play("status"), play("status"), {"Test"}),
        (play("roll d6", "scene Docks"), play("status"), {"Test"}),
        (edit("Goodbye"), play("status"), {"Test"}),
        (edit(""), edit("Goodbye"), {"Test"}),
        (draft("Half a thought"), draft("Half a"), {"Test"}),
        (post("Half a thought"), draft("Half a"), {"Test"}),
        (play("roll d6"), play("roll d8"), BOTH),
        (play("status"), play("roll d8"), BOTH),
        (play("status"), play("scene Docks"), BOTH),
        (play("status"), play("invite Ana role=player", "revoke Ana"), {"Test"}),
        (play("scene Docks"), play("scene Docks", "scene Docks closed=yes"), BOTH),
        (post("Unrelated"), draft("", "add Boss"), BOTH),
        (play("status"), edit("Goodbye"), BOTH),
        (edit("Farewell"), edit("Goodbye"), BOTH),
        (draft("Another thought"), draft("Half a"), BOTH),
        (play("roll d6"), play("export a.json", "restore a.json name=Twin"), {"Test", "Twin"}),
        (
            play("new B rules=force"),
            play("new B rules=crusade"),
            {"Test", "B", "B (from the file)"},
        ),
    ],
)
def test_only_what_the_browser_lacks_is_taken_in_and_only_once(browser, here, there, names):
    here(browser)
    with Game(path=Path("kept.db")) as kept:
        there(kept)
    assert recovered("browser.db") == recovered("browser.db") == names


def test_an_empty_browser_gets_a_campaign_and_its_earlier_copy(browser):
    with Game(path=Path("kept.db")) as kept:
        kept.run("export a.json", "roll d6", "restore a.json name=Twin", "use Test")
    assert recovered("empty.db") == {"Test", "Twin"}


def test_a_long_name_is_taken_in_only_once(browser):
    name = "L" * 60
    browser.run(f"new {name} rules=force")
    with Game(path=Path("kept.db")) as kept:
        kept.run(f"new {name} rules=crusade")
    assert recovered("browser.db") == recovered("browser.db")
    assert len(recovered("browser.db")) == 3


def test_a_file_with_players_links_is_refused_whole(browser):
    with Game(path=Path("kept.db")) as kept:
        kept.run("roll d6", "new Guild rules=force", "invite Ana role=player")
    with pytest.raises(Refusal, match="Guild has players' links"):
        recovered("browser.db")
    assert [campaign.name for campaign in browser.campaigns()] == ["Test"]


def test_damage_is_put_down_to_the_kept_file(browser):
    whole, causes = Path("kept.db").read_bytes(), []
    for start in range(4096, len(whole), 4096):
        Path("kept.db").write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
        try:
            recovered("browser.db")
        except Refusal as refusal:
            causes.append(refusal.cause)
    assert causes
    assert [cause for cause in causes if "browser.db" in cause] == []


def test_a_member_who_was_added_since_makes_no_second_campaign(browser):
    browser.run("invite starlit role=player plays=Kira link=no")
    browser.close()
    assert recovered("browser.db") == {"Test"}


def test_a_member_whom_only_the_file_has_comes_back(browser):
    browser.close()
    with Game(path=Path("kept.db")) as kept:
        kept.run("invite starlit role=player plays=Kira link=no")
    assert recovered("browser.db") == BOTH
    with Game(path=Path("browser.db")) as game:
        (seat,) = game.run('use "Test (from the file)"', "seats")["seats"]
    assert seat == {"person": "starlit", "role": "player", "plays": ["Kira"]}
