"""Applying by a link, and a campaign's home."""

import html
import re
import sqlite3
from contextlib import closing

import pytest

from rollbook.features.applications import applying
from rollbook.features.applications.applying import application_of, campaign_recruiting
from rollbook.features.backups import carrying_access
from rollbook.referee.lobby import Lobby
from tests.support.helpers import Game

SHEET = "Name: Ash\nStrength: 3\nWill: 2"


@pytest.fixture
def gm(served):
    served.terminal("new Ossus rules=force", "add Kira Zither=4", "add Spy hidden=yes")
    return served.guest("Cy role=gm")


def new_link(gm):
    made = gm.post("/applications", gm.load("/applications"), open="")
    return re.search(r"/apply/[\w-]+", made.text)[0]


def apply(served, link, **fields):
    applicant = served.guest()
    applicant.table = link
    applicant.form = applicant.load("") | {"person": "Ana", "character": "Ash", "sheet": SHEET}
    applicant.page = applicant.post("", applicant.form, **fields)
    return applicant


def waiting(gm):
    return re.findall(r"/applications/\w+", gm.get("/applications").text)


def approve(gm, path, **fields):
    return gm.post(path, **{"person": "Ana", "character": "Ash", "approve": "sure"} | fields)


@pytest.mark.parametrize("approval", ["yes", "no"])
def test_an_applicant_has_nothing_and_then_a_seat_and_a_character(served, gm, approval):
    served.terminal("table approval=yes", *(["table approval=no"] if approval == "no" else []))
    link = new_link(gm)
    ana = apply(served, link)
    assert ana.post("", ana.form).url == ana.page.url
    assert ana.client.get(gm.table).status_code == 403
    assert "1 application waits" in gm.get().text
    (path,) = waiting(gm)
    assert "Strength 3" in gm.get(path).text
    assert "Approved." in approve(gm, path).text
    assert "has been answered" in approve(gm, path, person="Ann", character="Ashe").text
    ana.post("", ana.form)
    assert waiting(gm) == []
    assert served.terminal("seats")["seats"][1:] == [
        {"person": "Ana", "role": "player", "plays": ["Ash"]}
    ]
    assert served.terminal("sheet Ash")["traits"]["Strength"] == 3
    assert served.terminal("requests")["requests"] == []
    assert "Ash" in ana.client.get(f"{gm.table}/cast").text
    assert served.guest().client.get(ana.page.url).url.path.startswith(gm.table)
    assert ana.client.get(f"{gm.table}/applications").status_code == 403
    with closing(sqlite3.connect(served.path)) as file:
        assert link.rpartition("/")[2] not in "".join(file.iterdump())


def test_a_clash_is_the_gms_to_settle(served, gm):
    apply(served, new_link(gm), person="Cy", character="Kira", sheet="A quiet pilot.")
    (path,) = waiting(gm)
    assert "There is already a Kira" in gm.get(path).text
    assert "Cy has a seat already" in approve(gm, path, person="Cy").text
    assert "already a Spy" in approve(gm, path, character="Spy").text
    assert "Approved." in approve(gm, path).text


def test_a_sheet_gets_no_more_than_a_player_could_import(served, gm):
    link = new_link(gm)
    apply(served, link, sheet=f"{SHEET}\nHidden: yes")
    apply(served, link, sheet="Name,Strength\nAsh,1\nKira,9")
    hiding, two = waiting(gm)
    assert "only the GM hides" in approve(gm, hiding).text
    assert "more than one character" in approve(gm, two).text
    assert len(waiting(gm)) == 2
    assert len(served.terminal("seats")["seats"]) == 1


def test_a_decline_gives_its_reason_and_is_final(served, gm):
    ana = apply(served, new_link(gm))
    (path,) = waiting(gm)
    gm.post(path, reason="Too <strong>")
    approve(gm, path)
    assert "Too &lt;strong&gt;" in ana.client.get(ana.page.url).text
    assert ana.client.get(gm.table).status_code == 403


