"""Text that is copied for a forum: what it holds, and where the next copy starts."""

import html
import re

import bbcode
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rollbook import as_text
from rollbook.core.report import Prose
from rollbook.features.copying import replies
from rollbook.features.drafts.editing import rewrite_post
from rollbook.features.seats.storage import holder_of
from rollbook.render import posts
from rollbook.web.common.addresses import is_public
from rollbook.web.copying import forum_text
from tests.render.test_render import HOSTILE, evaluated
from tests.support import random_play
from tests.support.helpers import BOOKS, Game
from tests.support.serving import eventually

FORMATS = list(forum_text.POSTING_FORMATS)


@pytest.fixture
def gm(served):
    served.terminal(
        "new Ossus rules=force",
        *(f"add {n} str=3 attack=str defense=str" for n in ("Kira", "Vorn")),
    )
    return served.guest("Mo role=gm")


@pytest.fixture
def ana(served, gm):
    return served.guest("Ana role=player plays=Kira")


def text_at(guest, path):
    found = re.search(r'id="copy"[^>]*>\n(.*?)</textarea>', guest.get(path).text, re.DOTALL)
    return html.unescape(found[1]) if found else ""


def take(guest):
    """Copy what is new, and say that it arrived."""
    page, text = guest.get("/s/1/copy").text, text_at(guest, "/s/1/copy")
    if mark := re.search(r'id="copied" name="through" value="(\d+)"', page):
        edits = re.search(r'name="edits" value="(\d+)"', page)[1]
        guest.post("/s/1/copy", through=mark[1], edits=edits)
    return text


def test_a_post_is_copied_with_its_prose_and_results(served, ana):
    ana.write("She *leaps*, see [the map](https://maps.example.org/a).", "check Kira str dc=5")
    forum = text_at(ana, "/p/3/copy?format=bbcode")
    assert forum.startswith(
        "[b]Kira[/b]\nShe [i]leaps[/i], see [url=https://maps.example.org/a]the map[/url].\n\n"
        "[quote][b]#3:[/b] Kira checks Strength: "
    )
    assert "She *leaps*" in text_at(ana, "/p/3/copy?format=markdown")
    assert "\n> **#3:** Kira" in text_at(ana, "/p/3/copy?format=markdown").replace("\\#", "#")
    assert text_at(ana, "/p/3/copy?format=mush").startswith("@emit Kira%rShe leaps")
    ana.write("She waits.")
    assert text_at(ana, "/p/4/copy") == "[b]Kira[/b]\nShe waits."
    assert ana.get("/p/4/copy?format=pdf").status_code == 400
    assert "[quote]" not in ana.get("/s/1").text


def test_an_address_ends_at_a_bracket_that_a_forum_habit_put_after_it():
    typed = "See [url=https://maps.example.org/a]the map[/url]."
    shown = bbcode.Parser().format(posts.render("bbcode", [Prose("Kira", typed)]))
    assert re.findall(r'href="(.*?)"', shown) == ["https://maps.example.org/a"]
    assert "the map" in shown


PROSE = st.lists(st.sampled_from([*HOSTILE, *"\n *_>", "[quote]", "http://a.example/[b]x"])).map(
    lambda pieces: "x" + "".join(pieces)
)


@given(PROSE, st.sampled_from(HOSTILE))
def test_prose_makes_no_markup_but_emphasis_and_links(prose, name):
    forum = bbcode.Parser().format(posts.render("bbcode", [Prose(name, prose)]))
    marked = MarkdownIt("commonmark").render(posts.render("markdown", [Prose(name, prose)]))
    assert set(re.findall(r"<(\w+)", forum + marked)) <= {"p", "br", "em", "strong", "strike", "a"}
    assert not re.search(r"@(?![\u2060\u200b])", re.sub(r"(?s)<a .*?</a>", "", forum + marked))
    assert evaluated(posts.render("mush", [Prose(name, prose)])).startswith(name)


def test_a_stretch_is_offered_until_it_is_known_to_have_arrived(served, gm, ana):
    ana.write("One.")
    assert text_at(gm, "/s/1/copy") == text_at(gm, "/s/1/copy") == "[b]Kira[/b]\nOne."
    ana.write("Two.")
    for _ in range(2):  # the mark is for what was fetched, however often it is sent
        gm.post("/s/1/copy", through="3")
    assert text_at(gm, "/s/1/copy?again=yes") == "[b]Kira[/b]\nOne."
    assert take(gm) == "[b]Kira[/b]\nTwo."
    assert "since you last copied" in gm.get("/s/1/copy").text
    assert "One." in take(ana)
    served.terminal("scene Docks", "roll d6")
    assert gm.post("/s/1/copy", through="5").status_code == 400


def test_prose_that_changes_after_it_was_copied_is_flagged_once(served, gm, ana):
    def rewrite(post, prose):
        with Game(path=served.path) as game:
            rewrite_post(game.sit(holder_of(game.database, ana.token)[1]), post, prose)

    ana.write("Won.")
    ana.write("Too.")
    rewrite(3, "One.")
    assert take(gm) == "[b]Kira[/b]\nOne.\n\n[b]Kira[/b]\nToo."
    rewrite(4, "Two.")
    flagged = "[b]Kira (edited after it was copied)[/b]\nTwo."
    assert take(gm) == text_at(gm, "/s/1/copy?again=yes") == flagged
    assert take(gm) == ""
    ana.write("Three.")
    rewrite(5, "Three!")  # after the page with two edits was fetched, and before its mark came
    gm.post("/s/1/copy", through="5", edits="2")
    rewrite(3, "")
    assert take(gm) == (
        "[quote]A post by Kira was erased after it was copied.[/quote]\n\n"
        "[b]Kira (edited after it was copied)[/b]\nThree!"
    )


