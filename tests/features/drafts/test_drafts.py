"""How drafts are merged, and the composer as it works with scripts off."""

import html
import re
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook.features.drafts.limits import LONGEST_DRAFT
from rollbook.features.drafts.merging import LINES, WORDS
from rollbook.features.drafts.model import OUT_OF_CHARACTER
from rollbook.features.reading.view import ReadingView
from tests.support.helpers import Game


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "merged"),
    [
        ("a b", "a b", "x", "x"),
        ("a b", "x", "a b", "x"),
        ("a b c", "x a b c", "a b c y", "x a b c y"),
        ("a b c d", "a b d", "a b c d e", "a b d e"),
        ("a", "a mine", "a theirs", "a theirs\n\nmine"),
        ("a", "a b c", "a b", "a b c"),
        ("", "the", "by the way", "by the way\n\nthe"),
        ("She hel", "She held on", "Now She hel", "Now She held on"),
        ("a red cat", "a red fox", "a red dog", "a red dog\n\na red fox"),
        ("the door", "the old door", "the oak door", "the oak door\n\nthe old door"),
        ("the door", "the old door", "the old oak door", "the old oak door"),
        (
            "扉を開けた。彼は笑た。",
            "門を開けた。彼は笑た。",
            "扉を開けた。彼は笑った。",
            "門を開けた。彼は笑った。",
        ),
        ("a ", "a b", "a", "a b"),
        ("a b", "a b c", "", "c"),
        ("I draw my long sword", "I run to my horse", "", "I run to my horse"),
    ],
)
def test_two_changes_of_a_text_are_both_kept(was, mine, theirs, merged):
    assert WORDS.merge(was, mine, theirs).strip() == merged


@given(st.integers(0, 12), st.lists(st.tuples(st.booleans(), st.integers(0, 20)), max_size=8))
def test_words_put_in_anywhere_on_two_pages_are_each_kept_once_or_clash(length, insertions):
    was = [f"old{n}" for n in range(length)]
    pages = [was.copy(), was.copy()]
    for n, (page, place) in enumerate(insertions):
        pages[page].insert(place, f"new{n}")
    merged = WORDS.merge(" ".join(was), *map(" ".join, pages)).split()
    gaps = [
        {sum(word in was for word in page[:at]) for at, new in enumerate(page) if new not in was}
        for page in pages
    ]
    if (gaps[0] & gaps[1]) - {0, length}:
        assert merged == pages[1] + pages[0]  # both wrote between the same two words
        return
    assert sorted(merged) == sorted({*pages[0], *pages[1]})
    assert all([word for word in merged if word in page] == page for page in pages)


def test_a_sentence_that_is_carried_on_repeats_no_word():
    assert WORDS.added("She waits", "She waits, and leaps.") == ", and leaps."


def test_commands_are_merged_whole():
    assert LINES.merge("roll d6", "roll d8", "roll d6 adv") == "roll d6 adv\nroll d8"
    assert LINES.added("roll d6", "roll d6\nroll d8") == "roll d8"


@pytest.fixture
def ana(served):
    served.terminal("new Ossus rules=force", "add Kira str=3 attack=str defense=str")
    return served.guest("Ana role=player plays=Kira")


def box(reply, name="prose"):
    return html.unescape(re.search(rf'(?s)<textarea id="{name}".*?>\n(.*?)</text', reply.text)[1])


def posted(served):
    with Game(path=served.path) as game:
        return [
            post.prose for post in ReadingView(game.session()).thread(1, 1, 100).posts if post.prose
        ]


def rolled(served):
    return [each["line"] for each in served.terminal("log")["entries"] if each["dice"]]


def scripted(guest, writer):
    """Saves as a page with scripts does, when none of the replies reach it."""
    page = guest.load() | {"draft.writer": writer}

    def save(edits, prose, lines="", press=None):
        fields = page | {"draft.edits": edits, "draft.prose": prose, "draft.lines": lines}
        if press:
            return guest.post("/s/1", fields, press=press)
        return guest.post("/s/1/draft", fields).json()["prose"]

    return save


def test_a_save_that_is_repeated_or_overtaken_changes_nothing(ana):
    one, other = scripted(ana, "one"), scripted(ana, "other")
    one(2, "a b")
    assert other(1, "x") == one(1, "a") == one(2, "a b") == "a b\n\nx"


def test_a_page_that_heard_no_reply_adds_only_what_is_new(served, ana):
    phone = scripted(ana, "phone")
    phone(1, "a")
    ana.write("a b")
    assert phone(2, "a c") == "c"
    ana.write("c d")
    assert phone(3, "z a c e") == "z\n\ne"
    assert posted(served) == ["a b", "c d"]


