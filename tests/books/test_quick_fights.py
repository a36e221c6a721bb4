"""Standing orders, short reports, and the GM's ways to move many fighters at once."""

import html
import re

import pytest
from bs4 import BeautifulSoup

from tests.support.helpers import Game, seeded
from tests.support.seating import send, table_of

HEROES, TROOPERS = ["Kira", "Tam", "Obi"], [f"T{number}" for number in range(1, 7)]
SKIRMISH = [
    *(f"add {name} str=6 attunement=4 attack=str defense=str" for name in HEROES),
    *(f"add {name} dex=1 attack=dex defense=dex" for name in TROOPERS),
    f"fight {','.join(HEROES)} vs {','.join(TROOPERS)}",
]


def faces(game, *rolled):
    """The referee rolls these, and then tens."""
    rest = iter(rolled)
    game.runtime.dice = lambda sides: next(rest, 10)


@pytest.mark.parametrize("seed", range(6))
def test_a_round_of_three_against_six_is_at_most_fifteen_lines_in_brief(seed):
    with Game("force", dice=seeded(seed)) as game:
        game.run(*SKIRMISH)
        while game.run("status")["under_way"]:
            strikes = game.run("advance " + game.run("status")["waiting_on"][0])["strikes"]
            lines = game.text("show brief=yes").split("\n")
            assert len(lines) <= min(15, len(strikes) + 4)
            for line, (name, strike) in zip(lines[1:], strikes.items(), strict=False):
                assert line.startswith(name)
                assert f"{strike['target']}, {strike['attack']} to {strike['defense']}" in line
        assert any(line.startswith("The fight is over") for line in lines)


def test_a_round_leaves_out_what_carries_nothing(force):
    force.run(*SKIRMISH)
    faces(force, 20)
    text = force.text("advance Kira")
    assert "T1  stamina -3" in text
    assert not any(dull in text for dull in ("unhurt", "T4 defends"))
    assert len(force.log.entry(11).dice) == 18


def test_bloodless_rounds_are_a_line_each_and_keep_their_dice_when_amended(duel):
    duel.run("declare Kira until=hit")
    faces(duel, 1, 2, 3, 4, 5, 6, 7, 8, 20, 10, 10, 1)
    lines = duel.text("declare Vorn until=hit").split("\n")
    assert lines[:4] == [
        "#5 Rounds 1 to 3: Kira vs Vorn",
        "Round 1: Kira does not hit Vorn, 9 to 4 (dice 1 and 4); "
        "Vorn does not hit Kira, 3 to 5 (dice 3 and 2).",
        "Round 2: Kira does not hit Vorn, 13 to 8 (dice 5 and 8); "
        "Vorn does not hit Kira, 7 to 9 (dice 7 and 6).",
        "Round 3:",
    ]
    # With the hit gone, the order stands for more rounds than were rolled.
    faces(duel, 20, 10, 10, 1, 20, 10, 10, 1)
    assert duel.run("amend who=Kira attack=0 arms=unarmed cost=0", "amend who=Vorn defense=9")
    first, last = (duel.log.entry(number).dice for number in (5, 7))
    assert [die.face for die in last[:12]] == [die.face for die in first]
    assert len(last) > len(first) == 12


def test_the_short_forms_tell_only_a_hidden_fighters_totals():
    with table_of("force", "set Vorn hidden=yes attack=7", "fight Kira vs Vorn") as game:
        game.run("declare Vorn until=hit")
        faces(game, 3, 4, 5, 6, 20, 10, 10, 1)
        played = send(game, "own", "declare Kira deal=stamina until=hit").report
        for report in (played, send(game, "spectator", "show brief=yes").report):
            lines = [getattr(block, "text", "") for block in report.blocks]
            assert (
                lines[0]
                == "Round 1: Kira does not hit Vorn, 4 to 7; Vorn does not hit Kira, 12 to 5."
            )
            assert not any("to rolls" in line for line in lines)
        assert "Vorn: unconscious, stamina -5" in game.text("show brief=yes")


def buttons(page):
    found = re.findall(r'name="move" value="([^"]*)">\s*<button[^>]*>([^<]*)', page.text)
    return {label: html.unescape(line) for line, label in found}


def test_one_button_moves_the_gms_squad_and_one_gives_a_standing_order(served):
    served.terminal("new Test rules=force", *SKIRMISH)
    gm, ana = served.guest("Gil role=gm"), served.guest("Ana role=player plays=Kira,Tam,Obi")
    own = buttons(ana.get("/s/1"))
    assert "All attack" not in own
    ana.post("/s/1", move=own["Attack T1 until a hit"])
    gm.post("/s/1", move=buttons(gm.get("/s/1"))["All attack until a hit"])
    assert served.terminal("status")["waiting_on"] == ["Kira", "Tam"]
    served.faces.extend([10] * 18)
    played = gm.api("declare Kira,Tam target=T2").json()["result"]
    assert [played["strikes"][name]["target"] for name in TROOPERS] == HEROES * 2
    assert played["waiting_on"] == ["Kira", "Tam"]


def test_a_whole_round_is_entered_on_one_form(served):
    served.terminal(
        "new Test rules=force",
        *(f"add {name} attack=1 defense=1" for name in "AB"),
        *(f"add {name} attack=1 defense=1 auto=yes" for name in "XY"),
        "fight A,B vs X,Y",
        "declare A attack=5 target=Y",
    )
    gm, ana = served.guest("Gil role=gm"), served.guest("Ana role=player plays=A")
    path = "/s/1/whole?began=5"
    assert path in gm.get("/s/1").text
    assert path not in ana.get("/s/1").text
    assert ana.get(path).status_code == 403

    typed = re.findall(r'name="([^"]+\.typed)" value="([^"]*)"', page := gm.get(path).text)
    ticked = re.findall(r'name="([^"]+)" value="([^"]*)" checked', page)
    form = gm.load(path) | dict(typed + ticked)
    a, b, x, y = (name.encode().hex() for name in "ABXY")
    form |= {
        f"{a}.declare.dice.typed": "11,12",
        b: "meditate",
        f"{b}.meditate.dice.typed": "13",
        f"{x}.declare.target.picked": "B",
        f"{x}.declare.give-up.picked": "defense",
        f"{x}.declare.dice.typed": "4,5",
        f"{y}.declare.dice.typed": "6,7",
    }
    alert = BeautifulSoup(gm.post(path, form).text, "html.parser").select_one("[role=alert]")
    assert "Too many dice" in alert.text
    assert alert.find_parent(class_="share").legend.text == "X"
    assert served.terminal("verify")["entries"] == 6
    form[f"{x}.declare.dice.typed"] = "4"
    gm.post(path, form)
    assert "That round has been played" in gm.post(path, form).text

    played = served.terminal("show")
    assert (played["entry"], played["meditations"]["B"]["total"]) == (7, 13)
    assert {n: (s["target"], s["attack"], s["defense"]) for n, s in played["strikes"].items()} == {
        "A": ("Y", 16, 8),
        "B": ("X", 0, 1),
        "X": ("B", 5, 0),
        "Y": ("A", 7, 13),
    }
    assert served.terminal("amend who=Y attack=3")["strikes"]["Y"]["attack"] == 9
    assert served.terminal("undo", "undo 7")["waiting_on"] == ["B"]
