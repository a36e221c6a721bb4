"""Whole games in real Chromium, by forms and buttons alone."""

import json
import re

import pytest
from playwright.sync_api import expect

from rollbook.web.notices import push
from tests.support.helpers import TESTS
from tests.support.push_service import push_service
from tests.support.serving import eventually

pytestmark = pytest.mark.usefixtures("cached_static_files")

SHEETS = TESTS / "sheets"


def start(arrive, served, name, book):
    gm = arrive(served.host_link)
    gm.inspect("front")
    gm.fill(Name=name)
    gm.pick("Rulebook", book)
    gm.press("Start it")
    gm.inspect("empty-table")
    return gm


def test_a_duel_from_invitation_to_temptation(arrive, served):
    gm = start(arrive, served, "Ossus", "Force d20")
    gm.add("Kira", {"Strength": 3, "Willpower": 4, "Ataru": 5}, Attunement=10, Light=60, Dark=20)
    gm.add("Vorn", {"Strength": 4}, Dark=150)
    ana, ben = arrive(gm.invite("Ana", "Kira")), arrive(gm.invite("Ben", "Vorn"))
    gm.enter()

    ana.fill(Your_post="Kira sets her shoulder to the *door*.")
    ana.press("Make a check")
    ana.pick("Traits", "Strength")
    ana.pick("How hard", "DC 12")
    ana.sees("The chance that Kira succeeds: 80%")
    ana.inspect("check")
    served.faces.append(9)
    ana.press("Post and roll")
    ben.sees("A clean success")
    expect(ben.page.locator(".prose em")).to_have_text("door")

    ana.press("Start a fight")
    ana.pick("The other side", "Vorn")
    ana.press("Post and start the fight")
    ana.press("Declare…")
    ana.pick("Attack", "Strength", "Ataru")
    ana.pick("Defense", "Strength")
    ana.sees("Kira attacks at")
    ana.inspect("declare")
    ana.press("Post and declare")
    gm.sees("Ben: Vorn declares round 1")
    gm.press("Copy a nudge as BBCode")
    assert "Ben" in gm.copied()
    gm.inspect("gm-table")
    ben.press("Declare…")
    ben.pick("Attack", "Strength")
    ben.pick("Defense", "Strength")
    served.faces.extend([17, 10, 9, 6])
    ben.press("Post and declare")

    ana.sees("the best is to deal")
    ana.page.locator(".post").last.scroll_into_view_if_needed()
    ana.inspect("move")
    ana.page.locator(".move .advice summary").click()
    ana.inspect("move-advice")
    ana.press("3 stamina")
    ben.sees("Kira deals 3 stamina to Vorn")
    ben.pause()
    ben.page.get_by_role("button", name="Attack Kira", exact=True).dblclick()
    ana.sees("Vorn declares")
    served.faces.extend([18, 10, 9, 7])
    ana.fill(Your_post="Kira lunges.")
    ana.press("Attack Vorn")
    expect(ana.page.get_by_label("Your post")).to_have_value("Kira lunges.")
    ana.press("Hold back or maim…")
    ana.pick("Damage", "health")
    ana.fill(Hold_back=3)
    ana.press("Post and deal it")
    ana.sees("can hold back at most 2")
    expect(ana.page.get_by_label("Hold back")).to_have_value("3")
    ana.inspect("refused-form")
    ana.pick("Damage", "stamina")
    ana.fill(Hold_back=1)
    ana.press("Post and deal it")
    ben.sees("Kira lunges.")
    ana.sees("The fight is over")
    served.faces.append(45)
    ana.press("Face it")
    ana.press("The light side")
    gm.sees("Kira gains 25 light")

    ana.page.locator(".menu > summary").last.click()
    ana.press("Copy as BBCode")
    assert "[b]" in ana.copied()
    stranger = arrive(ana.receipt())
    stranger.sees("This result stands")
    sheets = served.terminal("sheet Kira"), served.terminal("sheet Vorn")
    assert (sheets[0]["light"], sheets[1]["state"], list(served.faces)) == (85, "unconscious", [])
    for link, screen in [("Cast", "cast"), ("Kira", "sheet"), ("Edit the sheet", "edit-sheet")]:
        ana.follow(link)
        ana.inspect(screen)


