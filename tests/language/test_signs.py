"""A sign is never ignored or misread. It is refused, with lines that work."""

import html

import pytest
from msgspec.structs import replace

from rollbook import Refusal
from rollbook.features.upkeep.verbs import SetCondition, Spend
from rollbook.language.parser import assemble
from rollbook.referee.corrections import command_of
from tests.support.helpers import Game

SET_UP = {
    "force": (
        "add Oda str=2 attunement=9 attack=str defense=str",
        "add Tam str=1 attack=str defense=str",
        "supply Oda Credits 300",
        "supply Oda Shots 5 max=6",
        "task Vault using=str dc=15",
    ),
    "crusade": ("add Oda dex=2", "task Vault using=dex needs=5"),
}
FORCE = [
    ("supply Oda Credits +50", ["gain Oda Credits 50", "supply Oda Credits 50"]),
    ("supply Oda cred − 50", ["spend Oda Credits 50", "supply Oda Credits 50"]),
    ("supply Oda Credits -500", ["supply Oda Credits 500"]),
    ("supply Oda Rope +3", ["supply Oda Rope 3"]),
    ("supply Oda Shots +9", ["gain Oda Shots 9", "supply Oda Shots 9 max=9"]),
    ("supply Oda Shots 1 max=+2", ["supply Oda Shots 1 max=8", "supply Oda Shots 1 max=2"]),
    ("supply Oda Shots 1 max=-1", ["supply Oda Shots 1 max=5", "supply Oda Shots 1 max=1"]),
    ("spend Oda Credits +5", ["gain Oda Credits 5", "spend Oda Credits 5"]),
    ("gain Oda Credits -5", ["spend Oda Credits 5", "gain Oda Credits 5"]),
    ("condition Oda Drained 2", ["condition Oda Drained -2", "condition Oda Drained +2"]),
    (
        "adjust Oda,Tam health=2 str=1",
        ["adjust Oda,Tam health=-2 str=-1", "adjust Oda,Tam health=+2 str=+1"],
    ),
    ("power Oda Leap cost=-2", ["power Oda Leap cost=2"]),
    ("set Oda training=+1.5", ["set Oda training=1.5"]),
    ("task Vault dc=+2", ["task Vault dc=2"]),
    ("rule dire-stamina=+1", ["rule dire-stamina=1"]),
    ("set Oda attack=+2", ['set Oda attack="Strength + 2"', "set Oda attack=2"]),
    ("task Vault using=-2", ['task Vault using="str - 2"', "task Vault using=0-2"]),
    ("check Oda +2 task=Vault", ['check Oda "str + 2" task=Vault', "check Oda 2 task=Vault"]),
    (
        "fight Oda vs Tam; declare Oda defense=+2",
        ['declare Oda defense="Strength + 2"', "declare Oda defense=2"],
    ),
    ("check Oda str dc=9; amend using=+2", ['amend using="str + 2"', "amend using=2"]),
    ("condition Oda Dazed -1; amend modifier=2", ["amend modifier=-2", "amend modifier=+2"]),
    ("spend Oda Credits 1; amend amount=+5", ["amend amount=5"]),
    ("roll +d20+5 dice=5", ["roll 2d20kh1+5", "roll d20+5 dice=5"]),
    ("roll -d20 secret=yes", ["roll 2d20kl1 secret=yes", "roll 0-d20 secret=yes"]),
    ("roll 2x (+d6)*2", ['roll "2x (2d6kh1)*2"', 'roll "2x (d6)*2"']),
    ("roll +d20 adv", ['roll "d20 adv"']),
    ("roll +d%", ["roll ((2d10kl1-1)*10+d10)", "roll d%"]),
    ("odds roll +d20", ["odds roll 2d20kh1", "odds roll d20"]),
    ("odds check Oda str dc=+9", ["odds check Oda str dc=9"]),
    ("undo +1", []),
]
CRUSADE = [
    ("adjust Oda dex=1", ["adjust Oda dex=-1", "adjust Oda dex=+1"]),
    ("task Vault vp=+2", ["task Vault vp=2"]),
    ("check Oda dex plus=-2,-Rain,Dark", ["check Oda dex-2 plus=Dark minus=Rain"]),
    ("check Oda -1 task=Vault", ['check Oda "dex - 1" task=Vault', "check Oda 0-1 task=Vault"]),
]


