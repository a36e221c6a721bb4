"""A form plays what it shows, sends what was changed, and offers nothing that will be refused."""

import pytest
from bs4 import BeautifulSoup

KIRA = "add Kira str=3 will=4 Push=2 attunement=9 attack=will+push arms=force cost=3 defense=str"
VORN = "add Vorn str=1 attack=str defense=str"


class Shown:
    """A page's form, which is sent as a browser would send it."""

    def __init__(self, guest, path, reply=None):
        self.guest = guest
        self.path = path
        self.page = BeautifulSoup((reply or guest.get(path)).text, "html.parser")
        self.form = self.page.select_one(".fields").find_parent("form")

    def ticked(self, key):
        return [each["value"] for each in self.form.select(f'[name="{key}.picked"][checked]')]

    def offered(self, key):
        return [each["value"] for each in self.form.select(f'[name="{key}.picked"]')]

    def send(self, changes):
        values = {}
        for each in self.form.select("input[name]"):
            if each.get("type") not in ("checkbox", "radio") or each.has_attr("checked"):
                values.setdefault(each["name"], []).append(each.get("value", ""))
        return self.guest.post(self.path, values | changes)


def table(served, book, *lines):
    served.terminal(f"new Test rules={book}", *lines)
    return served.guest("Cy role=gm")


def test_a_sheets_attack_is_shown_and_opened_with_its_arms_and_cost(served):
    gm = table(served, "force", KIRA)
    fold = Shown(gm, "/do/set?who=Kira").form.select_one(".fold")
    assert fold.summary.text == "Attack: Willpower + Push · Arms: force · Cost: 3"
    assert [each["data-field"] for each in fold.select("[data-field]")] == [
        "attack",
        "arms",
        "cost",
    ]


def test_an_emptied_attack_does_not_play_the_stored_one(served):
    gm = table(served, "force", KIRA, VORN, "fight Kira vs Vorn")
    before = served.terminal("verify")["entries"]
    reply = Shown(gm, "/s/1?do=declare&who=Kira").send({"attack.picked": [], "press": "alone"})
    assert "Fill in “Attack”" in reply.text
    assert served.terminal("verify")["entries"] == before


def test_changing_a_task_keeps_what_happened_meanwhile(served):
    gm = table(served, "crusade", "add Mo wits=9", "task Lore using=wits needs=30 hidden=yes")
    form = Shown(gm, "/s/1?do=task&v.title=Lore")
    served.terminal("call Mo task=Lore")
    rolled = served.terminal("check Mo task=Lore dice=19")["task"]["vp"]
    form.send({"needs.typed": "40", "press": "alone"}).raise_for_status()
    task = served.terminal("task Lore state=open")
    assert rolled > 0
    assert (task["needs"], task["vp"], task["hidden"]) == (40, rolled, False)


def test_what_a_link_fills_in_is_sent_as_a_change(served):
    gm = table(served, "force", KIRA)
    Shown(gm, "/do/set?who=Kira&v.dark=7").send({}).raise_for_status()
    assert served.terminal("sheet Kira")["dark"] == 7


def test_a_seats_change_can_be_taken_back_on_the_same_page(served):
    gm = table(served, "force", KIRA, "invite Ana role=player plays=Kira")
    path = "/do/seat?who=Ana"
    answered = Shown(gm, path, Shown(gm, path).send({"role.picked": "gm"}))
    answered.send({"role.picked": "player"}).raise_for_status()
    assert served.terminal("seats")["seats"][0]["role"] == "player"


def test_the_next_invitation_starts_blank(served):
    gm = table(served, "force", KIRA)
    reply = Shown(gm, "/do/invite").send({"person.typed": "Ana", "plays.picked": "Kira"})
    assert "/join/" in reply.text
    assert Shown(gm, "/do/invite", reply).ticked("plays") == []


