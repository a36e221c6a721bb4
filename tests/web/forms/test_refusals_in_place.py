"""A refusal stands beside what it is about, and a form says only what is so."""

import re

from bs4 import BeautifulSoup

from tests.web.forms.test_forms import KIRA, VORN, Shown, table


def parsed(reply):
    return BeautifulSoup(reply.text, "html.parser")


def whole_round(served, *lines):
    gm = table(served, "force", KIRA, *lines, "fight Kira vs Vorn")
    link = parsed(gm.get("/s/1")).select_one("a[href*='/whole']")["href"]
    return Shown(gm, link[link.index("/s/1") :])


def test_a_wrong_face_in_a_whole_round_is_refused_under_that_fighters_box(served):
    box = f"{b'Vorn'.hex()}.declare.dice.typed"
    page = parsed(whole_round(served, VORN).send({box: "20, 25"}))
    (alert,) = page.select("[role=alert]")
    assert "25 is not a face" in alert.text
    assert alert.find_parent(attrs={"data-field": "dice"}).find("input", {"name": box})


def test_missing_tactics_are_refused_in_that_fighters_part(served):
    box = f"{b'Vorn'.hex()}.declare.dice.typed"
    page = parsed(whole_round(served, "add Vorn str=1").send({box: "20, 10"}))
    (alert,) = page.select("[role=alert]")
    assert alert.find_parent(class_="share").legend.text == "Vorn"
    assert not alert.select("a")


def test_too_many_dice_are_refused_under_their_box(served):
    gm = table(served, "force", KIRA)
    form = Shown(gm, "/s/1?as=Kira&do=check")
    sent = {"press": "alone", "using.picked": "Strength", "dc.picked": "10", "dice.typed": "3, 4"}
    alert = parsed(form.send(sent)).select_one("[data-field=dice] [role=alert]")
    assert "Too many dice" in alert.text


def test_a_failure_of_the_odds_says_that_it_is_about_the_odds(served):
    gm = table(served, "force", KIRA, "add Shade str=1")
    sides = {"side.picked": "Kira", "enemies.picked": "Shade"}
    reply = gm.post("/s/1/odds?do=fight", gm.load("/s/1"), **sides)
    assert "The odds cannot be worked out. Shade has no tactics" in parsed(reply).text


def test_a_tasks_change_form_is_headed_as_a_change(served):
    gm = table(served, "force", KIRA, "task Vault using=str dc=15")
    button = parsed(gm.get("/s/1")).select_one("[aria-label='Change Vault']")
    page = parsed(gm.get("/s/1?" + button["value"].removeprefix("open:")))
    assert page.select_one("#action").text == "Change Vault"


def test_an_open_form_says_when_its_action_is_not_allowed(served):
    gm = table(served, "force", KIRA, VORN)
    path = "/s/1?as=Kira&do=declare"
    assert "Kira cannot do this" in parsed(gm.get(path)).select_one("#barred").text
    served.terminal("fight Kira vs Vorn")
    assert not parsed(gm.get(path)).select_one("#barred").text


def test_post_as_warns_of_a_hidden_name_only_until_it_is_known(served):
    gm = table(served, "force", KIRA, "add Shade str=1 hidden=yes")

    def option():
        return parsed(gm.get("/s/1?as=Shade")).select_one("option[value=Shade]").text

    assert option() == "Shade (a post shows the name)"
    served.terminal("fight Kira vs Shade")
    assert option() == "Shade"


def test_an_amended_round_offers_only_its_fighters_as_targets(served):
    gm = table(served, "force", KIRA, VORN, "add Tam str=1", "fight Kira vs Vorn")
    served.terminal("declare Kira", "declare Vorn")
    links = parsed(gm.get("/s/1")).select("a[href*='/log/']")
    entry = max(int(re.search(r"/log/(\d+)", link["href"])[1]) for link in links)
    reply = gm.get(f"/do/amend?entry={entry}&who=Kira")
    assert reply.is_success, parsed(reply).select_one("main").text
    targets = Shown(gm, "", reply).offered("target")
    assert "Vorn" in targets
    assert not {"Kira", "Tam"} & set(targets)
