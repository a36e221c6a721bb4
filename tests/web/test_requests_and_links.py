"""The forms that answer requests and make links, sent twice and sent late."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.support.serving import serving


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "table.db") as served:
        served.terminal("new Guild rules=crusade", "add Sofia Wits=4 Lore=1", "table approval=yes")
        yield served


def token_in(page):
    return re.search(r"/join/([\w-]+)", page.text)[1]


def test_an_approval_is_for_what_was_shown_and_ticked(served):
    gm = served.guest("Gil role=gm")
    ana = served.guest("Ana role=player plays=Sofia")
    ana.api("set Sofia Wits=5 Lore=2")
    old = gm.load("/requests")
    served.terminal("set Sofia Wits=7")
    refused = gm.post("/requests", old, approve="", part=["1", "2"])
    assert refused.status_code == 409
    assert "<td>Wits 7</td><td>Wits 5</td>" in refused.text
    page = gm.load("/requests")
    unticked = gm.post("/requests", page, reason="Too soon")
    assert unticked.text.count("Tick at least one change.") == 1
    assert ">Too soon</textarea>" in unticked.text
    for _ in range(2):
        answered = gm.post("/requests", page, approve="", part="2")
        assert "The rest of this request" in answered.text
        assert 'name="approve"' not in answered.text
    assert served.terminal("sheet Sofia")["traits"] == {"Wits": 7, "Lore": 2}
    assert "Approved, from request" in ana.get("/history?name=Sofia").text


@pytest.mark.parametrize("whose", ["1", "2"], ids=["own", "another's"])
def test_a_resend_gives_the_same_link_until_that_is_replaced(served, whose):
    gm = served.guest("Gil role=gm")
    other = served.guest("Hal role=gm")
    marks = re.findall(r'name="replaces" value="(\w+)"', gm.get("/seats").text)
    form = gm.load("/seats") | {"seat": whose, "replaces": marks[int(whose) - 1]}
    cookies = dict(gm.client.cookies)
    token = token_in(gm.post("/seats", form))
    gm.client.cookies = cookies  # the first reply never arrived
    assert token_in(gm.post("/seats", form)) == token
    other.token = token
    assert other.api("seats").is_success
    stored = b"".join(path.read_bytes() for path in served.path.parent.glob("table.db*"))
    assert token.encode() not in stored
    assert form["_once"].encode() not in stored

    served.terminal("invite Gil role=gm" if whose == "1" else "invite Hal role=gm")
    assert gm.post("/seats", form).status_code in (403, 409)
    assert not other.api("seats").is_success


def test_a_resent_invitation_shows_the_same_link_but_a_new_one_is_refused(served):
    gm = served.guest("Gil role=gm")
    ana = {"person.typed": "Ana", "role.picked": "player"}
    form = gm.load("/do/invite")
    token = token_in(gm.post("/do/invite", form, **ana))
    assert token_in(gm.post("/do/invite", form, **ana)) == token
    assert "Ana has a seat" in gm.post("/do/invite", gm.load("/do/invite"), **ana).text


def test_a_sheets_forms_relabel_and_do_not_overwrite(served):
    served.terminal("supply Sofia Shots 3")
    gm = served.guest("Gil role=gm")
    sheet = BeautifulSoup(gm.get("/sheet?name=Sofia").text, "html.parser")
    change = sheet.find("a", {"aria-label": "Change Shots"})["href"].removeprefix(gm.table)
    add = sheet.find("a", string="Add a supply")["href"].removeprefix(gm.table)
    gm.post(change, gm.load(change), **{"label.typed": "Bolts", "amount.typed": "3"})
    again = gm.post(add, gm.load(add), **{"label.typed": "bolts", "amount.typed": "9"})
    assert "already has a supply called Bolts" in again.text
    assert served.terminal("sheet Sofia")["supplies"] == {"Bolts": 3}


def test_a_scene_approves_only_what_it_showed(served):
    gm = served.guest("Gil role=gm")
    served.guest("Ana role=player plays=Sofia").api("set Sofia Wits=5")
    scene = BeautifulSoup(gm.get("/s/1").text, "html.parser")
    form = scene.select_one("[name=approve]").find_parent("form")
    old = {each["name"]: each["value"] for each in form.select("input")}
    served.terminal("set Sofia Wits=7")
    assert "Wits 5 (was Wits 7)" in gm.get("/s/1").text
    assert gm.post("/requests", old, approve="").status_code == 409
    assert served.terminal("sheet Sofia")["traits"]["Wits"] == 7
