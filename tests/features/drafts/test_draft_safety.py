"""Drafts outlast lost replies, renames and exports, and cannot fill the host's disk."""

import json
from pathlib import Path

import pytest

from rollbook.core.refusal import Refusal
from rollbook.features.drafts import limits
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.limits import LONGEST_DRAFT, MOST_DRAFTS, MOST_STORED
from rollbook.features.drafts.model import OUT_OF_CHARACTER, Writing
from rollbook.features.reading.view import ReadingView
from rollbook.store import campaigns
from rollbook.store.model import LONGEST_PROSE
from tests.features.drafts.test_drafts import box, posted, rolled, scripted
from tests.support.helpers import Game

FULL = " ".join(f"word{n}" for n in range(LONGEST_PROSE // 9))


@pytest.fixture
def ana(served):
    served.terminal("new Ossus rules=force", "add Kira")
    return served.guest("Ana role=player plays=Kira")


@pytest.mark.parametrize("saved_first", [True, False])
@pytest.mark.parametrize(
    "fixed",
    [
        FULL.replace("word3 ", "three ").replace("word2200 ", "last "),
        FULL.replace("word3 ", "word3, "),
        FULL.replace("word3 ", ""),
        FULL + ".",
    ],
    ids=["words", "comma", "deletion", "full stop"],
)
def test_typos_fixed_after_a_lost_reply_correct_the_post(served, ana, fixed, saved_first):
    page = scripted(ana, "page")
    page(1, FULL, "roll d8", press="post")
    if saved_first:
        assert page(2, fixed, "roll d8") == fixed
    else:
        assert box(page(2, fixed, "roll d8", press="post")) == fixed
    assert posted(served) == [FULL]
    again = ana.load()
    for _ in range(2):
        reply = ana.write(fixed, page=again)
        assert (reply.status_code, box(reply)) == (200, "")
    assert (posted(served), rolled(served)) == ([fixed], ["roll d8"])


def test_new_writing_in_place_of_a_correction_is_a_new_post(served, ana):
    page = scripted(ana, "page")
    page(1, "She opens teh door.", press="post")
    page(2, "She opens the door.")
    ana.write("Nobody is there")
    assert posted(served) == ["She opens teh door.", "Nobody is there"]


def test_a_fix_that_the_posting_page_had_not_seen_is_left_whole(served, ana):
    ana.write("She opens teh door.", press="save")
    laptop = scripted(ana, "laptop")
    scripted(ana, "phone")(1, "She opens the door.")
    assert box(laptop(1, "She opens teh door.", press="post")) == "She opens the door."
    ana.write("She opens the door.")
    assert posted(served) == ["She opens the door."]


def correct_another_post(served, ana):
    page = scripted(ana, "laptop")
    page(1, "She opens teh door.", press="post")
    page(2, "She opens the door.")
    ana.write("She opens the door.")


def edit_the_post(served, ana):
    ana.post("/posts/2", prose="She rests.", was="She waits.")
    assert posted(served) == ["She rests."]


def erase_the_post(served, ana):
    ana.post("/posts/2", erase="yes")
    assert posted(served) == []


def open_many_pages(served, ana):
    for number in range(12):
        scripted(ana, f"page {number}")(1, "")


def rename_her(served, ana):
    served.terminal("rename Kira Ash")


@pytest.mark.parametrize(
    "meanwhile", [correct_another_post, edit_the_post, erase_the_post, open_many_pages, rename_her]
)
def test_a_save_that_comes_again_long_after_its_post_brings_nothing_back(served, ana, meanwhile):
    phone = scripted(ana, "phone")
    phone(1, "She waits.", "roll d8")
    ana.write("She waits.", "roll d8")
    meanwhile(served, ana)
    assert phone(1, "She waits.", "roll d8") == ""


def test_after_a_correction_a_page_that_heard_no_reply_adds_only_what_is_new(served, ana):
    phone = scripted(ana, "phone")
    phone(1, "She waits.", press="post")
    correct_another_post(served, ana)
    assert phone(2, "She waits. Then she leaps.") == "Then she leaps."


def test_a_full_seat_still_knows_a_repeat(force, monkeypatch):
    write(force, "", "x" * 900, writer="phone", edits=1)
    write(force, "", "", prose_was="x" * 900)
    monkeypatch.setattr(limits, "MOST_STORED", 1_000)
    write(force, OUT_OF_CHARACTER, "y" * 500)
    assert write(force, "", "x" * 900, writer="phone", edits=1).prose == ""


@pytest.mark.parametrize("saved_first", [True, False])
def test_an_open_page_keeps_its_character_when_another_takes_her_old_name(served, ana, saved_first):
    old_page = scripted(ana, "old")
    if saved_first:
        old_page(1, "She")
    served.terminal("rename Kira Ash", "add Kira", "seat Ana plays=Ash,Kira")
    new_page = ana.load("/s/1?as=Kira")
    for _ in range(2):
        old_page(2, "She waits.", press="post")
    ana.write("I am new.", page=new_page)
    with Game(path=served.path) as game:
        posts = ReadingView(game.session()).thread(1, 1, 100).posts
    said = [(post.speaker, post.prose) for post in posts if post.prose]
    assert said == [("Ash", "She waits."), ("Kira", "I am new.")]


@pytest.mark.parametrize("saved_first", [True, False])
@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["rename Kira Ash"], "Ash"),
        (["rename Kira Ash", "rename Ash Bo"], "Bo"),
        (["rename Kira Ash", "undo"], "Kira"),
    ],
)
def test_an_open_page_follows_a_rename(served, ana, lines, name, saved_first):
    page = scripted(ana, "page")
    if saved_first:
        page(1, "She waits.")
    served.terminal(*lines)
    assert page(2, "She waits. And waits.") == "She waits. And waits."
    for _ in range(2):
        assert box(page(3, "She waits. And leaps.", press="post")) == ""
    with Game(path=served.path) as game:
        posts = ReadingView(game.session()).thread(1, 1, 100).posts
    assert [(p.speaker, p.prose) for p in posts if p.prose] == [(name, "She waits. And leaps.")]