def test_limits_keep_what_was_typed(served, gm, monkeypatch):
    monkeypatch.setattr(applying, "MOST_WAITING", 1)
    link = new_link(gm)
    assert "at most 10,000" in apply(served, link, sheet="x" * 10_001).page.text
    apply(served, link)
    refused = apply(served, link).page.text
    assert "Too many" in refused
    assert SHEET in refused


def test_an_ended_link_stays_ended_through_an_old_form_and_a_backup(served, gm):
    form = gm.load("/applications")
    link = re.search(r"/apply/([\w-]+)", gm.post("/applications", form, open="").text)
    served.terminal("backup old.db")
    token = apply(served, link[0]).page.url.path.rpartition("/")[2]
    gm.post("/applications", end="")
    assert gm.post("/applications", form, open="").status_code == 409
    assert gm.client.get(link[0]).status_code == 403
    with closing(sqlite3.connect(served.path)) as file, Game(path="old.db") as copy:
        lobby = Lobby(copy.database, copy.runtime)
        assert campaign_recruiting(lobby, link[1])
        carrying_access.impose(carrying_access.read(file), copy.database)
        assert campaign_recruiting(lobby, link[1]) is None
        assert application_of(lobby, token)


def test_pinned_scenes_come_first_with_their_description(served, gm):
    served.terminal('scene Lore pinned=yes closed=yes about="Read <this>"', "scene Docks")
    ana = served.guest("Ana role=player")
    home = ana.get().text
    assert re.findall(r'id="scene-(\d)"', home)[0] == "2"
    assert "Read &lt;this&gt;" in home
    assert ana.api("scene Mine pinned=yes").status_code == 403
    assert served.terminal("scene Lore about=none")["about"] == ""


def test_a_mention_and_an_absence_show_at_the_table(served, gm):
    ana = served.guest("Ana role=player plays=Kira")
    today = served.clock().date()
    gm.post("/away", player="Ana", until=today, meanwhile="pause")
    gm.write("Well, @Kira?")
    assert "Kira answers Cy's post" in html.unescape(ana.get().text)
    assert "until you post in this scene" in ana.get("/s/1").text
    for page in ("/cast", "/s/1", "/s/1/nudge"):
        assert f"is away until {today}" in gm.get(page).text
    assert f"Waiting on Ana (away until {today}" in gm.get().text
    assert "@Kira told Ana." in gm.get("/s/1").text
    assert "told Ana" not in ana.get("/s/1").text
    ana.post("/away", back="Ana")
    assert "is away" not in gm.get("/cast").text


def test_a_secret_in_an_application_is_refused_and_kept_in_the_form(served, gm):
    page = apply(served, new_link(gm), sheet=f"{SHEET}\n[private]wombat[/private]").page.text
    assert "Line 4 marks something as private" in page
    assert "everyone at the table can read the whole sheet" in page
    assert "wombat" in page
    assert waiting(gm) == []


def test_the_gm_is_warned_of_a_doubt_and_edits_the_sheet(served, gm):
    apply(served, new_link(gm), sheet="Str: 14 (+2)\nShip: Gull")
    (path,) = waiting(gm)
    assert "It may be Strength 14 or Strength 2" in gm.get(path).text
    unread = approve(gm, path, sheet="Str: 14").text
    assert "You changed the sheet" in unread
    assert "only as a note" not in unread
    previewed = re.search(r'name="previewed" value="(\w+)"', unread)[1]
    assert "Approved." in approve(gm, path, sheet="Str: 14", previewed=previewed).text
    sheet = served.terminal("sheet Ash")
    assert sheet["traits"]["Strength"] == 14
    assert "Gull" not in str(sheet)


def test_a_declined_applicant_starts_from_their_sheet_while_the_link_lasts(served, gm):
    ana = apply(served, new_link(gm))
    gm.post(waiting(gm)[0], reason="Too strong")
    again = re.search(r"/apply/[\w-]+", ana.client.get(ana.page.url).text)[0]
    assert SHEET in ana.client.get(again).text
    apply(served, again, sheet="Strength: 1")
    assert len(waiting(gm)) == 1
    new_link(gm)
    assert ana.client.get(again).status_code == 403
    assert "ask the GM for a new link" in ana.client.get(ana.page.url).text
