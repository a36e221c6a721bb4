"""A move's odds are those of playing it with every face of every die."""

import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rollbook.books.own.rules.fights import start_turn
from rollbook.books.own.rules.impossible import impossible_outcomes
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.odds import move_odds, never_happen, odds_of, outcome_odds
from rollbook.books.own.rules.sheet import value_of
from rollbook.books.own.rules.standing import Party, Standing
from rollbook.kit import Refusal
from tests.books.own.playing import ANA, BO, by_every_face, ending_key, play_of, played, rules_of
from tests.support.random_rules import RANKS, STATS, random_rules


def someone(name, chance):
    stats = {stat: chance.randint(0, 3) for stat in STATS}
    pools = {"HP": chance.randint(2, 4), "Stress": chance.randint(0, 1)}
    return Standing(name, stats, {"Rank": chance.choice(RANKS)}, pools)


def agrees_with_every_face(rules, play, most=None):
    """Hold the odds against brute force. Return False if that has too many faces to try."""
    expected = by_every_face(rules, play, most)
    if expected is None:
        return False
    endings = move_odds(rules, play)
    assert {ending_key(each.outcomes, each.standings): each.chance for each in endings} == expected
    by_outcome = Counter()
    for (outcomes, _), chance in expected.items():
        by_outcome[outcomes[0]] += chance
    assert +Counter(outcome_odds(rules, play)) == by_outcome
    assert by_outcome.keys().isdisjoint(impossible_outcomes(rules, play.verb))
    return True


def test_the_odds_of_random_rules_are_those_of_every_face():
    compared = 0
    for seed in range(60):
        chance = random.Random(seed)
        rules = load_rules(random_rules(seed))
        for verb, move in rules.moves.items():
            names = ["Bo", "Cy"][: move.written.targets] if move.needs_target else []
            parties = [someone(name, chance) for name in ["Ana", *names]]
            compared += agrees_with_every_face(rules, play_of(verb, *parties), most=150)
    assert compared > 70


def test_one_roll_is_read_rightly_against_each_of_several_targets():
    rules = rules_of("""
        stats.Armour = 1
        pools.HP.full = 5
        [moves.sweep]
        targets = 2
        roll = "3d3"
        outcomes = [{ name = "Hit", target_loses = { HP = "count(roll > target.Armour)" } }]
    """)
    assert agrees_with_every_face(rules, play_of("sweep", ANA, BO, Standing("Cy", {"Armour": 2})))


def totals_of(formula):
    rules = rules_of(f"""
        stats.Total = 0
        moves.go = {{ roll = "{formula}", outcomes = [{{ name = "Done", sets.Total = "roll" }}] }}
    """)
    endings = move_odds(rules, play_of("go"))
    return {each.standings["Ana"].stats["Total"]: each.chance for each in endings}


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("10d6>=5", 10 @ (icepool.d6 >= 5)),
        ("count(20d10 > 7)", 20 @ (icepool.d10 > 7)),
        ("d20 - 3d8 + 2", icepool.d20 - 3 @ icepool.d8 + 2),
        ("matches(5d6)", icepool.d6.pool(5).largest_count()),
        ("(d4)d6", icepool.d4 @ icepool.d6),
        ("lowest(6d10)", icepool.d10.lowest(6)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_larger_rolls_agree_with_icepool(formula, die):
    assert totals_of(formula) == {int(total): die.probability(total) for total in die}


@pytest.mark.parametrize("dice", ["2d6!", "2d4!kh1", "2d6>=5!", "2d6!dl1"])
def test_exploding_dice_read_one_by_one_agree_with_their_totals(dice):
    rules = rules_of(f"""
        [moves.go]
        roll = "{dice}"
        outcomes = [{{ name = "High", when = "roll > 3 and highest(roll)" }}, {{ name = "Low" }}]
    """)
    odds = outcome_odds(rules, play_of("go"))
    expected = sum(chance for total, chance in totals_of(dice).items() if total > 3)
    assert abs(odds["High"] - expected) < Fraction(1, 10**9)
    assert 0 < 1 - sum(odds.values()) < Fraction(1, 10**9)


def test_odds_past_the_limit_are_refused_and_the_move_can_still_be_rolled():
    rules = rules_of("""
        moves.go.roll = "matches(2d1000000)"
        moves.go.outcomes = [{ name = "Pair", when = "roll == 2" }, { name = "None" }]
    """)
    with pytest.raises(Refusal, match="too many ways"):
        outcome_odds(rules, play_of("go"))
    assert played(rules, play_of("go"), 7, 7).moves[0].outcome == "Pair"


def test_a_turns_start_has_odds_too():
    rules = rules_of("""
        pools.HP.full = 2
        events = [{ name = "Bleed", on = "turn start", loses.HP = "d4" }]
    """)
    endings = odds_of(lambda dice: start_turn(rules, ANA, dice))
    left = {value_of(rules, each.standings["Ana"], "HP"): each.chance for each in endings}
    assert left == {1: Fraction(1, 4), 0: Fraction(3, 4)}


def with_outcomes(roll, *tests):
    outcomes = [{"name": test, "when": test} for test in tests] + [{"name": "else"}]
    move = {"roll": roll, "outcomes": outcomes}
    return load_rules({"title": "Test", "stats": {"Skill": 0}, "moves": {"go": move}})


@pytest.mark.parametrize(
    ("roll", "tests", "impossible"),
    [
        ("2d6", ["roll == 1", "roll > 12", "roll == 7"], ["roll == 1", "roll > 12"]),
        ("d20 + Skill", ["roll >= 10", "roll >= 15"], ["roll >= 15"]),
        ("d20 + Skill", ["roll >= 10", "roll <= 9"], ["else"]),
        ("d20 + Skill", ["face == 21", "roll >= 99", "face == 20"], ["face == 21"]),
        (
            "d20 + Skill",
            ["roll > Skill", "roll > Skill and face > 3"],
            ["roll > Skill and face > 3"],
        ),
        ("d2!", ["roll > 100"], []),
    ],
)
def test_outcomes_that_no_sheet_can_reach(roll, tests, impossible):
    assert impossible_outcomes(with_outcomes(roll, *tests), "go") == impossible


def test_outcomes_that_the_sample_sheets_do_not_reach():
    rules = with_outcomes("d6 + Skill", "roll > 6")
    assert never_happen(rules, [play_of("go")]) == ["roll > 6"]
    assert never_happen(rules, [play_of("go"), play_of("go", Party(ANA, {}, (("Aid", 1),)))]) == []