def test_a_contest_with_an_amendment(arrive, served):
    gm = start(arrive, served, "Yathrib", "Star Crusade")
    gm.add("Sofia", {"Dexterity": 5, "Sneak": 5, "Dance": 2}, Blessings="Graceful", Curses="Short")
    gm.add("Guard", {"Wits": 5, "Observe": 5})
    ana, ben = arrive(gm.invite("Ana", "Sofia")), arrive(gm.invite("Ben", "Guard"))

    ana.press("Start a contest")
    ana.pick("Traits", "Dexterity", "Sneak")
    ana.pick("Positive synergy", "Graceful", "Dance")
    ana.pick("Against", "Guard")
    ana.sees("Dance 2 is below the 5")
    ana.inspect("contest")
    ana.press("Post and challenge")
    ben.press("Resist…")
    ben.pick("Traits", "Wits", "Observe")
    ben.sees("The chance that Guard wins")
    served.faces.extend([12, 13])
    ben.press("Post and roll")
    ana.sees("Sofia wins with 1 net VP")
    ana.inspect("crusade-table")

    gm.enter()
    receipt = gm.receipt()
    gm.inspect("entry")
    gm.follow("Amend it, on the same dice")
    expect(gm.page.get_by_label("Graceful").first).to_be_checked()
    gm.follow("Guard's side")
    gm.pick("Difficulty", "easy")
    gm.inspect("amend")
    gm.press("Judge it again")
    ben.sees("Guard wins with 2 net VPs")
    stranger = arrive(receipt)
    stranger.sees("since amended by #5")
    stranger.inspect("receipt")

    gm.follow("Settings")
    gm.page.get_by_label("A Mishap always fails").check()
    gm.inspect("rules")
    gm.press("Save the rules")
    assert served.terminal("rules")["rules"]["mishap-fails"] == "yes"
    for link, screen in [("Log", "log"), ("Seats", "seats"), ("Settings", "settings")]:
        gm.follow(link)
        gm.inspect(screen)
    gm.follow("Seats")
    gm.page.get_by_label("Revoke Ben").click()
    gm.inspect("confirm")
    gm.press("Yes, revoke Ben")
    ben.sees("You have no seat")
    ben.inspect("no-seat")


def test_the_samples_a_draft_and_two_rolls_in_one_post(arrive, served):
    host = arrive(served.host_link)
    host.page.get_by_role("button", name="Star Crusade").click()
    host.sees("Steward resists Sofia")
    host.page.goto(served.url)
    host.page.get_by_role("button", name="Force d20").click()
    host.sees("the best is to")
    host.inspect("sample")

    host.fill(Your_post="A *long* thought.")
    host.page.reload()
    expect(host.page.get_by_label("Your post")).to_have_value("A *long* thought.")
    host.press("Roll dice")
    host.press("Add to the post")
    host.inspect("chips")
    host.press("Roll dice")
    host.fill(Dice="2d6")
    host.press("Post and roll")
    expect(host.page.locator(".post").last.locator(".result")).to_have_count(2)
    expect(host.page.get_by_label("Your post")).to_have_value("")
    host.page.locator(".menu > summary").last.click()
    host.follow("Edit")
    host.inspect("edit-post")
    host.unfold("Erase the prose…")
    host.press("Yes, erase it")
    expect(host.page.locator(".post").last).to_contain_text("prose erased")
    expect(host.page.locator(".post").last.locator(".result")).to_have_count(2)

    host.follow("Scenes")
    host.fill(A_new_scene="The vault")
    host.press("Start the scene")
    host.sees("Nothing has been written in this scene yet")
    host.fill(Your_post="The vault door is cold.")
    host.press("Post")
    host.follow("Scenes")
    host.inspect("scenes")
    host.fill(Search_the_prose="cold")
    host.press("Search")
    host.sees("The vault door is cold.")
    host.inspect("search")
    host.page.goto(f"{served.url}/api/docs")
    host.sees("POST /api/commands")
    host.inspect("api")


