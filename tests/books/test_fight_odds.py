"""The solvers and the simulator, against each other and against fights that the referee plays."""

import random
from collections import Counter
from math import sqrt
from statistics import fmean, stdev

import numpy as np
import pytest
from msgspec.structs import replace

from rollbook.books.force.commands import Advance
from rollbook.books.force.fight import Fight
from rollbook.books.force.odds import forecast, simulation
from rollbook.books.force.odds.model import NOBODY, Fighter, Guard, Lineup, Work
from rollbook.books.force.odds.wounds import counter_bonuses
from rollbook.books.force.play.targets import spread
from rollbook.books.force.rules.combat import counter_bonus
from rollbook.books.force.sheet import Sheet
from rollbook.core.context import CommandContext
from rollbook.core.dice import Dice
from tests.support.helpers import parse, seeded

FIGHTS = 600


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ("stamina", (0.603938867, 0.390543869, 0.005517264, 12.638469615)),
        ("health", (0.617829630, 0.380066502, 0.002103868, 16.396968471)),
    ],
)
def test_the_reference_duels(force, deal, expected):
    force.run(f"add A attack=6 defense=5 deal={deal}", f"add B attack=4 defense=6 deal={deal}")
    odds = force.run("odds fight A vs B")
    found = (odds["wins"]["A"], odds["wins"]["B"], odds["both_fall"], odds["rounds"])
    assert found == pytest.approx(expected, abs=1e-9, rel=0)
    assert (odds["method"], odds["endless"]) == ("solved", 0)
    assert odds["error"] < 1e-9


def play_out(game, roll, names, opening=()):
    """One fight through the book's own handlers, on a table that is never stored."""
    book, ctx = (
        game.session().book,
        CommandContext(game.session().book, game.log, Dice(roll), 10**6),
    )
    sheets = [ctx.character(Sheet, name) for name in names]
    rounds = 0
    for command in opening:
        book.handlers[type(command)](ctx, command)
        book.follow_up(ctx)
    while fighting := [sheet for sheet in sheets if sheet.fight is not None]:
        if any(sheet.bonus > 150 for sheet in fighting):
            return None  # that defense has run away
        ctx.result.pop("strikes", None)
        book.handlers[Advance](ctx, Advance(fighting[0].name))
        book.follow_up(ctx)
        rounds += "strikes" in ctx.result
    return {sheet.name: sheet.state for sheet in sheets}, rounds


def assert_near(count, chance, trials=FIGHTS, slack=0.0):
    assert abs(count / trials - chance) <= 3.5 * sqrt(chance * (1 - chance) / trials + 1e-7) + slack


