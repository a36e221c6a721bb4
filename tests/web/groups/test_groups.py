"""One host, and many groups."""

import re

import pytest

from rollbook.store import campaigns
from rollbook.web import rate_limit
from rollbook.web.common import host_keys
from tests.support.helpers import Game
from tests.support.serving import eventually


def at_front(served, link):
    guest = served.guest()
    guest.table = ""
    guest.client.get(link)
    return guest


def press(guest, path, **fields):
    return guest.client.post(path, data={"_csrf_token": csrf(guest)} | fields)


def csrf(guest):
    return re.search(r'data-csrf="(\w+)"', guest.client.get("/").text)[1]


@pytest.fixture
def host(served):
    return at_front(served, served.host_link)


def founder(served, host, group, *names):
    guest = at_front(
        served, re.search(r"/start/[\w-]+", press(host, "/groups", name=group).text)[0]
    )
    for name in names:
        guest.table = press(guest, "/new", name=name, book="force").url.path.partition("/s/")[0]
    return guest


def test_nothing_of_one_group_reaches_another(served, host):
    served.terminal("new Hostonly rules=force", "new Ossus rules=force")
    red = founder(served, host, "Redteam", "Redonly", "Ossus")
    red.write("Redprose", lines="add Redhero").raise_for_status()
    press(red, "/new", sample="force")
    blue = founder(served, host, "Blue", "Ossus", "Hostonly")
    sample = press(blue, "/new", sample="force")
    assert sample.url.path != press(red, "/new", sample="force").url.path
    pages = ("", "/s/1", "/cast", "/log", "/seats", "/search?words=Red", "/campaign", "/export")
    seen = [blue.client.get("/"), blue.client.get("/groups"), *map(blue.get, pages)]
    seen += [
        blue.write(lines=line, press="run") for line in ("campaigns", "use Redonly", "sheet R")
    ]
    assert not re.search(
        rf"Redteam|Redonly|Redprose|Redhero|{red.table}",
        "".join(r.text for r in seen).replace("use Redonly", ""),
    )
    assert {blue.client.get(red.table + page).status_code for page in (*pages, "/live")} == {403}
    assert press(blue, "/groups", name="Redteam", press="replace").status_code == 403
    assert press(blue, f"{red.table}/campaign", delete="Ossus").status_code == 403
    assert blue.post("/campaign", name="Redonly").is_success
    assert served.terminal('use "Ossus (Redteam)"', "characters")["characters"] == ["Redhero"]


def test_a_groups_link_is_revoked_and_given_again(served, host):
    red = founder(served, host, "Red", "Ossus")
    assert "already a group Red" in press(host, "/groups", name="red").text
    assert red.get().is_success
    press(host, "/groups", name="Red", press="revoke")
    assert (red.get().status_code, press(red, "/new", sample="force").status_code) == (403, 403)
    link = re.search(r"/start/[\w-]+", press(host, "/groups", name="Red", press="replace").text)[0]
    assert red.table in at_front(served, link).client.get("/").text


def test_a_full_campaign_takes_no_posts_but_can_be_read_and_exported(served, host, monkeypatch):
    monkeypatch.setattr(campaigns, "LARGEST_GROUP_CAMPAIGN", 7_000)
    red = founder(served, host, "Red", "Ossus")
    number = red.write(was := "word " * 600).url.params["to"]
    red.post(f"/posts/{number}", prose=was + "more", was=was.strip()).raise_for_status()
    assert red.write("word " * 400).is_success
    refused = red.write("Too much.")
    assert "reached its limit" in refused.text
    assert "Too much.</textarea>" in refused.text
    assert "word word" in red.get("/export").text
    served.terminal("new Own rules=force", *["roll d6"] * 30)


def test_a_gm_renames_and_deletes_a_campaign(served):
    served.terminal("new Kept rules=force", "add Tam", "new Ossus rules=force", "add Kira")
    gm, ana = served.guest("Cy role=gm"), served.guest("Ana role=player")
    gm.write("Forgotten words.")
    for fields in ({"name": "Mine"}, {"delete": "Ossus"}):
        assert ana.post("/campaign", **fields).status_code == 403
    assert "already a campaign" in gm.post("/campaign", name="kept").text
    assert "Yavin" in gm.post("/campaign", name="Yavin").text
    assert "nothing was deleted" in gm.post("/campaign", delete="Ossus").text
    with Game(path=served.path) as stale:
        stale.run("use Yavin")
        gm.post("/campaign", delete="yavin").raise_for_status()
        assert (ana.get().status_code, gm.api("status").status_code) == (403, 401)
        assert [each["name"] for each in served.terminal("campaigns")["campaigns"]] == ["Kept"]
        eventually(lambda: b"Forgotten" not in served.path.read_bytes())
        eventually(lambda: stale.database.value("SELECT count(*) FROM scenes") == 1)
        served.terminal("new Yavin rules=force")
        stale.refusal("add Vorn")
    assert served.terminal("characters")["characters"] == []
    assert served.terminal("use Kept", "characters")["characters"] == ["Tam"]


def test_made_up_keys_are_limited_by_address(served, monkeypatch):
    served.terminal("new Ossus rules=force")
    ana, stranger = served.guest("Ana role=player"), served.guest()
    monkeypatch.setattr(rate_limit, "REQUESTS_A_MINUTE", 8)
    for attempt in range(9):
        stranger.token = f"guess{attempt}"
        reply = stranger.api("status")
    assert (reply.status_code, ana.api("status").status_code) == (429, 200)


