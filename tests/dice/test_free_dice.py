"""Free dice as other rollers write them: read rightly, or refused with a line that works."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import Refusal
from rollbook.referee.submission import Submission
from rollbook.render import FORMATS
from tests.support.helpers import Game

KIRA = 'add Kira will=4 "Sword Drill"=2 Shii-Cho=5'


@pytest.mark.parametrize(
    ("typed", "faces", "total", "label"),
    [
        ("d20+4 climb the wall", "10", 14, "climb the wall"),
        ("d20 # find the secret door", "10", 10, "find the secret door"),
        ("d20 disarm for=luck", "10", 10, "disarm; luck"),
        ("d20 keep watch", "10", 10, "keep watch"),
        ("2d6[fire] + 1d4 [cold]", "1,2,3", 6, ""),
        ("2+d6×3", "4", 14, ""),
        ("10-2*(d6-d4)", "1,4", 16, ""),
        ("3d6//2", "1,2,4", 3, ""),
        ("4d6pl1", "1,2,3,4", 9, ""),
        ("2d6!+d4", "6,1,6,2,4", 19, ""),
        ("2d6!!", "6,1,2", 9, ""),
        ("2d6 ie5", "5,1,2", 8, ""),
        ("3d6!kh2", "6,1,2,5", 11, ""),
        ("3d6!d1", "6,1,2,5", 13, ""),
        ("3d10 >= 7 sneak", "7,6,10", 2, "sneak"),
        ("3d10>=7!+1", "7,6,10,8", 4, ""),
        ("3d10 t7", "7,6,10", 2, ""),
        ("d100<=45", "45", 1, ""),
        ("4dF+1", "-1,-1,0,1", 0, ""),
        ("d20 dis + d4 hide", "15,4,2", 6, "hide"),
        ("d20+1 with advantage", "15,4", 16, ""),
        ("d20+will-1 hold on as=Kira", "10", 13, "hold on"),
        ("(d20+sword drill)*2-shii-cho as=ki", "10", 19, ""),
    ],
)
def test_what_is_read(force, typed, faces, total, label):
    force.run(KIRA)
    answer = force.play(f"roll {typed} dice={faces}")
    assert (answer.result["total"], answer.report.reason) == (total, label)
    (roll,) = force.run("show")["rolls"]
    shown = [face for t in roll["terms"] for face in t.get("faces", []) + t.get("dropped", [])]
    assert sorted(shown) == sorted(map(int, faces.split(",")))
    assert len(force.log.entry(answer.entry).dice) == len(shown)
    assert all(str(total) in render(answer.report) for render in FORMATS.values())
    assert force.run(force.log.entry(answer.entry).line)["total"] == total


DOUBTFUL = """
    6d10>7; 6d10<3; 2d6>7; 2d6>=7; 3d6=6; 10d6cs>=4; 3d6!>4; 6d10!>=7; 3d6!5;
    3d6!p; 3d6xo; 3d6 e6; 5d6!!k3; 4d6k3!; 4d6k>3; 3d6x10; 1d6x6; 3x1d20; 2 d6;
    d6/2; 4d6-L; 4d6r1; 4d6 r2;
    4d6ro<3; 4d6mi2; 5d10 t8 f1; 6d10>=8f1; d20+5>=15; d20+5 >= 15; {4d6,3d8}kh1; (1d4)d6; 2d6**2;
    d20+1.5; floor(d6/2); 4d6 d1; d6 d8; d20 attack 1d6 damage; d20 [1d6]; d20 attack +5; 2d6+3 x2;
    4d6 drop lowest; 4d6 keep 3; d20 stealth adv; 2d6 adv; d20 adv dis; d20 vs 15; d20 as Kira;
    adv d20+5; d20 ea; d20 private; d20 sneak secret; d20 dice 5; 10d6 s; 0x d6; (d6; d6+"""


@pytest.mark.parametrize("typed", [each.strip() for each in DOUBTFUL.split(";")])
def test_what_is_refused_offers_lines_that_work_and_stay_secret(force, typed):
    force.run(KIRA)
    hints = force.refusal(f"roll {typed} secret=yes").hints
    assert hints
    assert all("secret" in force.play(hint.line).report.marks for hint in hints)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("roll d20+5 stealth adv", 'roll "d20+5 adv stealth"'),
        ("roll adv d20+5 to hit", 'roll "d20+5 adv to hit"'),
        ("roll d20 without advantage", 'roll d20 for="without advantage"'),
        ("odds roll d20+5 vs 15", 'odds roll d20+5 for="vs 15"'),
        ("roll will at 15 as=Kira secret=yes", "check Kira will at 15 secret=yes"),
        ("roll Kira/will at 15", "check Kira will at 15"),
    ],
)
def test_the_first_hint_is_what_was_meant(force, typed, offered):
    force.run(KIRA)
    assert force.refusal(typed).hints[0].line == offered
    force.run(offered)


def test_a_label_is_no_part_of_a_trait_or_an_option(force):
    force.run(KIRA)
    assert force.refusal("roll d20+sword dance as=Kira").kind == "unknown"
    assert force.refusal("roll d20 climb bonus=2").kind == "unknown"
    assert force.refusal('roll "d20 climb secret=yes"').kind == "ambiguous"
    assert force.refusal("roll d20+will").hints[0].line == "roll d20+will as=NAME"


@pytest.mark.parametrize(
    "typed",
    [
        "1001x d6",
        "11x 100d6",
        "900d6!",
        f"{'9' * 900}x {'9' * 900}d6!",
        "(" * 900 + "d6",
        "d9" + "*9" * 900,
    ],
    ids=range(6),
)
def test_a_roll_past_a_limit(force, typed):
    assert force.refusal(f"roll {typed}").kind == "limit"


@pytest.mark.parametrize("typed", ["d10000*d10000", "100d2!", "20d100!kh19", "d1000000!"])
def test_odds_past_a_limit(force, typed):
    assert force.refusal(f"odds roll {typed}").kind == "limit"


def test_explosions_stop_at_the_limit():
    with Game("force", dice=lambda sides: sides) as game:
        assert "stopped exploding" in game.text("roll 2x d6!")
        assert len(game.log.entry(1).dice) == 1000
        session = game.session()
        post = session.send(Submission([session.parse("roll d6!")] * 2))
        assert (post.last, post.refused) == (3, "")


def test_amend_keeps_the_dice_and_luck_counts_them(force):
    force.run(KIRA, "add Tam")
    rolled = force.run("roll 30d2!+will as=Kira")["total"]
    dice = len(force.log.entry(3).dice)
    assert force.run("amend using=30d2!")["total"] == rolled - 4
    assert force.run("amend using=30d2>=1!")["total"] == dice
    assert force.refusal("amend as=Tam").kind == "unknown"
    assert force.run("luck Kira")["rolled"] == dice > 30
    assert force.run("roll 2dF dice=-1,-1", "amend using=2dF+1")["total"] == -1
    assert "-1 = - 2 from 2dF (-1, -1; entered by hand) + 1" in force.text("show")


D6, D10, FATE = icepool.d6, icepool.d10, icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        ("(d8+4)*2-d4*d4", (icepool.d8 + 4) * 2 - icepool.d4 * icepool.d4),
        ("(d6-4)//2+3d6*1000", (D6 - 4) // 2 + (3 @ D6) * 1000),
        ("4d6d1 a stat", D6.highest(4, 3)),
        ("6d10>=7", 6 @ D10.map(lambda face: int(face >= 7))),
        ("3d6<=2+1", 3 @ D6.map(lambda face: int(face <= 2)) + 1),
        ("4dF+2", 4 @ FATE + 2),
        ("1-4dFkl2", 1 - FATE.lowest(4, 2)),
        ("d20+will adv as=Kira", icepool.d20.highest(2, 1) + 4),
        ("3x d20 dis", icepool.d20.lowest(2, 1)),
    ],
)
def test_exact_odds_against_icepool(force, dice, die):
    odds = force.run(KIRA, f"odds roll {dice}")
    assert odds["totals"] == {str(total): str(die.probability(total)) for total in die.outcomes()}
    assert (odds["mean"], odds.get("cut_off")) == (str(die.mean()), None)


def exploded(dice, sides, lowest, judge):
    """Every die of an exploding pool, as a sorted tuple, put to `judge`."""
    one = icepool.Die([(face,) for face in range(1, lowest)])
    again = one
    for _ in range(14):
        more = [again.map(lambda run, f=f: (*run, f), star=False) for f in range(lowest, sides + 1)]
        again = icepool.Die([*one.outcomes(), *more])
    return icepool.map(lambda *runs: judge(sorted(sum(runs, ()))), *[again] * dice, star=False)


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        ("3d6!", lambda: 3 @ D6.explode(depth=20)),
        ("d6!-d4!", lambda: D6.explode(depth=20) - icepool.d4.explode(depth=20)),
        ("2d10x>=9", lambda: 2 @ D10.explode([9, 10], depth=20)),
        ("4d10>=8!", lambda: 4 @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=15)),
        ("2d6!kh1", lambda: exploded(2, 6, 6, max)),
        ("2d6!kl2", lambda: exploded(2, 6, 6, lambda faces: sum(faces[:2]))),
        ("2d6!dl1", lambda: exploded(2, 6, 6, lambda faces: sum(faces[1:]))),
        ("2d6!dh1", lambda: exploded(2, 6, 6, lambda faces: sum(faces[:-1]))),
    ],
)
def test_exploding_odds_against_icepool(force, dice, die):
    odds, die = force.run(f"odds roll {dice}"), die()
    ours = {int(total): Fraction(chance) for total, chance in odds["totals"].items()}
    assert 1 - sum(ours.values()) == Fraction(odds["cut_off"]) < 1e-9
    assert sum(abs(ours.get(n, 0) - die.probability(n)) for n in {*ours, *die.outcomes()}) < 2e-9


PIECES = "d6|2d4|dF|d20|3|0|+|-|*|//|(|)|!|x|k|kl|d1|>=|<|t|adv|will|[a]|#|e|ie|2x| "


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=6).map("".join))
def test_any_roll_is_refused_or_comes_to_a_total_that_has_odds(more):
    with Game("force") as game:
        game.run(KIRA)
        try:
            rolled = game.run(f"roll 3d6{more} as=Kira")
            odds = game.run(f"odds roll 3d6{more} as=Kira")
        except Refusal:
            return
        assert str(rolled["total"]) in odds["totals"]
