"""Who sees a picture, how long it is kept, and how it travels."""

import json
from base64 import b64encode
from datetime import timedelta

import pytest

from rollbook import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.drafts.model import Writing
from rollbook.features.groups.handing_over import give_to_group
from rollbook.features.pictures import adding
from rollbook.features.pictures.limits import MOST_UNPOSTED
from rollbook.features.pictures.tags import tag_for
from rollbook.features.pictures.view import PictureView
from rollbook.features.transfer.json_export import Checksum
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import VISITING_HOST
from rollbook.referee.submission import Submission
from rollbook.store import campaigns
from tests.support.pictures import drafted, photograph, plain, portrayed, posted
from tests.support.seating import PEOPLE, seat, table_of


@pytest.fixture
def game(tmp_path):
    with table_of("force", path=tmp_path / "game.db") as game:
        yield game


def at(game, person):
    return game.sit(seat(game, person))


def seers(game, id):
    return [person for person in PEOPLE if PictureView(at(game, person)).may_see(id)]


def kept(game):
    return game.database.value("SELECT count(*) FROM pictures")


def test_a_picture_has_the_audience_of_the_words_around_it(game):
    game.run("scene Lair private=yes with=Tam")
    assert seers(game, posted(at(game, "own"))[1]) == list(PEOPLE)
    _, whispered = posted(at(game, "own"), "blue", "Hm. [private]{}[/private]")
    assert seers(game, whispered) == ["gm", "own"]
    _, in_lair = posted(at(game, "gm"), "green", scene=2)
    assert seers(game, in_lair) == ["gm", "other"]
    assert seers(game, drafted(at(game, "own"), "pink")) == ["own"]
    game.run("scene Lair private=no")
    assert seers(game, in_lair) == list(PEOPLE)


def test_copying_a_tag_shows_nobody_the_picture_and_does_not_keep_it(game):
    number, id = posted(at(game, "own"), shape="[private=Tam]{}[/private]")
    at(game, "other").send(Submission([], tag_for(id, "Look")))
    assert seers(game, id) == ["gm", "own", "other"]
    rewrite_post(at(game, "gm"), number, "")
    assert kept(game) == 0


def test_an_erased_picture_leaves_the_file_and_the_groups_size(game, tmp_path):
    game.database.write("UPDATE campaigns SET of_group = 'Guild'")
    number, id = posted(at(game, "own"))
    content = PictureView(game.session()).content(id)
    size = game.database.value("SELECT size FROM campaigns")
    rewrite_post(at(game, "own"), number, "No map.")
    assert game.database.value("SELECT size FROM campaigns") <= size - len(content)
    game.database.settle()
    assert content not in (tmp_path / "game.db").read_bytes()


def test_pictures_fill_a_groups_campaign(game, monkeypatch):
    game.database.write("UPDATE campaigns SET of_group = 'Guild'")
    monkeypatch.setattr(campaigns, "LARGEST_GROUP_CAMPAIGN", 100)
    portrayed(game.session(), "Kira")
    with pytest.raises(Refusal, match="reached its limit"):
        portrayed(game.session(), "Tam", "blue")


def test_a_campaign_that_is_given_to_a_group_is_sized_with_its_pictures(game):
    id = portrayed(game.session(), "Kira")
    give_to_group(Lobby(game.database, game.runtime), game.campaign, "Guild")
    size = game.database.value("SELECT size FROM campaigns")
    words = """SELECT total(length(body))
        FROM (SELECT body FROM entries UNION ALL SELECT body FROM posts)"""
    assert size == game.database.value(words) + len(PictureView(game.session()).content(id))


def test_a_picture_that_left_its_draft_is_cleared_after_a_day(game):
    session = at(game, "own")
    drafted(session)
    draft = Composer(session).draft(1, "Kira")
    Composer(session).write(Writing(1, "Kira", draft.id, "", "", draft.prose))
    waiting = drafted(session, "blue")
    assert kept(game) == 2
    later = game.runtime.clock() + timedelta(days=2)
    game.runtime.clock = lambda: later
    portrayed(game.session(), "Tam", "green")
    assert kept(game) == 2
    assert seers(game, waiting) == ["own"]


