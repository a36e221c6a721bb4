"""The forms and marks for private scenes, whispers and private notes."""

import pytest
from bs4 import BeautifulSoup

from tests.support.helpers import Game
from tests.support.serving import serving


@pytest.fixture
def people(tmp_path):
    with Game("crusade", tmp_path / "guild.db") as game:
        game.run("add Kira dex=3", "add Vorn dex=3")
    with serving(tmp_path / "guild.db") as served:
        seats = ("Mo role=gm", "Ana role=player plays=Kira", "Ben role=player plays=Vorn")
        yield [served.guest(seat) for seat in seats]


def test_a_scene_is_made_private_on_its_form_and_opening_it_asks_first(people):
    gm, ana, ben = people
    assert "reads it from its start" in gm.get("/do/scene?v.private=yes").text
    filled = {"title.typed": "Council", "with.picked": "Vorn", "private.picked": "yes"}
    gm.post("/do/scene?v.private=yes", gm.load("/do/scene?v.private=yes"), **filled)
    assert "Only Ben and the GM can read it" in ben.write("At dawn.", at="/s/2").text
    assert ana.get("/s/2").status_code == ana.get("/s/3").status_code == 404
    assert "Council" not in ana.get().text
    for path in ("/s/2/copy", "/s/2/nudge", "/p/3/copy", "/record", "/story/download?scene=2"):
        assert "At dawn" not in gm.get(path).text
    assert "At dawn" in ben.get("/story/read?scene=2&view=mine").text

    form = "/do/scene?who=Council"
    unticked = gm.load(form) | {"with.picked": "Vorn"}
    assert "all its past posts" in gm.post(form, unticked).text
    assert ana.get("/s/2").status_code == 404
    gm.post(form, unticked, _confirmed="")
    assert "At dawn" in ana.get("/s/2").text


def test_a_whisper_is_marked_previewed_and_never_copied(people):
    gm, ana, ben = people
    assert "never closed" in ana.write("Hi [private=Ben]psst").text
    prose = "Hi [private=Ben]<psst>[/private] [private]hush[/private]"
    assert "only you, Ben and the GM" in ana.write(prose, press="save").text
    ana.write(prose)
    page = ben.get("/s/1").text
    assert "only Ana, Ben and the GM can read this" in page
    assert "&lt;psst&gt;" in page
    assert "hush" not in page
    assert "[private]hush[/private]" in ana.get("/posts/3").text
    for path in ("/s/1/copy", "/p/3/copy", "/record", "/story/download?scene=1"):
        assert "Hi" in gm.get(path).text
        assert "psst" not in gm.get(path).text


def test_a_notice_holds_nothing_private_even_for_the_cast(people):
    gm, ana, ben = people
    feed = ben.api("feed posts=yes").json()["result"]["link"]
    gm.api("scene Council private=yes with=Vorn,Kira")
    ana.write("At dawn.", at="/s/2")
    gm.api("contest Kira dex against=Vorn")
    ben.post("/notices", press="posts")
    told = ben.client.get(feed).text
    assert "Your move in a private scene" in told
    assert not any(word in told for word in ("Council", "Kira", "Ana ", "dawn"))


def test_a_notes_readers_are_chosen_on_the_sheet(people):
    gm, ana, ben = people
    note = {"label.typed": "Oath", "text.typed": "sworn", "private.picked": "yes"}
    gm.post("/do/note?who=Kira", gm.load("/do/note?who=Kira"), **note)
    assert "Oath (private)" in ana.get("/sheet?name=Kira").text
    assert "Oath" not in ben.get("/sheet?name=Kira").text
    form = "/do/note?who=Kira&v.was=Oath&v.among=yes"
    gm.post(form, gm.load(form), **note | {"private.picked": "gm"})
    assert "Oath" not in ana.get("/sheet?name=Kira").text
    gm.api("set Kira hidden=yes")
    page = gm.get("/sheet?name=Kira").text
    copied = page.partition('aria-label="Text to copy">')[2].partition("</textarea>")[0]
    assert "Oath (GM only)" in page
    assert "Kira" in copied
    assert "Oath" not in copied


def test_a_draft_in_a_scene_that_was_lost_holds_nothing_up(people):
    gm, ana, _ = people
    gm.api("scene Council private=yes with=Kira")
    ana.write("Unsent.", "check Kira dex", press="save", at="/s/2")
    gm.api("scene Council with=Vorn")
    gm.post("/s/1", move="contest Vorn dex against=Kira", _seen="99")
    page = ana.get("/s/1")
    assert page.status_code == 200
    assert "Your move" in page.text


def test_a_form_that_belongs_to_no_scene_is_logged_in_the_open(people):
    gm, ana, _ = people
    gm.api("scene Council private=yes with=Vorn")
    note = {"label.typed": "Ship", "text.typed": "Gull"}
    gm.post("/do/note?who=Kira", gm.load("/do/note?who=Kira"), **note)
    assert "Gull" in ana.api("show").text


def test_a_preview_shows_a_readers_name_as_it_is(served):
    served.terminal("new Test rules=crusade", 'invite "O\'Neil" role=player')
    page = served.guest("Ana role=player").write("[private=O'Neil]Psst[/private]", press="save")
    assert "only you, O'Neil and the GM" in BeautifulSoup(page.text, "html.parser").text


def test_a_spoiler_or_a_quotation_encloses_a_whisper(people):
    _, ana, ben = people
    prose = "[spoiler]One [private=Ben]two[/spoiler][/private] three[/spoiler] four"
    prose += " [quote][b]five [private=Ben]six[/private] seven[/b][/quote]"
    preview = ana.write(prose, press="save").text
    ana.write(prose)
    for text in (preview, ben.get("/s/1").text):
        page = BeautifulSoup(text, "html.parser")
        spoiler = page.select_one("details.spoiler")
        assert [each.text for each in spoiler.select("p:not(.readers)")] == [
            "One",
            "two[/spoiler]",
            "three",
        ]
        assert [each.text for each in page.select("blockquote strong")] == ["five", "seven"]
        assert "six" in page.select_one("blockquote .whisper").text
