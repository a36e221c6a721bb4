"""The one page of settings, as a GM and a player find it."""

import html
import re

import pytest

TABLE = "/settings?section=table&back=/settings%3Fsection=table"
RULES = "/settings?section=rule"


@pytest.fixture
def gm(served):
    served.terminal("new Ossus rules=force", "add Kira")
    return served.guest("Cy role=gm")


def save(gm, path, page=None, **fields):
    return gm.post(path, page or gm.load("/settings"), **fields)


def test_saving_stays_on_the_page_and_says_what_was_saved(gm):
    reply = save(gm, TABLE, **{"deadline.typed": "2d"})
    assert reply.url.path.endswith("/settings")
    assert "Saved.<p>Deadline: 2d</p></div>" in reply.text
    reply = save(gm, "/campaign", name="Yavin")
    assert reply.url.path.endswith("/settings")
    assert "Saved. The campaign is called Yavin." in reply.text


def test_a_refusal_stands_in_its_own_form_with_what_was_typed(gm):
    reply = save(gm, TABLE, **{"deadline.typed": "soon"})
    table, _, rest = reply.text.partition('<h2 id="rule">')
    assert reply.status_code == 400
    assert 'role="alert"' in table
    assert 'value="soon"' in table
    assert 'role="alert"' not in rest


def test_a_page_that_was_left_open_takes_back_no_other_change(served, gm):
    page = gm.load("/settings")
    served.terminal("table approval=yes")
    save(gm, "/campaign", name="Yavin")
    untouched = save(gm, "/campaign", page, name="Ossus").text
    assert "Nothing was changed" in untouched
    assert 'name="name" value="Yavin"' in untouched
    reply = save(gm, TABLE, page, **{"deadline.typed": "2d"})
    assert "Deadline: 2d" in reply.text
    assert "edits and gains wait as" in reply.text
    assert "Settings · Yavin" in reply.text


def test_a_player_reads_the_rules_and_changes_nothing(served, gm):
    served.terminal("table deadline=2d")
    ana = served.guest("Ana role=player plays=Kira")
    text = ana.get("/settings").text
    assert "The deadline is 2 days" in text
    assert "Hits by more than 25" in text
    assert "<button" not in text
    assert "/export" not in text
    for path in (TABLE, RULES, "/campaign"):
        assert ana.post(path, name="Mine").status_code == 403


@pytest.mark.parametrize("path", ["/campaign", "/do/rule", "/do/table"])
def test_other_addresses_for_the_settings_lead_to_them(gm, path):
    assert gm.get(path).raise_for_status().url.path.endswith("/settings")


def test_adding_a_character_from_the_cast_comes_back_to_it(served):
    served.terminal("new Marsh rules=crusade")
    gm = served.guest("Cy role=gm")
    link = re.search(r'(/do/add[^"]*)">Add a character', gm.get("/cast").text)[1]
    form = html.unescape(link)
    reply = gm.post(form, gm.load(form), **{"name.typed": "Vorn"})
    assert reply.url.path.endswith("/cast")
    assert "Vorn joins the campaign" in reply.text
