"""A scene apart at the table: which sheet a page shows, and the ticks that close it."""

from tests.support.html_forms import Page


def garden(served):
    served.terminal(
        *("new Test rules=force", "add Kira str=3 attack=str defense=str", "add Tam"),
        *("scene Garden apart=yes", "train Kira Ataru", "adjust Kira stamina=-2 light=+7"),
    )
    return served.guest("Gail role=gm")


def sent(guest, address, **values):
    """Fill in the page's own form, and press its button."""
    form = Page(guest.get(address)).forms[-1]
    named = {
        field.name.split(".")[0]: key for key, field in form.fields.items() if field in form.shown
    }
    changes = {named[name]: value for name, value in values.items()}
    body = {}
    for name, value in form.body(form.buttons[-1], changes):
        body.setdefault(name, []).append(value)
    return guest.client.post(form.address(form.buttons[-1]), data=body)


def test_a_page_says_which_sheet_it_shows_and_edits_that_one(served):
    gm = garden(served)
    assert "/sheet?name=Kira&amp;_scene=2" in gm.get("/s/2").text
    assert "This is the copy in" in gm.get("/sheet?name=Kira&_scene=2").text
    assert "history of the copy" in gm.get("/history?name=Kira&_scene=2").text
    assert gm.api("scene Garden").is_success
    real = gm.get("/sheet?name=Kira").text
    assert "This is the real sheet" in real
    assert "light 7" not in real
    for address, dark in (("/do/set?who=Kira", 4), ("/do/set?who=Kira&_scene=2", 9)):
        assert sent(gm, address, dark=str(dark)).is_success
    assert served.terminal("sheet Kira")["dark"] == 9
    assert served.terminal("scene Hall", "sheet Kira")["dark"] == 4


def test_the_gm_ticks_what_is_carried(served):
    gm = garden(served)
    assert served.guest("Pat role=player plays=Kira").get("/s/2/close").status_code == 403
    page = Page(sent(gm, "/do/scene?who=Garden", closed="yes"))
    boxes = {box.parent.b.text: box for box in page.soup.select("input[name=change]")}
    ticked = {label for label, box in boxes.items() if box.has_attr("checked")}
    assert ticked == {"Practice", "Alignment"}
    chosen = [boxes["Stamina"]["value"], boxes["Practice"]["value"]]

    stale = gm.load("/s/2/close")
    served.terminal("adjust Tam dark=+1")
    assert "have changed since" in gm.post("/s/2/close", stale, change=chosen).text
    served.terminal("undo")
    assert gm.post("/s/2/close", gm.load("/s/2/close"), change=chosen).is_success
    sheet = served.terminal("sheet Kira")
    assert (sheet["stamina"], sheet["light"], sheet["practice"]) == (-2, 0, {"Ataru": 1})


def test_the_queue_and_the_closing_page_tell_of_a_request_for_a_copy(served):
    gm = garden(served)
    served.terminal("table approval=yes")
    pat = served.guest("Pat role=player plays=Tam")
    assert sent(pat, "/do/set?who=Tam&_scene=2", dark="2").is_success
    assert "It changes only the copy in Garden" in gm.get("/requests").text
    assert "cannot close until you approve or decline" in gm.get("/s/2/close").text


def test_a_line_that_no_post_can_carry_names_the_button_that_sends_it(served):
    gm = garden(served)
    typed = {"press": "post", "draft.lines": "scene Crypt", "draft.id": "0"}
    assert "press the Enter button there" in gm.post("/s/2", **typed).text


def crusade_garden(served):
    served.terminal(
        *("new Test rules=crusade", "add Boris wits=5 observe=3", "scene Garden apart=yes"),
        "check Boris wits+observe dice=1",
    )
    return served.guest("Gail role=gm")


def test_a_change_that_no_row_of_the_sheet_shows_can_be_ticked(served):
    gm = crusade_garden(served)
    served.terminal("mishap Boris hamper")
    (box,) = Page(gm.get("/s/2/close")).soup.select("input[name=change]")
    assert box.parent.text.split() == ["Hampered", "yes", "(was", "no)"]
    assert not box.has_attr("checked")
    assert gm.post("/s/2/close", gm.load("/s/2/close"), change=[box["value"]]).is_success
    assert served.terminal("sheet Boris")["hampered"]


def test_closing_names_the_questions_that_lapse(served):
    gm = crusade_garden(served)
    (question,) = Page(gm.get("/s/2/close")).soup.select(".closing li")
    assert "Boris" in question.text
    assert gm.post("/s/2/close", gm.load("/s/2/close")).is_success
    assert f"No longer awaited: {question.text}." in Page(gm.get("/s/2")).soup.text


def test_closing_does_not_tell_players_of_a_hidden_characters_question(served):
    gm = crusade_garden(served)
    served.terminal("add Spy wits=5 observe=3 hidden=yes", "check Spy wits+observe dice=1")
    assert len(Page(gm.get("/s/2/close")).soup.select(".closing li")) == 2
    assert gm.post("/s/2/close", gm.load("/s/2/close")).is_success
    seen = served.guest("Pat role=player plays=Boris").get("/s/2").text
    assert seen.count("No longer awaited") == 1