def test_an_export_keeps_each_seats_place(served, gm):
    served.terminal("roll d6")
    take(gm)
    with Game(path=served.path) as game:
        game.run("export a.json", "restore a.json name=Copy", "use Copy")
        assert game.session().scene(1).copied_by(1).last == 3


@pytest.mark.parametrize(("limit", "value"), [("LONGEST_REPLY", 200), ("MOST_POSTS", 3)])
def test_a_long_stretch_comes_in_parts(served, gm, monkeypatch, limit, value):
    monkeypatch.setattr(replies, limit, value)
    served.terminal(*(f"roll d6 for=r{n}x" for n in range(12)))
    assert "copy again" in gm.get("/s/1/copy").text
    parts = list(iter(lambda: take(gm), ""))
    assert len(parts) > 3
    assert re.findall(r"r(\d+)x", "".join(parts)) == [str(n) for n in range(12)]


def test_a_gm_copies_only_what_a_spectator_sees(served, gm, ana):
    served.terminal(
        "add Shade hidden=yes dark=9",
        "offer Shade to=Kira side=dark",
        "check Shade 0 dc=40 secret=yes for=lurking",
        "fight Kira vs Vorn",
        "declare Vorn attack=str+77",
    )
    watcher = served.guest("Cy role=spectator")
    for path in ("/s/1/copy", "/s/1/nudge", "/p/5/copy"):
        assert text_at(gm, path) == text_at(watcher, path) != ""
        assert not re.search("Shade|lurking|77", text_at(gm, path))
    assert "[b]Ana:[/b] Kira" in text_at(gm, "/s/1/nudge")
    assert gm.get("/sheet?name=Kira").text.count("Shade") == 1  # on the page, and in no copy
    assert "Shade" not in ana.get("/sheet?name=Kira").text


def test_links_are_copied_only_from_a_public_address(served, gm):
    served.terminal("roll d6")
    paths = ("/s/1/copy", "/s/1/nudge", "/p/3/copy")
    assert not any("http" in text_at(gm, path) for path in paths)
    assert gm.get("/log/1").text.count("/r/1-") == 1
    served.site.url = "https://table.example.org"  # only ever written into text
    assert "[url]https://table.example.org/" in text_at(gm, "/s/1/nudge")
    for path in ("/s/1/copy", "/p/3/copy"):
        assert re.search(r"\[url=https://table.example.org/r/3-\w+\]\[b\]#3:", text_at(gm, path))
    for format in FORMATS:
        assert "https://table.example.org/r/3-" in text_at(gm, f"/p/3/copy?format={format}")
    assert gm.get("/log/1").text.count("/r/1-") == 2  # the link, and the copy


def test_ranges_have_a_brief_form(served, gm):
    served.terminal("fight Kira vs Vorn", "declare Kira dice=9,9", "declare Vorn dice=9,9")
    with Game(path=served.path) as game:
        assert len(game.text("show 3..5 brief=yes")) < len(game.text("show 3..5"))


def test_which_addresses_are_public():
    private = (
        "127.0.0.1:8420 [::1] localhost 192.168.1.4 100.64.0.1 den den.local a.home.arpa 127.1"
    )
    assert not any(is_public(f"http://{host}") for host in private.split())
    assert is_public("https://table.example.org:8443")


@pytest.mark.parametrize("book", BOOKS)
def test_pasted_text_never_says_what_to_type(book):
    with Game(book) as game:
        lines = [*random_play.script(book, 1, 150, 0.05), "status", "log last=2", "show 1..50"]
        answers = list(filter(None, (random_play.attempt(game, line) for line in lines)))
    assert any("Type:" in as_text(answer) for answer in answers)
    for answer in answers:
        assert not any(
            re.search(r"(?i)type:|(?<!\[color)(?<=\w)=", as_text(answer, each)) for each in FORMATS
        )


def test_show_takes_a_range(duel):
    duel.run("roll d6 secret=yes for=plot", "roll d8", "undo")
    assert [each["entry"] for each in duel.run("show #3 .. 99")["entries"]] == [3, 4, 5, 6]
    assert duel.text("show 4..") == duel.text("show 4..6")
    assert re.search(r'(?s)#4 .*"plot" \(secret\).*#5 .*\(undone by #6\)', duel.text("show 4..6"))
    assert "plot" not in as_text(duel.play("show 4..6", public=True))
    kinds = {"5..4": "malformed", "..4": "malformed", "1...4": "malformed", "7..9": "unknown"}
    assert {words: duel.refusal(f"show {words}").kind for words in kinds} == kinds
    duel.run(*["roll d6"] * 45)
    assert len(duel.run("show 2..")["entries"]) == 50
    assert "show 1..50" in duel.refusal("show 1..").message


def test_the_replys_own_page_copies_it_and_moves_the_seats_place(arrive, served, gm):
    served.terminal("roll d6")
    link = gm.api("invite Cy role=gm").json()["result"]["link"]
    cy = arrive(link)
    cy.page.goto(re.sub(r"(/c/[^/?#]+).*", r"\1/s/1/copy", cy.page.url))
    cy.inspect("reply")
    cy.press("Copy the reply")
    assert cy.copied().startswith("[quote][b]#3:[/b] Roll d6")
    eventually(lambda: "since you last copied" in cy.page.request.get(cy.page.url).text())
