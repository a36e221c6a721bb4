"""A form that is open in the composer, on a phone, in real Chromium."""

import time

import pytest
from playwright.sync_api import expect


@pytest.fixture
def gm(arrive, served):
    served.terminal(
        "new Ossus rules=force",
        "add Kira str=3 attack=str defense=str",
        "add Shade str=3 hidden=yes",
        "task Vault using=str dc=15",
    )
    guest = served.guest("Gil role=gm")
    person = arrive(f"{served.url}/join/{guest.token}")
    person.page.set_viewport_size({"width": 390, "height": 844})
    person.visit = lambda path: person.page.goto(served.url + guest.table + path)
    return person


def test_a_question_is_not_hidden_behind_the_buttons(gm):
    gm.visit("/s/1?do=fight")
    gm.page.fill("#prose", "Boots on the stair.")
    gm.page.check("[name='side.picked'][value=Kira]")
    gm.page.check("[name='enemies.picked'][value=Shade]")
    gm.press("Post and start the fight")
    question = gm.page.get_by_role("button", name="Go ahead")
    expect(question).to_be_in_viewport()
    gm.sees("The odds cannot be worked out", "#chance")
    box = question.bounding_box()
    assert box["y"] + box["height"] < gm.page.locator("#panel .send").bounding_box()["y"]


def test_opening_another_form_asks_before_it_discards_a_filled_one(gm):
    gm.visit("/s/1?do=task")
    title = gm.page.locator("[name='title.typed']")
    title.fill("Ledge")
    change = gm.page.get_by_role("button", name="Change Vault")
    gm.page.once("dialog", lambda dialog: dialog.dismiss())
    change.click()
    expect(title).to_have_value("Ledge")
    gm.page.once("dialog", lambda dialog: dialog.accept())
    gm.page.locator("#prose").press("Shift")  # or the next press would be a double tap
    change.click()
    gm.sees("Change Vault", "#action")


def test_a_second_touch_does_not_land_on_what_a_saved_form_leaves(gm):
    gm.visit("/s/1?do=task")
    gm.page.fill("[name='title.typed']", "Ledge")
    gm.page.check("[name='using.picked'][value=Strength]")
    gm.page.check("[name='dc.picked'][value='10']")
    save = gm.page.get_by_role("button", name="Save the task")
    save.scroll_into_view_if_needed()
    box = save.bounding_box()
    session = gm.context.new_cdp_session(gm.page)
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(at):
        points = {"touchStart": [{"x": box["x"] + 20, "y": box["y"] + 10}], "touchEnd": []}
        for kind, touched in points.items():
            event = {"type": kind, "timestamp": at, "touchPoints": touched}
            session.send("Input.dispatchTouchEvent", event)

    began = time.time()
    touch(began)
    gm.sees("Ledge", ".mission")
    cover = """(node) => {
      node.style.cssText = "position: fixed; inset: 0; z-index: 99";
      node.onclick = () => (window.presses = (window.presses ?? 0) + 1);
      addEventListener("pointerup", () => (window.touches = (window.touches ?? 0) + 1));
    }"""
    gm.page.locator(".mission summary").last.evaluate(cover)
    touch(began + 0.25)
    touch(began + 1.5)
    gm.page.wait_for_function("() => window.touches === 2 && window.presses")
    assert gm.page.evaluate("window.presses") == 1


def test_an_open_form_follows_what_is_allowed_and_keeps_the_prose(served, gm):
    served.terminal("add Vorn str=1 attack=str defense=str", "fight Kira vs Vorn")
    gm.visit("/s/1?as=Kira&do=declare")
    gm.page.fill("#prose", "She lunges.")
    declare = gm.page.locator("#panel .primary")
    expect(declare).to_be_visible()
    served.terminal("declare Kira deal=ask dice=20,20", "declare Vorn dice=2,2")
    gm.sees("Kira cannot do this", "#barred")
    expect(declare).to_be_hidden()

    # As if the press had been made just before the news came.
    declare.evaluate("(button) => button.click()")
    refusal = gm.page.locator("#panel [role=alert]")
    expect(refusal).to_contain_text("This comes first")
    expect(gm.page.locator("main[aria-busy]")).to_have_count(0)
    served.terminal("undo")
    expect(refusal).to_have_count(0)
    expect(gm.page.locator("#prose")).to_have_value("She lunges.")


def test_a_form_that_comes_back_filled_in_says_so_and_can_be_cleared(gm):
    gm.visit("/do/add")
    name = gm.page.locator("[name='name.typed']")
    name.fill("Nyx")
    gm.visit("/cast")
    gm.visit("/do/add")
    gm.sees("What you filled in earlier has been restored.")
    expect(name).to_have_value("Nyx")
    gm.press("Start afresh")
    expect(name).to_have_value("")
    gm.visit("/do/add")
    expect(name).to_have_value("")


def test_amending_another_side_asks_before_it_discards_a_change(gm, served):
    served.terminal("add Vorn str=1 attack=str defense=str", "fight Kira vs Vorn")
    served.terminal("declare Kira dice=1,20", "declare Vorn dice=1,20")
    number = max(each["entry"] for each in served.terminal("log")["entries"])
    gm.visit(f"/do/amend?entry={number}&who=Kira")
    modifier = gm.page.locator("[name='attack.typed']")
    modifier.fill("-4")
    questions = []

    def decline(dialog):
        questions.append(dialog.message)
        dialog.dismiss()

    gm.page.once("dialog", decline)
    gm.page.get_by_role("link", name="Vorn's side").click()
    assert questions == ["Discard what you filled in under “Kira's side”?"]
    expect(modifier).to_have_value("-4")


def test_a_moves_buttons_warn_once_there_are_words_that_they_would_leave(served, gm):
    served.terminal("add Vorn str=1 attack=str defense=str", "fight Kira vs Vorn")
    gm.visit("/s/1?as=Kira")
    warning = gm.page.get_by_text("These buttons do not post your words")
    expect(warning).to_have_count(1)
    expect(warning).to_be_hidden()
    gm.page.fill("#prose", "She lunges.")
    expect(warning).to_be_visible()