@pytest.mark.parametrize(
    ("book", "lines", "verb", "is_offered"),
    [
        ("force", [], "check", True),
        ("force", ["fight Kira vs Vorn"], "declare", False),
        ("force", ["fight Kira vs Vorn"], "check", False),
        ("crusade", [], "check", True),
        ("crusade", [], "contest", False),
    ],
)
def test_a_player_is_offered_secrecy_only_for_an_unopposed_roll(
    served, book, lines, verb, is_offered
):
    table(served, book, "add Kira", "add Vorn", *lines)
    ana = served.guest("Ana role=player plays=Kira")
    assert bool(Shown(ana, f"/s/1?do={verb}").offered("secret")) == is_offered


def test_recovery_is_not_offered_to_someone_who_is_not_hampered(served):
    table(served, "crusade", "add Kira")
    ana = served.guest("Ana role=player plays=Kira")
    form = Shown(ana, "/s/1?do=check")
    assert form.offered("secret")
    assert not form.offered("recover")


def test_a_player_is_offered_only_those_whom_they_may_carry(served):
    table(served, "force", KIRA, VORN, "add Tam", "adjust Tam stamina=-50")
    ana = served.guest("Ana role=player plays=Kira")
    assert Shown(ana, "/s/1?do=check").offered("carrying") == ["", "Tam"]


def test_freeing_someone_leaves_out_a_dc_that_was_chosen_first(served):
    gm = table(served, "force", KIRA, VORN, "peril Vorn pinned dc=12")
    choices = {"using.picked": "Strength", "dc.picked": "5", "frees.picked": "Vorn"}
    reply = Shown(gm, "/s/1?do=check&who=Kira").send(choices | {"press": "alone"})
    assert reply.status_code == 200
    assert "to free Vorn" in reply.text


def test_a_fields_key_is_not_taken_for_the_pages(served):
    gm = table(served, "crusade", "add Mo wits=1", "add Guard", "check Mo wits")
    choices = {"consequence.picked": "bonus", "to.picked": "Guard", "press": "alone"}
    form = Shown(gm, "/s/1?do=mishap&who=Mo")
    assert all("." in each["name"] for each in form.form.select(".fields [name]"))
    assert "Mo has no Mishap to settle" in form.send(choices).text


@pytest.mark.parametrize(
    ("key", "text"), [("light", "much"), ("cost", "-1"), ("attack", "Juggling"), ("health", "-2")]
)
def test_a_refusal_stands_beside_its_field(served, key, text):
    gm = table(served, "force", KIRA)
    path = "/do/set?who=Kira"
    refused = Shown(gm, path, Shown(gm, path).send({f"{key}.typed": text}))
    (alert,) = refused.page.select("main [role=alert]")
    field = alert.find_parent(attrs={"data-field": key})
    assert refused.page.select_one("[data-reveal]") is field.select_one("[aria-describedby]")
    assert all(each.has_attr("open") for each in alert.find_parents("details"))


def test_a_refused_form_shows_what_changed_meanwhile(served):
    gm = table(served, "force", KIRA)
    form = Shown(gm, "/do/set?who=Kira")
    served.terminal("set Kira arms=lethal str=5")
    refused = Shown(gm, form.path, form.send({"light.typed": "much"}))
    assert refused.ticked("arms") == ["lethal"]
    assert refused.form.select_one('[aria-label="Strength"]')["value"] == "5"


@pytest.mark.parametrize(
    ("back", "path"),
    [("/cast", "/cast"), ("/", ""), ("//cast", "/s/1"), ("/../..", "/s/1"), ("cast", "/s/1")],
)
def test_a_form_goes_back_only_within_the_table(served, back, path):
    gm = table(served, "force")
    reply = Shown(gm, f"/do/add?back={back}").send({"name.typed": "Mo"})
    assert reply.url.path == gm.table + path


def test_one_overlong_field_loses_none_of_the_others(served):
    gm = table(served, "force", KIRA)
    form = Shown(gm, "/do/note?who=Kira")
    refused = Shown(gm, form.path, form.send({"label.typed": "x" * 5000, "text.typed": "Zed"}))
    assert refused.form.select_one('[name="text.typed"]')["value"] == "Zed"
    assert "at most" in refused.form.select_one("#fault").text