@pytest.mark.parametrize(
    ("book", "lines", "meant"),
    [*(("force", *row) for row in FORCE), *(("crusade", *row) for row in CRUSADE)],
)
def test_a_doubtful_sign_is_refused_with_lines_that_are_accepted(book, lines, meant):
    *before, line = lines.split("; ")
    with Game(book) as game:
        game.run(*SET_UP[book], *before)
        assert [hint.line for hint in game.refusal(line).hints] == meant
        for hint in meant:
            if game.play(hint).entry:
                game.run("undo")


def test_a_sign_that_can_mean_only_one_thing_is_taken(force):
    force.run("add Oda str=+2 attack=+5 defense=-1", "set Oda attack=+6", "condition Oda Marked 0")
    assert force.run("check Oda +2 dc=-1 dice=10")["total"] == 12
    assert force.run("roll 10-d4+d6 dice=3,1")["total"] == 8
    assert force.run("roll -2d4 dice=3,1")["total"] == -4


def test_an_imported_sum_is_the_whole_of_it(force, tmp_path):
    (tmp_path / "oda.txt").write_text("Name: Oda\nAttack: +5\n")
    force.run("add Oda str=2 attack=str", "import oda.txt take=all")
    assert force.sheet("Oda")["tactics"]["attack"] == "5"


def test_fields_from_a_chat_are_asked_about_their_signs():
    fields = {"name": "Oda", "label": "Shots"}
    with pytest.raises(Refusal, match="condition Oda Shots -2"):
        assemble(SetCondition, fields | {"modifier": "2"})
    with pytest.raises(Refusal, match="spend Oda Shots 2"):
        assemble(Spend, fields | {"amount": "+2"})


def test_an_unsigned_line_from_format_1_is_still_read(force):
    force.run("add Oda", "adjust Oda light=+5")
    old = replace(force.log.entry(2), command=None, line="adjust Oda light=5 also=1")
    command = command_of(force.session().context(), old)
    assert (command.light, command.traits) == (5, (("also", 1),))


def test_forms_and_drafts_refuse_a_doubtful_sign(served):
    served.terminal("new A rules=force", *SET_UP["force"])
    gm = served.guest("Gil role=gm")
    before = served.terminal("sheet Oda")

    def press(verb, **fields):
        typed = {f"{key}.typed": text for key, text in fields.items()}
        page = gm.load(f"/do/{verb}?who=Oda")
        return html.unescape(gm.post(f"/do/{verb}?who=Oda", page, **typed).text)

    assert "v.amount=50" in press("supply", label="Credits", amount="+50")
    assert "with no sign" in press("spend", label="Credits", amount="+5")
    refused = press("condition", label="Drained", modifier="2")
    assert "v.modifier=-2" in refused
    assert "To take away" in refused
    page = gm.load("/do/set?who=Oda")
    unchanged = {key: "" if key.endswith(".was") else text for key, text in page.items()}
    row = {"trait.name": "Strength", "trait.value": "+1", "trait.was": "2", "trait.named": "yes"}
    assert "could be a change" in gm.post("/do/set?who=Oda", unchanged, **row).text
    assert "with no sign" in gm.write(lines="supply Oda Credits +50", press="run").text
    assert "could be a change" in gm.write(lines="set Oda str=+1", press="run").text
    assert served.terminal("sheet Oda") == before
    assert 'value="+2"' in gm.get("/do/condition?who=Oda&v.modifier=%2B2").text
