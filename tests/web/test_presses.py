"""One press does one thing, and a live update disturbs nothing, in real Chromium."""

import time

import pytest
from playwright.sync_api import expect

TOP = "(node) => node.getBoundingClientRect().top"


@pytest.fixture
def gm(arrive, served):
    served.terminal(
        "new Ossus rules=force",
        "add Kira str=3 attack=str defense=str",
        "add Vorn str=3 attack=str defense=str",
    )
    guest = served.guest("Gil role=gm")
    person = arrive(f"{served.url}/join/{guest.token}")
    person.visit = lambda path: person.page.goto(served.url + guest.table + path)
    return person


@pytest.fixture
def ask(served, gm):
    """Makes a request for approval, about another character each time."""
    names = ["Tam", "Oda", "Pim"]
    served.terminal(*(f"add {name} str=1" for name in names), "table approval=yes")
    ana = served.guest("Ana role=player plays=Tam,Oda,Pim")
    return lambda: ana.api(f"set {names.pop()} str=2")


def button(person, name):
    return person.page.get_by_role("button", name=name).first


def test_a_second_tap_does_not_land_on_the_next_page(gm, ask):
    ask()
    ask()
    gm.visit("/requests")
    session = gm.context.new_cdp_session(gm.page)
    began = time.time()

    def tap(at):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": at, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", event | place)

    box = button(gm, "Approve").bounding_box()
    place = {"x": box["x"] + 20, "y": box["y"] + 10}
    with gm.page.expect_navigation():
        tap(began)
    cover = """(node) => {
      node.style.cssText = "position: fixed; inset: 0; z-index: 99";
      node.onclick = () => (window.wasPressed = true);
    }"""
    gm.page.get_by_role("link", name="The next request").evaluate(cover)
    tap(began + 0.3)
    assert gm.page.evaluate("window.wasPressed") is None
    tap(began + 0.7)
    expect(gm.page.locator(".request")).to_have_count(1)


def test_a_form_that_is_on_its_way_is_not_sent_again(gm):
    gm.visit("/do/invite")
    gm.fill(Their_name="Ben")
    send_twice = """() => {
      const stopped = [];
      addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
      document.querySelector("main form").requestSubmit();
      document.querySelector("main form").requestSubmit();
      return stopped;
    }"""
    assert gm.page.evaluate(send_twice) == [False, True]
    gm.sees("Copy the link")


def test_enter_goes_through_a_rounds_dice_and_an_old_round_fills_in_nothing(served, gm):
    served.terminal("fight Kira vs Vorn")
    gm.visit("/s/1")
    gm.follow("Enter the whole round")
    boxes = gm.page.locator("input[name*='.dice']:visible")
    boxes.first.fill("11,12")
    boxes.first.press("Enter")
    expect(boxes.last).to_be_focused()
    boxes.last.press("Enter")
    expect(button(gm, "Play the round")).to_be_focused()

    served.terminal("declare Kira", "declare Vorn")
    gm.press("Play the round")
    gm.sees("That round has been played.")
    expect(boxes.first).to_have_value("")


def test_a_reason_stays_with_its_request_as_others_come_and_go(served, gm, ask):
    ask()
    ask()
    gm.visit("/requests")
    first = gm.page.locator(".request").first.get_attribute("id").removeprefix("request-")
    reason = gm.page.locator(".request", has_text="Oda").get_by_label("Why not")
    reason.fill("Too soon")
    reason.evaluate("(box) => box.setSelectionRange(4, 8)")
    top = reason.evaluate(TOP)

    ask()
    expect(gm.page.locator(".request")).to_have_count(3)
    served.terminal(f"approve {first}")
    expect(gm.page.locator(".request")).to_have_count(2)
    assert reason.evaluate(TOP) == pytest.approx(top, abs=1)
    gm.page.keyboard.type("much")
    expect(reason).to_have_value("Too much")