def test_sheets_in_and_the_campaign_out(arrive, served, tmp_path):
    gm = start(arrive, served, "Ossus", "Force d20")
    gm.follow("Import sheets")
    gm.fill(Paste="Name: Mira\nStrength: 14 (+2)\nAge: 20")
    gm.press("Read it")
    gm.unfold("Correct it line by line")
    gm.page.locator("#corrections").get_by_label("Strength 2").check()
    expect(gm.page.get_by_label("Value").first).to_have_value("2")
    gm.pick("Line 3", "Trait")
    gm.fill(Name="Mira Sol")
    gm.inspect("import-sheet")
    gm.page.get_by_label("Value").last.fill("7")
    gm.press("Check it again")
    gm.sees("Strength 2, Age 7", within="#summary")
    gm.press("Save it")
    assert served.terminal("sheet Mira")["traits"] == {"Strength": 2, "Age": 7}
    served.terminal("undo")
    gm.follow("Cast")
    gm.follow("Import sheets")
    gm.inspect("import-start")
    gm.page.get_by_label("Or choose a file").set_input_files(
        SHEETS / "force-roster-spreadsheet.csv"
    )
    gm.press("Read it")
    gm.sees("Skipped: Row 1: Ossus campaign")
    gm.inspect("import")
    assert served.terminal("characters")["characters"] == []
    gm.press("Save it")
    gm.sees("Import of 3 characters")

    served.terminal("roll 200d20")
    for link, says in [("Are the dice fair?", "200 rolls of a d20"), ("Check the log", "is sound")]:
        gm.follow("Log")
        gm.follow(link)
        gm.sees(says)
        gm.inspect(link.split()[0].lower())
    gm.follow("Settings")
    for link, name in [("Export everything", "all.json"), ("Download a record", "record.html")]:
        with gm.page.expect_download() as download:
            gm.follow(link)
        download.value.save_as(tmp_path / name)
    gm.page.goto(served.url)
    gm.unfold("Restore an export")
    gm.page.get_by_label("The export").set_input_files(tmp_path / "all.json")
    gm.fill(A_new_name="Ossus again")
    gm.press("Restore it")
    gm.follow("Cast")
    gm.sees("Zoë Marn")
    gm.page.goto("about:blank")
    gm.page.set_content((tmp_path / "record.html").read_text("utf-8"))
    gm.sees("Roll 200d20")
    gm.inspect("record")


def test_one_button_turns_notices_on(arrive, served, monkeypatch):
    """Chromium's own push service is on another host, so the page is handed a stand-in's keys."""
    served.terminal("new Ossus rules=force")
    with push_service() as service:
        monkeypatch.setattr(push, "SERVICES", re.compile(re.escape(service.url)))
        keys = service.subscription("ana")
    ana = arrive(f"{served.url}/join/{served.terminal('invite Ana role=player')['token']}")
    ana.context.grant_permissions(["notifications"])
    made = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
    ana.context.add_init_script(
        f"""const made = {{...{made}, toJSON: () => ({made})}};
        PushManager.prototype.getSubscription = async () => localStorage.key0 ? made : null;
        PushManager.prototype.subscribe = async (how) =>
            (localStorage.key0 = how.applicationServerKey, made);"""
    )
    ana.follow("Notices")
    ana.inspect("notices")
    ana.press("Turn on notices")
    ana.sees("Notices are on.")
    assert len(ana.page.evaluate("localStorage.key0")) == 87  # a P-256 point

    cdp, registrations = ana.context.new_cdp_session(ana.page), []
    cdp.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    cdp.send("ServiceWorker.enable")
    assert cdp.send("Page.getAppManifest")["errors"] == []
    message = json.dumps({"title": "Your move", "body": "Kira declares.", "url": "/c/a/s/2#moves"})
    eventually(lambda: ana.page.title() and registrations)
    to = {"origin": served.url, "registrationId": registrations[0]["registrationId"]}
    cdp.send("ServiceWorker.deliverPushMessage", to | {"data": message})
    shown = """async () => (await (await navigator.serviceWorker.getRegistration('/static/'))
        .getNotifications()).map((each) => [each.title, each.data])"""
    assert eventually(lambda: ana.page.evaluate(shown)) == [["Your move", "/c/a/s/2#moves"]]
    ana.press("Turn them off")
    ana.sees("Notices are off.")


def test_a_group_starts_and_deletes_a_campaign(arrive, served):
    host = arrive(served.host_link)
    host.follow("Groups and their links")
    host.fill(A_new_group="Red")
    host.press("Make a link")
    host.inspect("groups")
    host.press("Copy the link")
    gm = arrive(host.copied())
    gm.page.get_by_role("button", name="Star Crusade").click()
    gm.follow("Settings")
    gm.inspect("campaign")
    gm.fill(To_be_sure=gm.page.get_by_label("Its name").first.input_value())
    gm.press("Delete the campaign")
    expect(gm.page.get_by_role("heading", name="Your tables")).to_have_count(0)