def write(game, voice="Kira", prose="", session=None, **fields):
    with game.database.transaction(write=True):
        return Composer(session or game.session()).write(Writing(1, voice, 0, prose, "", **fields))


def unsent(game):
    with game.database.transaction(write=False):
        return Composer(game.session()).unsent()


def stored(game):
    return game.database.value("SELECT total(length(body)) FROM drafts")


def test_a_rename_keeps_a_draft_that_was_already_under_the_new_name(force):
    force.run("add Kira")
    write(force, "Ash", "Old.")
    write(force, "Kira", "New.")
    force.run("rename Kira Ash")
    assert [(draft.voice, draft.prose) for draft in unsent(force)] == [("Ash", "Old.\n\nNew.")]


def test_an_export_has_the_exporters_drafts_and_a_restore_gives_them_back(served, ana):
    gil = served.guest("Gil role=gm")
    ana.write("Ana's secret.", press="save")
    gil.write("Gil's plan.", "roll d8", press="run")
    with Game(path=served.path) as game:
        write(game, "", "The host's secret.")
    text = gil.get("/export").text
    assert "s secret" not in text
    Path("out.json").write_text(text, "utf-8")
    with Game() as game:
        game.run("restore out.json")
        (draft,) = unsent(game)
        assert draft.prose == "Gil's plan."
        assert [*map(str, Composer(game.session()).actions(draft).values())] == ["roll d8"]
        for change, cause in [({"prose": "x"}, "checksum"), ({"scene": 9}, "unknown scene")]:
            data = json.loads(text)
            data["drafts"][0] |= change
            Path("out.json").write_text(json.dumps(data))
            assert cause in game.refusal("restore out.json name=Again").message


def test_deleting_a_campaign_says_that_drafts_go(served, ana):
    assert "unsent draft goes" in served.guest("Gil role=gm").get("/campaign").text


@pytest.mark.parametrize("field", ["prose", "lines"])
def test_an_overlong_text_is_not_remembered_by_calling_it_unchanged(served, ana, field):
    huge = "x" * (LONGEST_DRAFT + 1)
    fields = {f"draft.{field}": huge, f"draft.{field}_was": huge, "draft.writer": "page"}
    assert ana.post("/s/1/draft", **fields, **{"draft.edits": 1}).status_code == 422
    with Game(path=served.path) as game:
        assert stored(game) == 0


def test_remembered_pages_give_way_before_a_seat_is_full(force):
    text = "x" * LONGEST_DRAFT
    for n in range(100):
        write(force, f"Voice {n // 5}", text, prose_was=text, writer=f"page {n}", edits=1)
        assert stored(force) <= MOST_STORED
    assert write(force, "", "Still room.").prose == "Still room."


def test_a_full_seat_is_refused_and_can_cut_its_drafts_down(force, monkeypatch):
    write(force, "", "x" * 900)
    monkeypatch.setattr(limits, "MOST_STORED", 500)
    with pytest.raises(Refusal, match="too long in all"):
        write(force, OUT_OF_CHARACTER, "More.")
    assert write(force, "", "x" * 800, prose_was="x" * 900).prose == "x" * 800


def test_made_up_voices_are_bounded_even_when_their_drafts_are_empty(force):
    for n in range(MOST_DRAFTS):
        write(force, f"Voice {n}", writer="page", edits=1)
    with pytest.raises(Refusal, match="not its own"):
        write(force, "One more", writer="page", edits=1)
    assert write(force, "", "The narrator.").prose == "The narrator."


def test_moving_drafts_together_cannot_pass_the_limit_or_lose_one(force):
    draft = write(force, "", "x" * LONGEST_DRAFT)
    write(force, OUT_OF_CHARACTER, "y")
    with force.database.transaction(write=True), pytest.raises(Refusal, match="at most"):
        Composer(force.session()).take_over(draft, OUT_OF_CHARACTER)
    assert sorted(len(draft.prose) for draft in unsent(force)) == [1, LONGEST_DRAFT]


def test_drafts_count_toward_a_groups_size(force, monkeypatch):
    monkeypatch.setattr(campaigns, "LARGEST_GROUP_CAMPAIGN", 5_000)
    force.database.write("UPDATE campaigns SET of_group = 'Red', size = 0")
    write(force, "", "x" * 3_000)
    with pytest.raises(Refusal, match="reached its limit"):
        write(force, OUT_OF_CHARACTER, "y" * 3_000)
    write(force, "", "", prose_was="x" * 3_000)
    write(force, OUT_OF_CHARACTER, "y" * 3_000)
    assert force.database.value("SELECT size FROM campaigns") == stored(force)
