"""A GM prepares and runs a mission in real Chromium, by forms and buttons alone."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def seated(arrive, served):
    def seated(invitation):
        return arrive(f"{served.url}/join/{served.terminal(f'invite {invitation}')['token']}")

    return seated


def field(person, label):
    return person.page.locator("#panel").get_by_label(re.compile(rf"^\s*{label}\b")).first


def tick(person, *labels):
    for label in labels:
        field(person, label).check()


def set_task(gm, title, *ticks):
    gm.press("Set a task")
    field(gm, "Title").fill(title)
    tick(gm, *ticks)


def test_a_heist_from_its_plan_to_the_vault(seated, served):
    served.terminal(
        "new Heist rules=force",
        "add Kira Dexterity=3 Intelligence=3 Slicing=2",
        "add Tam Dexterity=1",
    )
    gm, ana = seated("Gil role=gm"), seated("Ana role=player plays=Kira")
    ben = seated("Ben role=player plays=Tam")

    set_task(gm, "Ledge", "Dexterity", "DC 10", "Each for themselves", "Hidden")
    gm.inspect("mission-new-task")
    gm.press("Save the task")
    set_task(gm, "Ledge", "Intelligence", "Slicing", "DC 17")
    gm.press("Save the task")
    gm.sees("There is already a task Ledge.", "#panel")
    field(gm, "Title").fill("<b>Vault")
    gm.press("Save the task")
    ana.sees("<b>Vault", "#mission")
    assert "Ledge" not in ana.page.content()
    gm.inspect("mission-prepared")

    gm.press("Call Kira and Tam to Ledge")
    ana.sees("Kira rolls for Ledge", "#moves")
    ana.inspect("mission-called")
    served.faces.append(15)
    ana.press("Roll for Ledge")
    gm.sees("It awaits Tam.", "#mission")
    gm.press("Excuse Tam from Ledge")
    expect(ben.page.locator("#moves")).to_be_empty(timeout=30_000)

    served.faces.append(9)
    ben.press("Roll: 40% for <b>Vault")
    ben.sees("Tam has no Intelligence or Slicing, and adds 0.", "#thread")
    gm.sees("jammed", "#mission")
    gm.press("Reopen <b>Vault")
    gm.press("Change <b>Vault")
    tick(gm, "DC 15")
    gm.press("Save the task")
    gm.sees("Intelligence + Slicing against DC 15", "#mission")
    gm.press("Call someone to <b>Vault")
    tick(gm, "Kira")
    gm.press("Post and call for it")
    ana.sees("Kira rolls for <b>Vault", "#moves")
    gm.inspect("mission-running")

    ana.page.get_by_label("Your post").fill("Kira bends over the lock.")
    ana.press("Options for Kira at <b>Vault")
    ana.sees("The chance that Kira succeeds: 75%", "#odds")
    ana.inspect("mission-options")
    served.faces.append(12)
    ana.press("Post and roll")
    gm.sees("<b>Vault is done.", "#thread")
    expect(gm.page.locator("#moves")).to_be_empty()


def test_research_adds_up_and_each_challenge_has_its_button(seated, served):
    served.terminal(
        "new Library rules=crusade",
        "add Sofia Wits=5 Lore=5",
        *(f"add {name} Wits=3" for name in ("Monk", "Abbot")),
    )
    gm, ana = seated("Gil role=gm"), seated("Ana role=player plays=Sofia")
    set_task(gm, "Archive", "Wits", "Lore", "moderate")
    field(gm, "Victory Points needed").fill("5")
    gm.press("Save the task")
    served.faces.append(14)
    ana.press("Roll: 80% for Archive")
    gm.sees("open, with 3 of 5 VPs", "#mission")

    served.terminal("contest Monk wits against=Sofia", "contest Abbot wits against=Sofia")
    ana.sees("Sofia resists Abbot", "#moves")
    ana.press("Resist…")
    tick(ana, "Wits")
    ana.inspect("mission-resist")
    ana.press("Post and roll")
    ana.sees("Contest: Abbot vs Sofia", "#thread")
    ana.sees("Sofia resists Monk", "#moves")