def test_what_was_typed_after_post_was_pressed_stays_unposted(served, ana):
    page = scripted(ana, "page")
    page(3, "Sent. Not yet.")
    assert box(page(2, "Sent.", press="post")) == "Not yet."
    assert posted(served) == ["Sent."]


def test_a_line_that_became_an_action_unseen_is_not_played_as_both(served, ana):
    page = scripted(ana, "page")
    page(1, "", "roll d8", press="run")
    assert page(2, "", "roll d8", press="post").status_code == 409
    ana.write()
    assert rolled(served) == ["roll d8"]


def test_erased_prose_is_not_kept_with_the_draft(served, ana):
    scripted(ana, "page")(1, "A regret.", press="post")
    ana.post("/posts/2", erase="yes")
    with Game(path=served.path) as game:
        assert "regret" not in str(game.database.run("SELECT body FROM drafts").fetchall())


def test_a_half_filled_form_has_one_key_however_its_address_is_ordered(ana):
    parts = ["_seen=1", "all=yes", "do=check", "entry=1", "who=Kira"]
    for query in (parts, [*reversed(parts), "size=30", "draft=0"]):
        assert f'data-keep="{"&amp;".join(parts)} 0"' in ana.get(f"/s/1?{'&'.join(query)}").text


def test_without_scripts_an_action_is_chosen_added_and_posted(served, ana):
    opened = ana.write("She leaps.", press="open:do=roll")
    at = f"/s/1?{urlsplit(str(opened.url)).query}"
    assert box(ana.get(at)) == "She leaps."
    page = ana.load(at)
    for _ in range(2):
        added = ana.write("She leaps.", press="add", page=page, at=at, **{"using.typed": "3d8"})
    assert added.text.count('name="draft.action"') == 1
    assert (posted(served), rolled(served)) == ([], [])
    page = ana.load()
    for _ in range(2):
        assert box(ana.write("She leaps.", page=page)) == ""
    assert (posted(served), rolled(served)) == (["She leaps."], ["roll 3d8"])


@pytest.mark.parametrize(
    "press", ["", "save", "close", "add", "alone", "run", "remove:x", "take:", "open:do=roll", "?"]
)
def test_without_scripts_every_other_button_saves_and_does_not_post(served, ana, press):
    ana.write("Half a thought", press=press)
    assert (box(ana.get("/s/1")), posted(served)) == ("Half a thought", [])


def test_without_scripts_back_and_more_writing_keeps_only_the_more(served, ana):
    page = ana.load()
    ana.write("First.", "roll d8", page=page)
    reply = ana.write("First. Second.", "roll d8", page=page)
    assert (reply.status_code, box(reply), box(reply, "lines")) == (409, "Second.", "")
    assert (posted(served), rolled(served)) == (["First."], ["roll d8"])


def test_without_scripts_another_tabs_writing_is_kept_and_not_posted(served, ana):
    one, other = ana.load(), ana.load()
    ana.write("Not ready.", "roll d8", press="save", page=one)
    reply = ana.write("Ready.", page=other)
    assert (box(reply), box(reply, "lines")) == ("Not ready.", "roll d8")
    assert (posted(served), rolled(served)) == (["Ready."], [])


def test_without_scripts_a_draft_stays_with_its_voice_until_it_is_moved(ana):
    switched = ana.write("Wrong voice.", press="switch", **{"draft.next_voice": OUT_OF_CHARACTER})
    assert box(switched) == ""
    assert box(ana.write(press="take:Kira")) == "Wrong voice."
    assert box(ana.get("/s/1?as=Kira")) == ""


def test_without_scripts_a_paste_too_long_to_keep_comes_back(ana):
    paste = "x" * (LONGEST_DRAFT + 1)
    reply = ana.write(paste)
    assert (reply.status_code, box(reply)) == (422, paste)


def test_a_page_follows_the_character_who_had_the_name_when_it_opened(served):
    served.terminal("new T rules=force", "add Guard", "rename Guard Bram", "add Guard")
    gm = served.guest("Cy role=gm")
    page = gm.load("/s/1?as=Guard")
    served.terminal("rename Guard Tov")
    gm.write("I confess.", page=page, at="/s/1?as=Guard")
    with Game(path=served.path) as game:
        posts = ReadingView(game.session()).thread(1, 1, 100).posts
    assert [post.speaker for post in posts if post.prose] == ["Tov"]


def test_the_page_says_that_two_versions_were_kept_until_they_are_posted(ana):
    def is_told():
        return "hidden" not in re.search(r'<div id="clashed"[^>]*>', ana.get("/s/1").text)[0]

    ana.write("the door", press="close")
    page = ana.load()
    ana.write("the old door", press="close")
    assert not is_told()
    ana.write("the oak door", page=page, press="close")
    assert is_told()
    ana.write("the old oak door")
    assert not is_told()