A, B = "add A attack=9 defense=3 Soresu=0", "add B attack=8 defense=4"
DUEL = "fight A vs B"
SCENES = {
    "health against stamina": [f"{A} deal=health health=3", f"{B} stamina=2", DUEL],
    "wounded, with a bonus": [
        A,
        B,
        DUEL,
        "declare A dice=9,20",
        "declare B dice=1,9",
        "adjust B health=-1",
    ],
    "an open hit": [
        A,
        f"{B} stamina=4 deal=health",
        DUEL,
        "declare A dice=15,9",
        "declare B dice=9,5",
    ],
    "past-25": [
        "rule past-25=cap",
        "add A attack=30 defense=0 stamina=8",
        "add B attack=29 defense=0 stamina=8 deal=health health=1",
        DUEL,
    ],
    "a wall that falls": [A, "set A defense=soresu+8", f"{B} deal=health", DUEL],
    "a wall that may hold": [
        A,
        "set A attack=20 defense=soresu+22",
        B,
        DUEL,
        "adjust A stamina=-1",
    ],
    "defense-only": ["rule defense-only=none", A, "set A defense=soresu+4", B, DUEL],
    "a group that comes down to a wall": [
        "add A attack=0 defense=0",
        "add C Soresu=7 attack=4 defense=soresu",
        "add B attack=3 defense=4 deal=health",
        "fight A,C vs B",
    ],
    "declared in the open": [A, B, DUEL, "rule declarations=open", "declare B defense=6 dice=17,4"],
    "crushed": [A, f"{B} health=5", "peril B chest dc=12 using=0", "peril A limb dc=5", DUEL],
    "two against one": [
        A,
        "add C attack=7 defense=2 deal=health",
        "add B attack=11 defense=6 deal=health",
        "fight A,C vs B",
    ],
    "a wall in a group": [
        "rule past-25=cap",
        A,
        "set A defense=soresu+6",
        "add C attack=9 defense=3",
        "add B attack=13 defense=4",
        "fight A,C vs B",
        "declare A dice=9,9",
        "declare C dice=9,9",
        "declare B target=C dice=5,9",
    ],
}


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.sweep
def test_odds_agree_with_the_referee(force, scene, monkeypatch):
    force.run(*SCENES[scene])
    line = next(line for line in SCENES[scene] if line.startswith("fight"))
    solved = force.run(f"odds {line}")
    monkeypatch.setattr(forecast, "SECONDS_TO_SOLVE", 0)
    simulated = force.run(f"odds {line}")
    assert simulated["method"] == "simulated"
    assert simulated["error"] <= 0.005

    roll, party = seeded(1), [name for name in solved["dies"] if name != "B"]
    fights = [play_out(force, roll, solved["dies"]) for _ in range(FIGHTS)]
    ended = [fight for fight in fights if fight]
    ends = Counter((any(s[n] == "up" for n in party), s["B"] == "up") for s, _ in ended)
    for odds in (solved, simulated):
        assert_near(ends[True, False], odds["wins"]["A"])
        assert_near(ends[False, True], odds["wins"]["B"])
        assert_near(ends[False, False], odds["both_fall"])
        assert_near(FIGHTS - len(ended), odds["endless"])
        for name, chance in odds["dies"].items():
            assert_near(sum(states[name] == "dead" for states, _ in ended), chance)
        if len(ended) == FIGHTS:
            lengths = [rounds for _, rounds in ended]
            assert abs(odds["rounds"] - fmean(lengths)) <= 3.5 * stdev(lengths) / sqrt(FIGHTS)
        else:
            assert odds["rounds"] is None
    # Fifty thousand trials hold the solvers far more tightly than the referee's few hundred.
    for key in ("wins", "dies"):
        assert simulated[key] == pytest.approx(solved[key], abs=2 * simulated["error"])
    assert (simulated["rounds"] or 0) == pytest.approx(solved["rounds"] or 0, rel=0.02)


@pytest.mark.parametrize("rule", ["given-up-attack=harmless", "given-up-attack=hurts"])
@pytest.mark.sweep
def test_advice_agrees_with_the_referee(force, rule):
    force.run(
        f"rule {rule}", "add A will=4 attunement=5 attack=14 defense=3", "add B attack=12 defense=2"
    )
    force.run("adjust A attunement=-5", DUEL, "declare A dice=1,20", "declare B dice=1,4")
    options, roll = force.run("advise A")["options"], seeded(2)
    for option in options:
        opening = [parse(option["line"], "force")]
        fights = [play_out(force, roll, "AB", opening)[0] for _ in range(300)]
        assert_near(sum(end["A"] == "up" for end in fights), option["win"], 300)
    assert [option["effects"] for option in options] == [
        [],
        ["+2 attunement"],
        ["+2 attunement"],
        ["+4 attunement"],
    ]


SQUAD = [
    "add A attack=12 defense=0 deal=health",
    "add B attack=9 defense=9 stamina=4",
    "add C attack=3 defense=-4 stamina=9",
    *(f"add T{n} attack={3 * n} defense={7 - 2 * n} deal=health" for n in range(1, 5)),
    "fight A,B,C vs T1,T2,T3,T4",
]


@pytest.mark.parametrize(
    "later",
    [[], ["declare A,B,C target=T4 dice=9,9,9,9,9,9", "advance A dice=5,9,5,9,3,9,1,9", "leave C"]],
)
@pytest.mark.sweep
def test_spread_fire_agrees_with_the_referee(force, later):
    force.run(*SQUAD, *later)
    party = "AB" if later else "ABC"
    odds, roll = force.run(f"odds fight {','.join(party)} vs T1,T2,T3,T4"), seeded(3)
    fights = [play_out(force, roll, odds["dies"]) for _ in range(FIGHTS)]
    assert_near(sum(any(end[n] == "up" for n in party) for end, _ in fights), odds["wins"]["A"])
    for name, chance in odds["dies"].items():
        assert_near(sum(end[name] == "dead" for end, _ in fights), chance)
    lengths = [rounds for _, rounds in fights]
    assert abs(odds["rounds"] - fmean(lengths)) <= 3.5 * stdev(lengths) / sqrt(FIGHTS)