def test_the_host_visits_in_a_seat_of_their_own_and_can_give_a_campaign(served, host):
    red = founder(served, host, "Red", "Ossus")
    red.write("Unsent words.", press="close")
    assert "Unsent words." in red.get("/s/1").text
    assert "Unsent words." not in host.client.get(red.table + "/s/1").raise_for_status().text
    host.table = press(host, "/new", name="Yavin", book="force").url.path.partition("/s/")[0]
    assert red.client.get(host.table).status_code == 403
    host.post("/campaign", group="Red").raise_for_status()
    assert red.client.get(host.table).is_success


def started(guest, name, **fields):
    made = press(guest, "/new", name=name, book="force", **fields).raise_for_status()
    return made.url.path.partition("/s/")[0]


def feed_of(guest):
    return re.search(r"/feed/[\w-]+", guest.post("/notices", press="feed").text)[0]


def test_a_campaign_is_given_without_the_hosts_seat(served, host):
    red = founder(served, host, "Red")
    host.table = red.table = started(host, "Yavin")
    number = host.write("Host's words.", lines="roll d6 secret=yes").url.params["to"]
    host.write("Unsent words.", press="close")
    feed = feed_of(host)
    host.post("/campaign", group="Red").raise_for_status()

    assert "Unsent words." in host.get("/s/1").text
    assert "Unsent words." not in red.get("/s/1").raise_for_status().text
    assert "Unsent words." not in red.get("/export").raise_for_status().text
    assert red.get("/s/1?_seat=0").status_code == 403
    assert "1 unread" in red.get().text
    edit = {"prose": "Other words.", "was": "Host's words."}
    assert red.post(f"/posts/{number}", **edit).status_code == 403
    assert host.post(f"/posts/{number}", **edit).is_success

    reds_feed = feed_of(red)
    assert host.client.get(feed).is_success
    assert host.client.get(reds_feed).is_success
    press(host, "/groups", name="Red", press="revoke")
    assert host.client.get(feed).is_success
    assert host.client.get(reds_feed).status_code == 404
    served.site.write_now(lambda lobby: host_keys.new_link(lobby, sign_out=True))
    assert host.client.get(feed).status_code == 404


def test_a_host_who_opens_the_groups_link_keeps_their_draft(served, host):
    link = re.search(r"/start/[\w-]+", press(host, "/groups", name="Red").text)[0]
    host.table = started(host, "Yavin")
    host.write("Unsent words.", press="close")
    host.post("/campaign", group="Red").raise_for_status()
    host.client.get(link)
    assert "Unsent words." in host.get("/s/1").text
    assert "Sit as Red" in host.get("/seats").text


def test_only_the_host_can_give_a_campaign(served, host):
    red = founder(served, host, "Red", "Ossus")
    blue = founder(served, host, "Blue")
    served.terminal("new Yavin rules=force")
    gm = served.guest("Cy role=gm")
    for giver in (gm, red):
        assert "Give it" not in giver.get("/campaign").text
        assert giver.post("/campaign", group="Blue").status_code == 403
        assert blue.client.get(giver.table).status_code == 403


def test_a_full_group_is_given_nothing(served, host, monkeypatch):
    monkeypatch.setattr(campaigns, "MOST_GROUP_CAMPAIGNS", 1)
    founder(served, host, "Red", "Ossus")
    host.table = started(host, "Yavin")
    assert "at most 1 campaigns" in host.post("/campaign", group="Red").text


def test_one_browser_holds_several_groups_links(served, host):
    both = founder(served, host, "Red", "Ossus")
    founder(served, host, "Green")
    both.client.get(re.search(r"/start/[\w-]+", press(host, "/groups", name="Blue").text)[0])
    blues = started(both, "Yavin", group="Blue")
    started(both, "Hoth", group="Red")
    assert press(both, "/new", sample="force", group="Green").status_code == 403
    names = {each["name"] for each in served.terminal("campaigns")["campaigns"]}
    assert names == {"Ossus (Red)", "Hoth (Red)", "Yavin (Blue)"}
    front = both.client.get("/").text
    for table in (both.table, blues):
        assert table in front
        assert both.client.get(table).is_success
    press(host, "/groups", name="Blue", press="revoke")
    assert (both.get().status_code, both.client.get(blues).status_code) == (200, 403)


def test_a_rename_carries_the_draft_of_a_group_that_was_given_the_campaign(served, host):
    red = founder(served, host, "Red")
    host.table = red.table = started(host, "Yavin")
    host.write(lines="add Kira")
    host.post("/campaign", group="Red")
    red.write("Unsent words.", press="close", at="/s/1?as=Kira")
    host.write(lines="rename Kira Kiara")
    assert "Unsent words." in red.get("/s/1?as=Kiara").text


def test_seats_lists_a_group_that_was_given_the_campaign(served, host):
    founder(served, host, "Redwing")
    host.table = press(host, "/new", name="Y", book="force").url.path.partition("/s/")[0]
    assert "Redwing" not in host.get("/seats").text
    host.post("/campaign", group="Redwing")
    page = host.get("/seats").text
    assert "<b>Redwing</b>" in page
    assert "Revoke Redwing" not in page
    assert "Redwing" in host.write(lines="seats", press="run").text
