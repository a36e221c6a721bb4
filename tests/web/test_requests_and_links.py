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


@pytest.mark.parametrize(
    "other", [{"role.picked": "gm"}, {"plays.picked": "Bo"}, {"plays.picked": []}]
)
def test_an_invitation_that_was_filled_in_differently_is_no_resend(served, other):
    served.terminal("add Bo Wits=1")
    gm = served.guest("Gil role=gm")
    ana = {"person.typed": "Ana", "role.picked": "player", "plays.picked": "Sofia"}
    form = gm.load("/do/invite")
    token = token_in(gm.post("/do/invite", form, **ana))
    assert token not in gm.post("/do/invite", form, **ana | other).text
    served.terminal("seat Ana role=gm")
    assert "Ana has a seat" in gm.post("/do/invite", form, **ana).text


def values_in(page):
    inputs = BeautifulSoup(page.text, "html.parser").select("main form input[name]")
    sent = [each for each in inputs if each.get("type") != "checkbox" or each.has_attr("checked")]
    return {each["name"]: each.get("value", "") for each in sent}


@pytest.mark.parametrize("is_left_open", [False, True])
@pytest.mark.parametrize(
    ("verb", "first", "meanwhile", "key"),
    [
        ("supply", "3 max=6", "1 max=5", "supplies"),
        ("condition", "-1 on=Wits", "+2 on=Lore", "conditions"),
    ],
)
def test_a_new_label_puts_back_no_old_value(served, verb, first, meanwhile, key, is_left_open):
    served.terminal(f"{verb} Sofia Old {first}")
    gm = served.guest("Gil role=gm")
    sheet = BeautifulSoup(gm.get("/sheet?name=Sofia").text, "html.parser")
    change = sheet.find("a", {"aria-label": "Change Old"})["href"].removeprefix(gm.table)
    form = values_in(gm.get(change))
    served.terminal(f"{verb} Sofia Old {meanwhile}")
    present = served.terminal("sheet Sofia")[key]["Old"]
    if not is_left_open:
        form = values_in(gm.get(change))
    answer = gm.post(change, form, **{"label.typed": "New"})
    if answer.status_code == 409:
        gm.post(change, values_in(answer))
    assert served.terminal("sheet Sofia")[key] == {"New": present}


@pytest.mark.parametrize(("back", "path"), [("/../../join/x", ""), ("/s/1?to=2", "/s/1?to=2")])
def test_the_way_back_stays_at_the_table(served, back, path):
    gm = served.guest("Gil role=gm")
    form = gm.load("/copying")
    sent = gm.client.post(
        f"{gm.table}/copying", params={"back": back}, data=form, follow_redirects=False
    )
    assert sent.headers["location"] == gm.table + path


def test_a_notes_form_that_was_left_open_puts_back_no_old_text(served):
    served.terminal("note Sofia Ship Gull")
    gm = served.guest("Gil role=gm")
    sheet = BeautifulSoup(gm.get("/sheet?name=Sofia").text, "html.parser")
    form = sheet.find("button", {"aria-label": "Save Ship"}).find_parent("form")
    values = {each["name"]: each["value"] for each in form.select("input")}
    served.terminal("note Sofia Ship Tern")
    address = form["action"].removeprefix(gm.table)
    answer = gm.post(address, values, **{"label.typed": "Boat", "text.typed": "Gull"})
    if answer.status_code == 409:
        gm.post(address, values_in(answer))
    assert served.terminal("sheet Sofia")["notes"] == {"Boat": "Tern"}