@pytest.mark.parametrize("seed", range(10))
def test_the_simulator_picks_the_referees_targets_as_fighters_fall(seed):
    rng, names = random.Random(seed), list("ABCDEFGHI")
    fight = Fight(1, (names[: (cut := rng.randint(2, 7))], names[cut:]), 1)
    fight.targets = {n: rng.choice(fight.enemies_of(n)) for n in rng.sample(names, 3)}
    guard = Guard(0, 0, delivers=True)
    fighters = (
        Fighter(
            name=name,
            side=int(place >= cut),
            target=names.index(fight.targets[name]) if name in fight.targets else NOBODY,
            opening=guard,
            usual=guard,
            deals_health=False,
            health=5,
            stamina=5,
        )
        for place, name in enumerate(names)
    )
    batch = simulation._Batch([Lineup(tuple(fighters), False)], np.arange(1), None)
    while all(fight.sides):
        fight.targets = spread(fight, [])
        chosen = batch._targets(np.array([[name in fight.fighters] for name in names]))
        assert {n: names[chosen[names.index(n), 0]] for n in fight.fighters} == fight.targets
        fight.remove(rng.choice(fight.fighters))


def test_advice_on_a_hit_names_costs_and_ranks_only_what_it_can_value(duel):
    duel.run("set Vorn stamina=5", "declare Kira arms=force dice=17,10", "declare Vorn dice=9,5")
    advice = duel.run("advise Kira")
    options = {option["line"].split()[-1]: option for option in advice["options"]}
    assert options["health"]["effects"] == ["+1 taint", "kills Vorn"]
    assert [option["ranked"] for option in options.values()] == [True, True, False, False]
    assert advice["best"] == "deal Kira health"
    for damage in ("stamina", "attunement", "weapon"):
        after = duel.run(f"deal Kira {damage}", "odds fight Kira vs Vorn")
        assert options[damage]["win"] == after["wins"]["Kira"]
        duel.run("undo")


def test_advice_leaves_out_what_cannot_be_paid_for(duel):
    options = duel.run("set Kira cost=11", "advise Kira")["options"]
    assert [o["line"] for o in options] == [
        "declare Kira give-up=attack",
        "declare Kira give-up=both",
    ]


@pytest.mark.parametrize("party", ["A", "A,C"])
def test_balance_finds_the_closest_shift_and_its_line_gives_that_chance(force, party):
    force.run(A, "add C attack=2 defense=2", "add B attack=1 defense=0 deal=health")
    found = force.run(f"balance B against={party} win=60")
    best = min(found["shifts"], key=lambda row: abs(row["win"] - 0.6))
    wins = [row["win"] for row in found["shifts"]]
    assert wins == sorted(wins, reverse=True)
    assert found["shift"] == best["shift"] > 0
    odds = force.run(found["line"], f"odds fight {party} vs B")
    assert odds["wins"]["A"] == best["win"]
    assert max(odds["dies"][name] for name in party.split(",")) <= best["death"]


def test_two_walls_never_end(force):
    force.run(A, "set A defense=soresu", "add B Soresu=1 attack=1 defense=soresu")
    odds = force.run("odds fight A vs B")
    assert (odds["endless"], odds["rounds"], odds["error"]) == (1, None, 0)


def test_a_wall_that_neither_gains_nor_loses_ground_is_still_solved(force):
    force.run("add A Soresu=10 attack=30 defense=soresu", "add B attack=0 defense=0")
    assert force.run("odds fight A vs B")["endless"] == 1  # no attack can reach 11
    force.run("set A attack=0 defense=soresu+20", "set B defense=30 deal=health")
    odds = force.run("odds fight A vs B")
    assert (odds["wins"]["B"], odds["rounds"], odds["method"]) == (1, None, "solved")
    assert odds["error"] < 1e-9


def test_a_near_certain_duel_is_not_shown_as_certain(force):
    force.run("add A attack=20 defense=10 stamina=9", "add B attack=2 defense=0")
    assert ">99.9% A wins" in force.text("odds fight A vs B")


