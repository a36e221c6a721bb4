"""Scenes, and keeping a seat, over HTTP."""

import html
import re
import subprocess
import sys

import pytest

from tests.support.serving import serving

FIGHTER = "str=3 attack=str defense=str attunement=10"


@pytest.fixture
def table(served):
    served.terminal(
        "new Ossus rules=force", *(f"add {n} {FIGHTER}" for n in ("Kira", "Vorn", "Tam"))
    )
    served.terminal("scene Docks", "scene Palace")
    return served.guest("Cy role=gm"), served.guest("Ana role=player plays=Kira")


def posts(page):
    return [int(number) for number in re.findall(r'data-post="(\d+)"', page)]


def scene_of(guest, entry):
    return re.search(r">in (.*?)</a>", guest.get(f"/log/{entry}").text)[1]


def test_rounds_answers_and_corrections_go_to_their_own_scene(served, table):
    gm, _ = table
    gm.write(lines="roll d6\nfight Kira vs Vorn", at="/s/2")
    for line in ("declare Kira dice=20,10", "declare Vorn dice=1,1", "amend 4 using=d6+1"):
        gm.write(lines=line, press="post:2", at="/s/3").raise_for_status()
    dealt = served.terminal("log")["entries"][-1]["entry"] + 1
    for line in ("deal Kira stamina", f"undo {dealt}", "roll d4"):
        gm.write(lines=line, press="post:2", at="/s/3").raise_for_status()
    last = served.terminal("log")["entries"][-1]["entry"]
    assert [scene_of(gm, entry) for entry in range(4, last + 1)] == [
        *["Docks"] * (last - 4),
        "Palace",
    ]


def test_a_scene_shows_only_its_own_moves_and_cast(served, table):
    gm, ana = table
    served.terminal("scene Docks", "fight Kira vs Vorn", "scene Palace with=Tam")
    served.terminal(*(f"add Extra{n}x" for n in range(30)))
    docks, palace = ana.get("/s/2").text, gm.get("/s/3?do=fight").text
    assert "Kira declares round 1" in docks
    assert "declares" not in palace
    assert set(re.findall(r'type="checkbox"[^>]* value="(Kira|Vorn|Tam)"', palace)) == {"Tam"}
    assert re.search(r"Docks</a>\s*<em class=.badge move.>Your move", ana.get().text)


def test_a_scene_opens_at_the_first_unread_post(table):
    gm, ana = table
    for n in range(45):
        gm.write(f"Post {n}", at="/s/2")
    first = posts(ana.get("/s/2").text)[0]
    ana.post(f"/p/{first + 9}")
    assert "35 unread" in ana.get().text
    page = ana.get("/s/2").text
    assert re.search(rf'id="unread">.*?</p>\s*<article[^>]* id="post-{first + 10}"', page)
    seen = posts(page)
    while later := re.search(r'"([^"]+)">Later posts', page):
        seen += posts(page := ana.client.get(html.unescape(later[1])).text)
    assert seen == list(range(seen[0], first + 45))
    assert "unread" not in gm.get().text.partition("Docks")[2].partition("</p>")[0]


def test_search_and_the_logs_filters(table):
    gm, ana = table
    gm.write("The <b>Überdoor</b> opens. 100%", lines="roll d6 for=dock", at="/s/2")
    ana.write("Nothing.", lines="roll d8 for=throne", at="/s/3")
    found = ana.get("/search?words=überdoor").text
    assert "&lt;b&gt;<mark>Überdoor</mark>" in found
    assert "Nothing." not in found + ana.get("/search?words=%25").text
    for query, shown, left in [("scene=Docks", "d6", "d8"), ("by=Ana", "d8", "d6")]:
        page = ana.get(f"/log?{query}").text
        assert (f"Roll {shown}" in page, f"Roll {left}" in page) == (True, False)


def test_an_aside_passes_no_time_and_a_deadly_post_is_warned_of(served, table):
    _, ana = table
    served.terminal("adjust Kira health=-3", "peril Kira limb dc=5")
    assert "This post can kill Kira" in ana.get("/s/1").text
    assert "[OOC]: brb" in ana.write("[OOC]: brb").text
    assert served.terminal("sheet Kira")["health"] == -4
    assert "Kira is dead" not in ana.write("She cuts.", lines="amputate Kira left-arm").text


def test_the_narrator_sets_a_peril_and_no_time_passes_for_its_victim(served, table):
    gm, _ = table
    assert "Set a peril" not in gm.get("/s/2?as=Kira").text
    assert "open:do=peril&amp;who=Kira" in gm.write(press="open:do=peril", at="/s/2").text
    at = "/s/2?do=peril&who=Kira"
    gm.write(
        "A girder falls.", at=at, **{"peril.picked": "limb", "dc.picked": "13"}
    ).raise_for_status()
    assert served.terminal("sheet Kira")["health"] == -1


def test_a_closed_scene_takes_paperwork_but_no_story(served, table):
    gm, ana = table
    served.terminal("table approval=yes")
    request = ana.api("set Kira str=9").json()["result"]["request"]
    served.terminal(*(f'scene "{s}" closed=yes' for s in ("Docks", "Palace", "Opening scene")))
    assert gm.api(f"approve {request}").is_success
    assert "is closed" in ana.api("roll d6").text


def test_a_blocked_amendment_says_so_before_its_form(served, table):
    served.terminal("check Kira str dc=5 dice=9", "adjust Kira str=+1")
    for path in ("/log/4", "/do/amend?entry=4"):
        page = table[0].get(path).text
        assert "play has gone on" in page
        assert "Judge it again" not in page
        assert "type:" not in page


def test_trying_a_players_link_keeps_the_gms_seat(served, table):
    gm, ana = table
    page = gm.load()
    for token in [*(served.guest(f"P{n} role=player").token for n in range(9)), ana.token]:
        gm.client.get(f"/join/{token}")
    assert "You are in Ana" in gm.get().text
    assert gm.write("Thunder.", page=page).is_success
    assert "<b>Cy</b>" in ana.get("/s/1").text
    assert "Invite someone" in gm.get(f"/seats?_seat={page['_seat']}").text


def test_the_last_gm_cannot_be_locked_out(table):
    gm, _ = table
    for line in ("revoke Cy", "seat Cy role=player", "invite Cy role=player"):
        assert gm.api(line).is_client_error
    assert "last GM" in gm.post("/seats", seat=gm.load()["_seat"]).text
    assert gm.api("status").is_success


def test_the_host_stays_signed_in_until_a_new_link_is_asked_for(tmp_path):
    with serving(path := tmp_path / "game.db") as served:
        served.terminal("new Ossus rules=force")
        (host := served.guest().client).get(old := served.host_link)
    with serving(path) as served:
        cookies, host = host.cookies, served.guest().client
        host.cookies = cookies
        assert "Ossus" in host.get("/").text
        command = [sys.executable, "-m", "rollbook", "--db", str(path), "host-link"]
        link = re.search(r"/host/\S+", subprocess.check_output(command, text=True))[0]
        for ended in (old, served.host_link):
            assert host.get("/host/" + ended.rpartition("/")[2]).status_code == 403
        assert "Ossus" in host.get(link).text


def test_a_post_that_is_awaited_from_the_gm_names_them_once(served):
    served.terminal("new Test rules=crusade", "add Kira")
    ana = served.guest("Ana role=player plays=Kira")
    ana.post("/s/1", **{"press": "post", "draft.prose": "Well, @GM?", "draft.id": "0"})
    page = ana.get("/s/1").text
    assert "The GM answers Ana" in page
    assert "<b>The GM</b>: " not in page