def test_rows_without_ids_keep_what_was_typed_and_opened(served, gm):
    served.terminal("supply Kira Bacta 3", "supply Kira Rations 5", "note Kira Home Ossus")
    gm.visit("/sheet?name=Kira")
    gm.unfold("Edit Home")
    gm.page.get_by_label("How many Rations").fill("4")
    served.terminal("supply Kira Bacta none", "supply Kira Rations 17", "supply Kira Rope 2")
    gm.sees("Rope")
    gm.sees("17")
    expect(gm.page.get_by_label("How many Rations")).to_have_value("4")
    expect(gm.page.get_by_label("How many Rope")).to_have_value("1")
    expect(button(gm, "Save Home")).to_be_visible()


def test_a_moves_buttons_stay_put_as_a_post_and_an_outlook_arrive(served, gm):
    served.terminal("fight Kira vs Vorn")
    ben = served.guest("Ben role=player plays=Vorn")
    held = []
    gm.page.route("**/outlook?*", lambda route: held.append(route))
    gm.visit("/s/1")
    attack = button(gm, "Attack Vorn")
    attack.evaluate("(node) => node.scrollIntoView({ block: 'end' })")
    top = attack.evaluate(TOP)
    ben.write("An arrival.\n\nA long one.")
    gm.sees("A long one.")
    assert attack.evaluate(TOP) == pytest.approx(top, abs=1)
    held[0].fulfill(body="<p>Even</p>" * 5)
    gm.sees("Even")
    assert attack.evaluate(TOP) == pytest.approx(top, abs=1)


def test_an_outlook_that_fails_says_so_and_then_comes(served, gm):
    served.terminal("fight Kira vs Vorn")
    gm.page.route("**/outlook?*", lambda route: route.abort())
    gm.visit("/s/1")
    gm.sees("No answer came.", "#boards")
    gm.page.unroute("**/outlook?*")
    expect(gm.page.locator("#boards .advice")).to_be_visible(timeout=30_000)


def test_the_writing_box_grows_with_its_text_and_shrinks_once_posted(gm):
    gm.visit("/s/1")
    box = gm.page.get_by_label("Your post")
    empty = box.bounding_box()["height"]
    box.fill("A line.\n" * 20)
    assert box.evaluate("(box) => box.scrollHeight - box.clientHeight") == 0
    gm.press("Post")
    expect(box).to_have_value("")
    assert box.bounding_box()["height"] == pytest.approx(empty, abs=1)


def test_the_composer_goes_and_comes_as_its_scene_is_closed_and_opened(served, gm):
    gm.visit("/s/1")
    served.terminal('scene "Opening scene" closed=yes')
    expect(gm.page.locator("#compose")).to_have_count(0)
    served.terminal('scene "Opening scene" closed=no')
    expect(gm.page.locator("#compose")).to_have_count(1)


def test_a_moves_buttons_are_away_while_its_answer_is_open(served, gm):
    served.terminal("fight Kira vs Vorn")
    gm.visit("/s/1")
    gm.unfold("Move them one by one")
    gm.press("Change tactics…")
    answers = gm.page.locator("#moves .answers")
    expect(answers).to_have_count(1)
    served.guest("Ben role=player").write("An arrival.")
    gm.sees("An arrival.")
    expect(answers).to_have_count(1)
    gm.press("Cancel")
    expect(answers).to_have_count(2)


def test_enter_in_any_box_puts_a_corrected_row_in_the_list(served, gm):
    served.terminal("table forum-dice=yes", "invite Ana role=player plays=Kira link=no")
    gm.visit("/s/1")
    gm.page.get_by_label("Paste a page").fill("Kira: check Strength vs 10")
    gm.press("Read the page")
    gm.page.get_by_role("button", name="Enter the faces: Kira").click()
    faces = gm.page.locator("[name='dice.typed']")
    faces.fill("12")
    faces.press("Enter")
    gm.sees("ready, corrected")