def test_a_duel_too_large_to_solve_is_simulated_and_one_too_long_refused(force, monkeypatch):
    force.run(*(f"add {name} attack=9 defense=0 health=60 stamina=60 deal=health" for name in "AB"))
    seen = []
    force.runtime.progress = seen.append
    assert force.run("odds fight A vs B")["method"] == "simulated"
    assert seen == sorted(seen)
    assert seen[-1] == pytest.approx(1)
    monkeypatch.setattr(Work, "LIMIT", simulation.TRIALS)
    assert force.refusal("odds fight A vs B").kind == "limit"


def test_the_array_rule_is_the_rule():
    margins = np.arange(-2000, 50)
    assert counter_bonuses(margins).tolist() == [counter_bonus(margin) for margin in margins]


def test_a_party_with_a_strong_wall_gets_an_answer(force):
    force.run("add A attack=4 defense=4", "add B attack=4 defense=4")
    force.run("add W Soresu=12 attack=4 defense=soresu")
    assert force.run("odds fight A,W vs B")["endless"] > 0
    assert force.run("balance B against=A,W")["shift"] < 0
    assert force.run("balance B against=W")["shift"] == 0  # nothing makes a wall win


def test_advice_compares_targets(force):
    force.run("add A attack=5 defense=5", "add B attack=0 defense=5", "add C attack=9 defense=-3")
    assert force.run("fight A vs B,C", "advise A")["best"] == "declare A target=C"


@pytest.mark.parametrize("scene", ["wounded, with a bonus", "an open hit", "a wall that may hold"])
def test_simulated_advice_is_within_its_error_of_the_solved(force, scene, monkeypatch):
    solved = force.run(*SCENES[scene], "advise A")
    monkeypatch.setattr(forecast, "SECONDS_TO_SOLVE", 0)
    simulated = force.run("advise A")
    assert (solved["method"], simulated["method"]) == ("solved", "simulated")
    assert simulated["best"] in (None, solved["best"])
    for exact, found in zip(solved["options"], simulated["options"], strict=True):
        for key in ("win", "dies"):
            assert found[key] == pytest.approx(exact[key], abs=1.5 * simulated["error"])


@pytest.mark.parametrize("extra", ["set C attack=4", "set C defense=soresu", "peril B limb dc=5"])
def test_group_advice_on_a_hit_agrees_with_the_odds_after_dealing_it(force, extra):
    force.run("add A attack=4 defense=0", "add C Soresu=9 attack=2 defense=1")
    force.run("add B attack=9 defense=4 health=3", "fight A,C vs B", "declare A dice=19,19")
    advice = force.run("declare C dice=9,9", "declare B target=A dice=9,5", extra, "advise A")
    for option in advice["options"]:
        after = force.run(option["line"], "odds fight A,C vs B")
        assert abs(option["win"] - after["wins"]["A"]) <= advice["error"] + after["error"]
        force.run("undo")


def test_group_advice_shares_its_trials_and_names_no_best_on_a_tie(force):
    force.run("add A attack=9 defense=7", "add B attack=4 defense=4", "add C attack=4 defense=4")
    advice = force.run("fight A vs B,C", "advise A")
    assert "from 18,000 fights" in force.text("advise A")
    assert advice["best"] is None  # the two targets are alike
    assert advice["error"] == pytest.approx(1.96 * sqrt(0.25 / 18_000), rel=0.1)


def test_line_ups_are_compared_on_the_same_dice():
    def lineup(lead):
        usual = Guard(5, 5, delivers=True)
        a = Fighter(
            name="A",
            side=0,
            target=1,
            opening=Guard(5 + lead, 5, True),
            usual=usual,
            deals_health=False,
            health=5,
            stamina=5,
        )
        return Lineup((a, replace(a, name="B", side=1, target=0, opening=usual)), capped=False)

    plain, same, ahead = simulation.simulate(
        [lineup(0), lineup(0), lineup(1)], Work(lambda _: None)
    )
    assert plain.forecast() == same.forecast()
    assert not plain.beats(same, 0)
    assert ahead.beats(plain, 0)
    assert not ahead.beats(plain, 1)