def test_drafts_hold_only_so_many(game):
    for number in range(MOST_UNPOSTED):
        drafted(at(game, "own"), (number * 10, 0, 0))
    with pytest.raises(Refusal, match="at most 20 pictures"):
        drafted(at(game, "own"), "blue")


def test_a_portrait_follows_renames_and_stays_beside_old_posts(game):
    post = at(game, "own").send(Submission([], "Hello.", speaker="Kira"))
    kira = portrayed(at(game, "own"), "Kira")
    portrayed(game.session(), "Tam", "blue")
    game.run("rename Kira Ash", "rename Tam Kira")
    view = PictureView(game.session())
    assert view.portrait("Ash").picture == view.portrait_beside(post).picture == kira
    game.run("undo", "undo")
    assert PictureView(game.session()).portrait("Kira").picture == kira


def test_an_undone_characters_portrait_goes_with_them(game):
    game.run("add Spy hidden=yes")
    assert seers(game, portrayed(game.session(), "Spy")) == ["gm"]
    game.run("undo", "add Spy")
    assert PictureView(game.session()).portrait("Spy") is None
    assert kept(game) == 0


def test_a_portrait_outlasts_an_amended_joining_and_a_scene_apart(game):
    game.run("add Spy str=1")
    id = portrayed(game.session(), "Spy")
    game.run("amend str=2", "scene Dream apart=yes with=Spy", "check Spy str dc=5")
    game.run("scene Dream closed=yes")
    assert PictureView(game.session()).portrait("Spy").picture == id


def test_a_replaced_or_removed_portrait_is_deleted(game):
    portrayed(at(game, "own"), "Kira")
    portrayed(at(game, "gm"), "Kira", "blue")
    assert kept(game) == 1
    with pytest.raises(Refusal, match="Only Kira's player"):
        adding.remove_portrait(at(game, "other"), "Kira")
    adding.remove_portrait(at(game, "own"), "Kira")
    assert kept(game) == 0


def test_an_export_has_the_pictures_but_not_those_of_others_drafts(game, tmp_path):
    _, whispered = posted(at(game, "own"), shape="[private]{}[/private]")
    portrait = portrayed(game.sit(VISITING_HOST), "Kira", "blue")
    ids = [whispered, portrait, drafted(game.session(), "green")]
    drafted(at(game, "other"), "pink")
    contents = list(map(PictureView(game.session()).content, ids))
    game.run("export all.json", "restore all.json name=Copy")
    assert list(map(PictureView(game.session()).content, ids)) == contents
    assert not PictureView(game.session().public).may_see(whispered)
    assert len(json.loads((tmp_path / "all.json").read_text())["pictures"]) == 3


def test_the_published_page_holds_each_open_picture_once(game, tmp_path):
    posted(at(game, "own"), shape="{0} {0}")
    posted(at(game, "own"), "blue", "Hm. [private]{}[/private]")
    game.run("export all.html")
    assert (tmp_path / "all.html").read_text().count('src="data:image/jpeg') == 1


def restore_with(game, path, content):
    """Restore an export whose picture was swapped, and whose checksum was made to match."""
    game.run(f"export {path.name}")
    export = json.loads(path.read_text())
    export["pictures"][0]["content"] = b64encode(content).decode()
    checksum = Checksum(export["rules"], export["format"])
    for section in export.values():
        for item in section if isinstance(section, list) else ():
            checksum.add(item)
    path.write_text(json.dumps(export | {"checksum": str(checksum)}))
    game.run(f"restore {path.name} name=Copy")


def without_tables():
    return plain(format="JPEG").replace(b"\xff\xdb", b"\xff\xfe")


@pytest.mark.parametrize("content", [b"<svg/>", photograph(), without_tables()], ids=range(3))
def test_an_export_with_an_unfit_picture_is_refused(game, tmp_path, content):
    posted(game.session())
    with pytest.raises(Refusal, match="a picture in it cannot be used"):
        restore_with(game, tmp_path / "all.json", content)


def test_a_restored_picture_is_stripped(game, tmp_path):
    _, id = posted(game.session())
    restore_with(game, tmp_path / "all.json", plain(format="JPEG", comment=b"SECRET"))
    assert b"SECRET" not in PictureView(game.session()).content(id)
