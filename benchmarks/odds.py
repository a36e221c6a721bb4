"""The odds, against icepool and against a plain simulation."""

import functools
import random
import time
from fractions import Fraction

import icepool

from benchmarks.measuring import ROLLBOOK, Figure, medians, peak_megabytes, ratio
from rollbook import Rollbook
from rollbook.books.crusade import rules as crusade
from rollbook.books.crusade.commands import Check as CrusadeCheck
from rollbook.books.crusade.efforts import effort_of
from rollbook.books.crusade.odds import verdicts, victory_points
from rollbook.books.force.commands import Check
from rollbook.books.force.odds.rolls import chance_to_pass, outcomes
from rollbook.books.force.play.checks import attempt_of
from rollbook.books.force.rules.alignment import Points
from rollbook.books.force.rules.checks import outcome_of
from rollbook.core.context import CommandContext
from rollbook.core.dice import Dice
from rollbook.dice.formulas import Pool
from rollbook.dice.odds import spread_of
from rollbook.store.log import LogStore


def measure(folder):
    yield from single_rolls()
    yield from duels()
    yield from advice()
    yield memory(folder)


def prepared(book, prepare, command):
    with Rollbook() as game:
        game.play(f"new Bench rules={book}")
        game.play("add A skill=10")
        return prepare(
            CommandContext(
                game.session().book, LogStore(game.database, game.campaign), Dice(None), 0
            ),
            command,
        )


def ours(chances):
    return {outcome: chances[outcome] for outcome in chances.ways}


