"""Forms and results stay true when the table changes under them."""

import re

from bs4 import BeautifulSoup

from tests.web.forms.test_forms import KIRA, VORN, Shown, table

PART = f"{b'Kira'.hex()}.declare"
SHADE = "add Shade str=1 attack=str defense=str"


def parsed(reply):
    return BeautifulSoup(reply.text, "html.parser")


def second_round(served):
    """Kira last attacked Vorn, and nobody was hit."""
    gm = table(served, "force", KIRA, VORN, SHADE, "fight Kira vs Vorn,Shade")
    gm.api("declare Kira target=Vorn dice=10,10")
    gm.api("declare Vorn dice=10,10")
    gm.api("declare Shade dice=10,10")
    link = parsed(gm.get("/s/1")).select_one("a[href*='/whole']")["href"]
    return gm, link[link.index("/s/1") :]


def declare_against_shade(served):
    served.guest("Ann role=player plays=Kira").api("declare Kira target=Shade")


def targets(page):
    return [each["value"] for each in page.select(f"[name='{PART}.target.picked'][checked]")]


def kiras_target(gm):
    _, found, text = parsed(gm.get("/s/1")).get_text().rpartition("Round 2: Kira vs")
    assert found
    return re.search(r"Kira attacks.*?(Vorn|Shade) defends", " ".join(text.split()))[1]


def test_a_declaration_made_meanwhile_clears_that_part_but_for_its_faces(served):
    gm, address = second_round(served)
    assert targets(parsed(gm.get(address))) == ["Vorn"]
    form = Shown(gm, address)
    declare_against_shade(served)
    page = parsed(form.send({f"{PART}.dice.typed": "9, 9"}))
    assert "Kira has declared since" in page.select_one("[role=alert]").text
    assert targets(page) == []
    assert page.find("input", {"name": f"{PART}.dice.typed"})["value"] == "9, 9"


def test_faces_alone_play_a_declaration_that_the_form_does_not_show(served):
    gm, address = second_round(served)
    declare_against_shade(served)
    assert targets(parsed(gm.get(address))) == []
    Shown(gm, address).send({f"{PART}.dice.typed": "9, 9"})
    assert kiras_target(gm) == "Shade"


def test_a_target_chosen_for_one_who_has_declared_is_played(served):
    gm, address = second_round(served)
    declare_against_shade(served)
    Shown(gm, address).send({f"{PART}.target.picked": "Vorn"})
    assert kiras_target(gm) == "Vorn"


def test_an_open_roll_at_a_task_follows_its_terms(served):
    gm = table(served, "force", KIRA, "task Vault using=str dc=20")
    address = "/s/1?as=Kira&do=check&v.task=Vault"
    assert "20" in parsed(gm.get(address)).select_one("#task-terms[data-live]").text
    gm.api("task Vault dc=10")
    assert "10" in parsed(gm.get(address)).select_one("#task-terms[data-live]").text


def test_a_folded_round_says_that_an_attack_was_not_delivered(served):
    wall = "add Tam str=1 Soresu=1 attack=str defense=str+Soresu"
    gm = table(served, "force", wall, SHADE, "fight Tam vs Shade")
    gm.api("declare Tam dice=20,10")
    gm.api("declare Shade dice=10,5")
    text = parsed(gm.get("/s/1")).get_text()
    assert "Tam delivers no attack on Shade, 21 to 6." in text
    assert "Shade does not hit Tam" in text


def test_the_notice_of_a_restored_form_is_loaded_after_the_script_that_restores_it(served):
    page = parsed(table(served, "force").get("/do/add"))
    scripts = [each["src"].rpartition("/")[2] for each in page.select("script[type=module]")]
    assert scripts.index("page.js") < scripts.index("restored.js")
    assert page.select_one("form.action[data-keep] h1")
