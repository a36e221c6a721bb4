"""Exact odds, against every face played through the referee, and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rollbook.core.chances import likelihood, percent
from rollbook.render import FORMATS
from tests.support.helpers import Game

D20 = range(1, 21)


def tried(game, *lines):
    """The result of some lines, which are then taken back."""
    result = game.run(*lines)
    game.run(*["undo"] * len(lines))
    return result


def shares(outcomes, leave_out=None):
    counts = Counter(outcomes)
    return {str(o): str(Fraction(n, counts.total())) for o, n in counts.items() if o != leave_out}


def share(flags):
    return shares(map(bool, flags)).get("True", "0")


GIFTS = ["check Guard 0 dice=1", "mishap Guard bonus to=Sofia"]
DOUBLE = ["check Guard 0 dice=1", "mishap Guard double to=Sofia"]


@pytest.mark.parametrize("setup", [[], GIFTS + DOUBLE, ["rule mishap-fails=yes"]])
@pytest.mark.parametrize("line", ["dex", "dex-30", "dex+9 vs=easy minus=A,B", "dex plus=A,B,C"])
def test_a_crusade_check(crusade, setup, line):
    crusade.run("add Sofia dex=7", "add Guard", *setup)
    odds = crusade.run(f"odds check Sofia {line}")
    rolls = [tried(crusade, f"check Sofia {line} dice={face}") for face in D20]
    assert odds["success"] == share(roll["success"] for roll in rolls)
    assert odds["vp"] == shares(roll["vp"] if roll["success"] else None for roll in rolls)
    assert crusade.run(f"odds contest Sofia {line} against=Guard")["vp"] == odds["vp"]


@pytest.mark.parametrize(
    ("setup", "challenge", "answer"),
    [
        (GIFTS + DOUBLE, "plus=A,B tie=both", "plus=A"),
        (["rule mishap-fails=yes"], "vs=easy tie=active", "vs=easy minus=A"),
        (["rule contest-synergy=difference"], "minus=A tie=defender", ""),
    ],
)
@pytest.mark.sweep
def test_a_contest(crusade, setup, challenge, answer):
    crusade.run("add Sofia", "add Guard", *setup)
    opening, closing = f"contest Sofia 9 against=Guard {challenge}", f"resist Guard 11 {answer}"
    rolls = [tried(crusade, f"{opening} dice={a}", f"{closing} dice={b}") for a in D20 for b in D20]
    odds = crusade.run(f"{opening} dice=20", f"odds {closing}")
    assert odds["wins"] == {n: share(n in r["winners"] for r in rolls) for n in ("Sofia", "Guard")}
    assert odds["tie"] == share(roll["tie"] for roll in rolls)
    assert odds["nobody"] == share(not roll["winners"] for roll in rolls)


@pytest.mark.parametrize("line", ["str dc=19", "str dc=-5", "str+2 frees=Tam"])
def test_a_force_check(force, line):
    force.run("add Kira str=3", "add Tam", "adjust Kira health=-2", "peril Tam limb dc=11")
    odds = force.run(f"odds check Kira {line}")
    rolls = [tried(force, f"check Kira {line} dice={face}") for face in D20]
    assert odds["success"] == share(roll["success"] for roll in rolls)
    possible = {name: chance for name, chance in odds["outcomes"].items() if chance != "0"}
    assert possible == shares(roll["outcome"] for roll in rolls)


@pytest.mark.parametrize("over", ["ten", "dc"])
@pytest.mark.parametrize("line", ["", "where=hazard", "where=lull practice=Push cost=1"])
def test_a_meditation(force, over, line):
    force.run("add Kira will=2 trained=4", "adjust Kira stamina=-1", f"rule meditation-over={over}")
    odds = force.run(f"odds meditate Kira {line}")
    rolls = [tried(force, f"meditate Kira {line} dice={face}") for face in D20]
    assert odds["success"] == share(roll["success"] for roll in rolls)
    assert odds["recovered"] == shares((roll["recovered"] for roll in rolls), leave_out=0)


def test_a_chest_save(force):
    force.run("add Kira str=3", "peril Kira chest dc=15 using=str")
    totals = [tried(force, f"post Kira dice={face}")["rolls"][0]["total"] for face in D20]
    assert force.run("odds post Kira")["success"] == share(total >= 13 for total in totals)


@pytest.mark.parametrize(("light", "dark"), [(0, 0), (5, 0), (0, 5), (7, 1), (6, 9)])
def test_a_temptation(force, light, dark):
    force.run(f"add Kira light={light} dark={dark}", "add Vorn dark=7")
    for line, sides in [("tempt Kira", light + dark), ("tempt Kira dark=Vorn", light + dark + 3)]:
        lines = [f"{line} dice={face}" for face in range(1, sides + 1)] or [line]
        passes = [tried(force, each)["passed"] for each in lines]
        assert force.run(f"odds {line}")["passed"] == share(passes)


@pytest.mark.parametrize("rule", ["temporary", "permanent"])
@pytest.mark.parametrize("taint", [1, 2])
def test_taint_against_icepool(force, taint, rule):
    force.run(f"rule taint={rule}", "add Kira light=12 dark=3 attunement=1")
    force.run(*["power Kira Choke cost=0 harm=yes"] * taint)
    passes = (taint @ icepool.d100 + 3).map(lambda dark: icepool.d(dark + 12) >= dark)
    assert force.run("odds tempt Kira")["passed"] == str(passes.probability(True))


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        ("2d6+3", 2 @ icepool.d6 + 3),
        ("d1", icepool.d(1)),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("5d8kl2 - d4", icepool.d8.lowest(5, 2) - icepool.d4),
        ("10 - 3d6kh2 - 2d20kl1", 10 - icepool.d6.highest(3, 2) - icepool.d20.lowest(2, 1)),
    ],
)
def test_free_dice_against_icepool(force, dice, die):
    odds = force.run(f"odds roll {dice}")
    assert odds["totals"] == {str(total): str(die.probability(total)) for total in die.outcomes()}
    assert odds["mean"] == str(die.mean())


@pytest.mark.parametrize(
    ("setup", "order", "faces"),
    [
        ([], "attack=str+9 bonus=defense", 2),
        (["rule past-25=cap"], "attack=18", 2),
        (["rule defense-only=Ataru"], "attack=str defense=ataru", 2),
        (["rule given-up-attack=hurts"], "attack=14 give-up=attack", 1),
        ([], "give-up=both", 0),
    ],
)
@pytest.mark.sweep
def test_a_declaration(duel, setup, order, faces):
    duel.run("declare Kira dice=5,20", "declare Vorn dice=5,10", "adjust Vorn health=-1", *setup)
    odds = duel.run(f"odds declare Kira {order}")["strikes"]
    # The two strikes share no die, so one pass over two faces covers both.
    rounds = [
        tried(
            duel,
            f"declare Kira {order} {f'dice={a},{a}' if faces == 2 else f'dice={a}' * faces}",
            f"declare Vorn dice={b},{b}",
        )["strikes"]
        for a, b in product(D20, D20)
    ]
    for name in ("Kira", "Vorn"):
        strikes = [each[name] for each in rounds]
        assert odds[name]["hit"] == share(strike["options"] for strike in strikes)
        assert odds[name]["counter"] == share(strike["counter"] for strike in strikes)
        assert odds[name]["stamina"] == shares(s["options"].get("stamina") for s in strikes)


def test_odds_never_roll_log_or_look_at_a_declaration():
    def no_dice(sides):
        raise AssertionError("a die was rolled")

    lines = ["odds declare Kira", "odds advance Kira", "odds fight Kira vs Vorn", "advise Kira"]
    lines += ["balance Vorn against=Kira", "odds check Kira 1 dc=9", "odds roll d6"]
    with Game("force", dice=no_dice) as game:
        game.run("add Kira attack=1 defense=1", "add Vorn attack=2 defense=2", "fight Kira vs Vorn")
        before = [game.play(line) for line in lines]
        game.run("declare Vorn attack=50 give-up=defense dice=20")
        state = game.state()
        assert [game.play(line) for line in lines] == before
        assert game.state() == state
    assert all("%" in render(answer.report) for answer in before for render in FORMATS.values())


@pytest.mark.parametrize(
    "line", ["roll 101d6", "roll d10001", "roll 50d100kh21", "tempt Kira", "fight Kira vs Vorn"]
)
def test_work_past_a_limit_is_refused(force, line):
    force.run(f"add Kira dark={'9' * 1100} attunement=1 attack=10001 defense=1")
    force.run("add Vorn attack=1 defense=1", "power Kira Choke cost=0 harm=yes")
    assert force.refusal(f"odds {line}").kind == "limit"


def test_no_chance_is_rounded_to_never_or_always():
    tiny = Fraction(1, 10**400)
    assert [percent(p) for p in (0, tiny, 0.55, 1 - tiny, 1)] == [
        "0%",
        "<0.1%",
        "55%",
        ">99.9%",
        "100%",
    ]
    assert likelihood(Fraction(11, 20)) == "55%, or 11 times in 20"
    assert likelihood(0.97) == "97%, or about 32 times in 33"
    assert likelihood(1 - tiny) == ">99.9%"


def test_dice_that_were_rolled_in_the_open_count(duel):
    duel.run("rule declarations=open", "declare Vorn dice=20,1")
    strikes = duel.run("odds declare Kira")["strikes"]
    assert (strikes["Kira"]["hit"], strikes["Vorn"]["hit"]) == ("17/20", "3/10")
    assert "are known" in duel.refusal("advise Vorn").message