def theirs(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def single_rolls():
    """Both sides start from known modifiers, use the same rules, and end with exact fractions."""
    effort = prepared("crusade", effort_of, CrusadeCheck("A", "skill"))
    task = prepared("force", attempt_of, Check("A", "skill", dc=24))

    def score(face):
        return crusade.judge(face, 10, 20, False, False).score

    def our_pool():
        ways, total = spread_of(Pool(8, 10, rule="kh", some=3))
        return {outcome: Fraction(count, total) for outcome, count in ways.items()}

    def their_contest():
        side = icepool.d20.map(score)
        return (side > side).probability(True)

    def their_taint():
        dark = 3 @ icepool.d100 + 20
        return dark.map(lambda d: icepool.coin(61, d + 60)).probability(True)

    questions = {
        "a Star Crusade check": (
            lambda: ours(victory_points(effort))[0],
            lambda: theirs(icepool.d20.map(score))[True, 0],
        ),
        "a contest": (
            lambda: verdicts(effort, effort, "neither").that(lambda v: 0 in v.winners),
            their_contest,
        ),
        "a Force d20 check": (
            lambda: ours(outcomes(task)),
            lambda: theirs(icepool.d20.map(lambda face: outcome_of(face - 14).name)),
        ),
        "temptation with 3 taint": (lambda: chance_to_pass(Points(60, 20), 3), their_taint),
        "8d10kh3": (
            our_pool,
            lambda: theirs(icepool.Die(range(1, 11)).highest(8, 3)),
        ),
    }
    for what, (mine, peer) in questions.items():
        assert mine() == peer(), what
        yield ratio(f"Odds of {what} against icepool", *medians(mine, peer, rounds=101), at_most=1)


def strike(margin, health):
    """Health lost, stamina lost, and the counter bonus, as a script would work them out."""
    if margin >= 13 and health:
        return (margin - 10) // 2, 0, 0
    return (0, (margin - 9) // 2, 0) if margin >= 11 else (0, 0, max(0, -margin - 10))


def icepool_duel():
    swing = icepool.d20 - icepool.d20

    @functools.cache
    def blow(lead):
        return (swing + lead).map(lambda margin: strike(margin, False))

    @functools.cache
    def one_round(lost_a, lost_b, bonus_a, bonus_b):
        if max(lost_a, lost_b) >= 5:
            return lost_a, lost_b, 0, 0

        def after(on_a, on_b):
            lost = min(5, lost_a + on_a[1]), min(5, lost_b + on_b[1])
            return (*lost, 0, 0) if max(lost) >= 5 else (*lost, on_a[2], on_b[2])

        lead = lost_b - lost_a
        return icepool.map(after, blow(bonus_b - 1 - lead), blow(bonus_a + lead), star=False)

    ends = icepool.Die([(0, 0, 0, 0)])
    for _ in range(100):  # many times faster than repeat=100
        ends = ends.map(one_round, star=True)
    return float(ends.map(lambda state: state[0] < 5 <= state[1]).probability(True))


def plain_simulation():
    """Enough health duels for a 95% interval of 0.1 points either way."""
    trials, wins, chance = round(1.96**2 * 0.618 * 0.382 / 0.001**2), 0, random.Random(1).random
    for _ in range(trials):
        health_a = stamina_a = health_b = stamina_b = bonus_a = bonus_b = 0
        while health_a < 5 and stamina_a < 5 and health_b < 5 and stamina_b < 5:
            lead = health_b + stamina_b - health_a - stamina_a
            on_b = strike(int(chance() * 20) - int(chance() * 20) + lead + bonus_a, True)
            on_a = strike(int(chance() * 20) - int(chance() * 20) - 1 - lead + bonus_b, True)
            health_a, stamina_a, bonus_a = health_a + on_a[0], stamina_a + on_a[1], on_a[2]
            health_b, stamina_b, bonus_b = health_b + on_b[0], stamina_b + on_b[1], on_b[2]
        wins += health_a < 5 and stamina_a < 5
    return wins / trials


def duels():
    peers = [
        ("stamina", "icepool's 100 rounds", icepool_duel, 1000),
        ("health", "a plain simulation", plain_simulation, 200),
    ]
    for deal, name, peer, target in peers:
        with Rollbook() as game:
            game.play("new Bench rules=force")
            game.play(f"add A attack=6 defense=5 deal={deal}")
            game.play(f"add B attack=4 defense=6 deal={deal}")
            solved = game.play("odds fight A vs B").result["wins"]["A"]
            (seconds,) = medians(lambda game=game: game.play("odds fight A vs B"), rounds=21)
        start = time.perf_counter()
        assert abs(peer() - solved) < 0.002
        taken = time.perf_counter() - start
        yield ratio(f"The {deal} duel, times faster than {name}", taken, seconds, at_least=target)


def group_fight(game, ours, theirs, dice):
    """A fight after one round, in which everyone rolls tens but for `dice`."""
    sides = [f"A{n}" for n in range(ours)], [f"B{n}" for n in range(theirs)]
    fight = "fight " + " vs ".join(",".join(side) for side in sides)
    game.play("new Bench rules=force")
    for side, skill in zip(sides, (5 + 2 * (ours < theirs), 5), strict=True):
        for name in side:
            game.play(f"add {name} attack={skill} defense={skill} attunement=5 deal=health")
    game.play(fight)
    game.play("set A0 deal=ask")
    for side, target in zip(sides, ("B0", "A0"), strict=True):
        for name in side:
            game.play(f"declare {name} target={target} dice={dice.get(name, '10,10')}")
    return fight


def advice():
    moments = {
        "": ({}, 7),
        ", with a bonus held": ({"A0": "10,12", "B0": "1,10"}, 11),
        ", with a hit to deal": ({"A0": "20,10", "B0": "10,5"}, 3),
    }
    for ours, theirs, rounds in ((3, 6, 5), (25, 25, 1)):
        for moment, (dice, choices) in moments.items():
            with Rollbook() as game:
                lines = "advise A0", f"odds {group_fight(game, ours, theirs, dice)}"
                if ours == 3:  # the large fight is too slow to ask twice
                    assert len(game.play(lines[0]).result["options"]) >= choices
                jobs = (functools.partial(game.play, line) for line in lines)
                times = medians(*jobs, rounds=rounds, clock=time.process_time)
            what = f"Advice for {ours} against {theirs}{moment}, against its odds fight"
            yield ratio(what, *times, at_most=3)


def memory(folder):
    names = [f"F{number:02}" for number in range(50)]
    with Rollbook(folder / "odds.db") as game:
        game.play("new Bench rules=force")
        for name in names:
            game.play(f"add {name} attack=6 defense=5 deal=health")
        game.play("add Wall Soresu=15 attack=0 defense=soresu")
    fights = ["F00 vs F01", "Wall vs F01", "F00,F01 vs F02"]
    fights.append(f"{','.join(names[:25])} vs {','.join(names[25:])}")
    peak = max(
        peak_megabytes(ROLLBOOK, "--db", folder / "odds.db", f"odds fight {f}") for f in fights
    )
    return Figure("Peak memory of odds fight, up to 25 against 25", peak, " MB", at_most=200)
