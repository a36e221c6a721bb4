"""The import's preview is a form, and what it shows is what is saved."""

import pytest
from bs4 import BeautifulSoup

from rollbook.campaign.model import PUBLIC
from tests.helpers import Game

TICKED = ("radio", "checkbox")


@pytest.fixture
def gm(served):
    served.terminal("new Ossus rules=force", "add Kira str=3 light=10")
    return served.guest("Cy role=gm")


def shown(reply):
    """The fields that a browser would send for the form on that page."""
    form = BeautifulSoup(reply.text, "html.parser").find(id="readings")
    inputs = (i for i in form("input") if i.get("type") not in TICKED or i.has_attr("checked"))
    boxes = {box["name"]: box.text.removeprefix("\n") for box in form("textarea")}
    return {each["name"]: each["value"] for each in inputs} | boxes


def option(reply, key, kind):
    radios = BeautifulSoup(reply.text, "html.parser")("input", {"name": key, "data-kind": kind})
    return radios[0]["value"]


def test_a_nameless_sheet_is_named_and_corrected(served, gm):
    page = gm.post("/import", text="Str: 14 (+2)\nDex: 2\nWill: 1\nBio: Born.\nLived.")
    assert "Give it a name" in page.text
    assert "name=NAME" not in page.text
    form = shown(page) | {"s0": "Ash", "s0.0": "2", "s0.1.value": "5"}
    form["s0.2"] = option(page, "s0.2", "nothing")
    again = shown(gm.post("/import", form))
    assert (again["s0.0.value"], served.terminal("characters")["characters"]) == ("2", ["Kira"])
    for _ in range(2):
        gm.post("/import", again, save="yes").raise_for_status()
    assert served.terminal("sheet Ash")["traits"] == {"Strength": 2, "Dexterity": 5}
    assert len(served.terminal("log")["entries"]) == 2


def test_a_bad_correction_is_refused_and_kept(served, gm):
    form = shown(gm.post("/import", text="Name: Ash\nDex: 2")) | {"s0.1.value": "<lots>"}
    reply = gm.post("/import", form, save="yes")
    assert (reply.is_client_error, shown(reply)["s0.1.value"]) == (True, "<lots>")


def test_text_that_was_edited_after_the_preview_is_shown_before_it_is_saved(served, gm):
    form = shown(gm.post("/import", text="Name: Kira\nStr: 4"))
    page = gm.post("/import", form, text="Name: Kira\r\nStr: 6", save="yes")
    assert served.terminal("sheet Kira")["traits"] == {"Strength": 3}
    assert "now 3" in page.text
    gm.post("/import", shown(page), save="yes")
    assert served.terminal("sheet Kira")["traits"] == {"Strength": 6}


def test_a_roster_is_corrected_by_column(served, gm):
    blank = gm.get("/roster.csv").content
    assert blank.decode("utf-8-sig").startswith('"Name","Strength"')
    roster = {"file": ("a.csv", b"Name,Str,Dex,Age,Seat\nAsh,1,2,30,7\nBo,3,4 (+1),40,8\n")}
    page = gm.client.post(gm.table + "/import", data=gm.load(), files=roster)
    changes = {"c3": option(page, "c3", "trait"), "c4": option(page, "c4", "nothing")}
    gm.post("/import", shown(page) | changes | {"c1.label": "Might", "s1.2": "1"}, save="yes")
    assert served.terminal("sheet Ash")["traits"] == {"Might": 1, "Dexterity": 2, "Age": 30}
    assert served.terminal("sheet Bo")["traits"] == {"Might": 3, "Dexterity": 4, "Age": 40}


def test_a_sparse_column_shows_as_what_is_saved_and_can_be_dropped(served, gm):
    page = gm.post("/import", text="Name,Str,Ataru\nAsh,1,4\nBo,2,-\nCy,3,-")
    assert shown(page)["c2"] == option(page, "c2", "trait")
    gm.post("/import", shown(page) | {"c2": option(page, "c2", "nothing")}, save="yes")
    assert served.terminal("sheet Ash")["traits"] == {"Strength": 1}


def test_a_row_that_was_sent_in_twice_can_be_left_out(served, gm):
    page = gm.post("/import", text="Name,Str,Dex\nAsh,1,4\nBo,2,1\nAsh,3,4")
    assert "Ash is there twice" in page.text
    again = gm.post("/import", shown(page) | {"s0.out": "yes"})
    assert "Row 2: left out" in again.text
    gm.post("/import", shown(again), save="yes")
    assert served.terminal("sheet Ash")["traits"] == {"Strength": 3, "Dexterity": 4}


def test_what_blessings_do_is_a_column_of_its_own(served):
    served.terminal("new Manor rules=crusade")
    gm = served.guest("Cy role=gm")
    page = gm.post("/import", text="Name,Wits,Blessings\nAsh,4,Bold (+2 Passion)\nBo,3,Tall")
    assert shown(page)["c3.label"] == "About the blessings"
    gm.post("/import", shown(page) | {"c3": option(page, "c3", "nothing")}, save="yes")
    assert served.terminal("sheet Ash")["notes"] == {}


def test_only_the_sender_and_the_gm_see_what_was_skipped(served, gm):
    ana, bo = served.guest("Ana role=player"), served.guest("Bo role=player")
    for sender, text in ((gm, "Ash,3,no\nVex,5,a traitor,yes"), (ana, "Dov,3\nTotal,333")):
        page = sender.post("/import", text=f"Name,Str,Hidden\n{text}")
        sender.post("/import", shown(page), save="yes")

    def seen_by(guest):
        pages = "".join(guest.get(path).text for path in ("/s/1", "/log", "/log/2", "/log/3"))
        return "traitor" in pages, "Total 333" in pages

    assert [*map(seen_by, (gm, ana, bo))] == [(True, True), (False, True), (False, False)]
    with Game(path=served.path) as game:
        assert "Vex" not in str(game.sit(PUBLIC).result(2))


def test_a_cells_correction_outlasts_a_change_of_its_column(served, gm):
    form = shown(gm.post("/import", text="Name,Str,Dex\nAsh,1,2\nBo,3/5,4\nCy,2,2\n"))
    gm.post("/import", form | {"c1.label": "Wisdom", "s1.1": "1"}, save="yes")
    assert served.terminal("sheet Bo")["traits"] == {"Wisdom": 3, "Dexterity": 4}


@pytest.mark.parametrize(
    "lines",
    [
        "Con: [s]5[/s]",
        "~~Ataru 3~~",
        "\nGoals:\nSoresu 4",
        "\nWishlist\nAtaru 3",
        "Next level:\nDex: 3",
    ],
)
def test_what_is_struck_out_or_wished_for_is_no_trait(served, tmp_path, lines):
    (tmp_path / "a.txt").write_text(f"Name: Ash\nStr: 1\n{lines}")
    assert served.terminal("new A rules=force", "import a.txt")["doubts"]
    assert served.terminal("sheet Ash")["traits"] == {"Strength": 1}
