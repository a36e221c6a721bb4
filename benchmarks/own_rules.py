"""A group's own rules: their odds, and the cost of a move."""

import random
import time

import icepool

from benchmarks.measuring import Figure, medians, ratio
from rollbook import Rollbook
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.odds import outcome_odds
from rollbook.books.own.rules.standing import Party, Play, Standing

RULES = """title = "Bench"
[stats]
Skill = 3
Guard = 12

[pools.HP]
full = 50
out = 0

[moves.strike]
roll = "d20 + Skill"
against = "target.Guard"
outcomes = [
  { name = "Hit", when = "roll >= against", target_loses = { HP = "d20" } },
  { name = "Miss" },
]

[moves.smite]
outcomes = [{ name = "Hit", target_loses = { HP = "d20" } }]

[moves.act]
roll = "2d6 + Skill"
outcomes = [
  { name = "Strong", when = "roll >= 10" },
  { name = "Weak", when = "roll >= 7" },
  { name = "Miss" },
]

[moves.clash]
roll = "d20 + Skill"
against = "d20"
outcomes = [
  { name = "Critical", when = "margin >= 11" },
  { name = "Hit", when = "margin >= 1" },
  { name = "Counter", when = "margin <= -11" },
  { name = "Dodge" },
]

[moves.try]
roll = "d100"
outcomes = [{ name = "Pass", when = "roll <= 15 * Skill" }, { name = "Fail" }]

[moves.pool]
roll = "(Skill + 3)d10>=7"
outcomes = [
  { name = "Great", when = "roll >= 4" },
  { name = "Pass", when = "roll >= 1" },
  { name = "Fail" },
]

[moves.best]
roll = "4d6kh3"
outcomes = [{ name = "High", when = "roll >= 13" }, { name = "Low" }]
"""
CPU = time.process_time


def measure(folder):
    for verb, peer in PEERS.items():
        yield a_moves_odds(verb, peer)
    path = folder / "bench-rules.toml"
    path.write_text(RULES, "utf-8")
    with Rollbook(folder / "own.db") as own, Rollbook(folder / "force.db") as force:
        own.play(f'new Bench rules="{path.as_posix()}"')
        own.play("add Ana")
        own.play("add Bo")
        yield from duels(own)
        yield a_move(own, force)


def band(value, *bands, otherwise):
    for least, name in bands:
        if value >= least:
            return name
    return otherwise


def die(sides):
    """A new die, since icepool's own d20 remembers its sums."""
    return icepool.Die(range(1, sides + 1))


def clash(margin):
    return band(margin, (11, "Critical"), (1, "Hit"), (-10, "Dodge"), otherwise="Counter")


PEERS = {
    "strike": lambda: die(20).map(lambda face: "Hit" if face + 3 >= 12 else "Miss"),
    "act": lambda: (2 @ die(6)).map(
        lambda dice: band(dice + 3, (10, "Strong"), (7, "Weak"), otherwise="Miss")
    ),
    "clash": lambda: (die(20) - die(20)).map(lambda lead: clash(lead + 3)),
    "try": lambda: die(100).map(lambda face: "Pass" if face <= 45 else "Fail"),
    "pool": lambda: (6 @ (die(10) >= 7)).map(
        lambda hits: band(hits, (4, "Great"), (1, "Pass"), otherwise="Fail")
    ),
    "best": lambda: die(6).highest(4, 3).map(lambda total: "High" if total >= 13 else "Low"),
}


def a_moves_odds(verb, peer):
    """The rules are loaded afresh for each round, off the clock, so nothing is remembered."""
    move = load_rules(RULES).moves[verb]
    targets = (Party(Standing("Bo")),) if move.needs_target else ()
    play = Play(verb, Party(Standing("Ana")), targets)
    loaded = []

    def load():
        loaded[:] = [load_rules(RULES)]

    def ours():
        return outcome_odds(loaded[0], play)

    def theirs():
        outcomes = peer()
        return dict(zip(outcomes.outcomes(), outcomes.probabilities(), strict=True))

    load()
    assert ours() == theirs(), verb
    # Each side follows a load, which leaves the processor's own caches equally cold for both.
    _, mine, _, icepools = medians(load, ours, load, theirs, rounds=101, clock=CPU)
    return ratio(f"Odds of {move.written.roll} ({verb}) against icepool", mine, icepools, at_most=1)


def sure_hits(trials, chance):
    wins = 0
    for _ in range(trials):
        ana = bo = 50
        while ana > 0:
            bo -= int(chance() * 20) + 1
            if bo <= 0:
                wins += 1
                break
            ana -= int(chance() * 20) + 1
    return wins / trials


def rolls_to_hit(trials, chance):
    wins = 0
    for _ in range(trials):
        ana = bo = 50
        while ana > 0:
            if int(chance() * 20) + 1 + 3 >= 12:
                bo -= int(chance() * 20) + 1
            if bo <= 0:
                wins += 1
                break
            if int(chance() * 20) + 1 + 3 >= 12:
                ana -= int(chance() * 20) + 1
    return wins / trials


def duels(own):
    """Each simulation has just enough trials for a 95% interval of 0.1 points either way."""
    peers = [("strike", "a roll to hit", rolls_to_hit), ("smite", "sure hits", sure_hits)]
    for verb, kind, simulation in peers:
        line = f"odds fight Ana vs Bo move={verb}"
        result = own.play(line).result
        assert result["method"] == "solved"
        solved = result["wins"]["Ana"]
        trials = round(1.96**2 * solved * (1 - solved) / 0.001**2)
        start = CPU()
        simulated = simulation(trials, random.Random(1).random)
        theirs = CPU() - start
        assert abs(simulated - solved) < 0.002
        (ours,) = medians(lambda line=line: own.play(line), rounds=11, clock=CPU)
        yield Figure(
            f"A duel of 50 HP with {kind} and a d20 for damage, faster than a plain simulation",
            theirs / ours,
            "x",
            at_least=20,
            detail=f"{ours * 1e3:,.1f} ms, {theirs * 1e3:,.0f} ms",
        )


def a_move(own, force):
    own.play("add Wall HP=1000000")
    force.play("new Bench rules=force")
    force.play("add Kira str=3 stamina=1000000")
    times = medians(
        lambda: own.play("strike Ana target=Wall"),
        lambda: force.play("check Kira 99 dc=5"),
        rounds=501,
        clock=CPU,
    )
    return ratio("A move with a target and damage, against a Force d20 check", *times, at_most=1.5)
