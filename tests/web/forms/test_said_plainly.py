"""A fight's pages say each thing once, and in its place."""

from tests.web.forms.test_forms import KIRA, VORN, Shown, table
from tests.web.forms.test_refusals_in_place import parsed

TAM = "add Tam str=1 attack=str defense=str"


def after_a_round(served):
    """The GM, and the address of the form that amends Kira's side of a round with no hit."""
    gm = table(served, "force", KIRA, VORN, TAM, "fight Kira,Tam vs Vorn")
    served.terminal(
        "declare Kira dice=1,20", "declare Tam dice=1,20", "declare Vorn target=Tam dice=1,20"
    )
    number = max(each["entry"] for each in served.terminal("log")["entries"])
    return gm, f"/do/amend?entry={number}&who=Kira"


def test_an_amendment_says_that_it_changes_one_side(served):
    gm, address = after_a_round(served)
    page = parsed(gm.get(address))
    assert "changes only Kira" in page.select_one("#one-side").text
    links = page.select("[aria-label='Side to amend'] a")
    assert [link["data-discards"] for link in links] == ["Kira's side"] * 3


def test_a_wrong_target_is_refused_under_target(served):
    gm, address = after_a_round(served)
    page = parsed(Shown(gm, address).send({"target.picked": "Tam", "attack.typed": "-4"}))
    assert "not Tam" in page.select_one("[data-field=target] [role=alert]").text


def test_the_present_targets_buttons_come_first(served):
    gm, _ = after_a_round(served)
    moves = [each["value"] for each in parsed(gm.get("/s/1")).select("input[name=move]")]
    assert [move for move in moves if move.startswith("declare Vorn target")] == [
        "declare Vorn target=Tam",
        "declare Vorn target=Tam until=hit",
        "declare Vorn target=Tam until=hurt",
        "declare Vorn target=Kira",
    ]


def test_a_folded_line_tells_of_a_death_once(served):
    gm = table(served, "force", KIRA, VORN, "adjust Vorn health=-4", "fight Kira vs Vorn")
    served.terminal("declare Kira dice=20,20", "declare Vorn dice=1,1", "deal Kira health")
    line = parsed(gm.get("/s/1")).select(".gist")[-1].text
    assert "Vorn is dead" in line
    assert line.count("dead") == 1


def test_a_result_that_opens_gives_its_title_once(served):
    gm, _ = after_a_round(served)
    outcome = parsed(gm.get("/s/1")).select(".outcome")[-1]
    title = outcome.select_one(".gist b").text
    assert outcome.text.count(title) == 1
    assert "Entry #" in outcome.select_one(".result").text
