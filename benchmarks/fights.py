"""How often a fight needs its players, and how long its reports are."""

import random

from benchmarks.measuring import Figure
from rollbook import Rollbook, as_text

DUELS = 200
GROUP_FIGHTS = 200
SKIRMISHES = 20
HEROES = ["Kira", "Tam", "Obi"]
TROOPERS = [f"T{number}" for number in range(1, 7)]
SHEET = "str=3 Ataru=3 attack=str+ataru defense=str+ataru"


def seeded(seed):
    rng = random.Random(seed)
    book = Rollbook(dice=lambda sides: rng.randint(1, sides))
    book.play("new Bench rules=force")
    return book


def declarations(seed, options):
    """Those that Kira's player sends in one duel. Every hit is dealt as stamina."""
    with seeded(seed) as book:
        for name in ("Kira", "Vorn"):
            book.play(f"add {name} {SHEET} deal=stamina")
        awaited, sent = book.play("fight Kira vs Vorn").result["waiting_on"], 0
        while awaited:
            sent += awaited[0] == "Kira"
            awaited = book.play(f"declare {awaited[0]} {options}").result["waiting_on"]
        return sent


def three_against_six(book, troopers=""):
    for name in HEROES:
        book.play(f"add {name} {SHEET}")
    for name in TROOPERS:
        book.play(f"add {name} attack=1 defense=1 {troopers}")
    return book.play(f"fight {','.join(HEROES)} vs {','.join(TROOPERS)} deadly=no")


def sent_in_a_group_fight(seed, until, spread):
    """All that three players send in one fight. Only `until` differs between the two sides.

    They always give a standing order, and name their damage in it, so neither side is ever asked
    for that. Each keeps a target until it falls, and then takes the least attacked trooper if
    they `spread` out, or else the first.
    """
    with seeded(seed) as book:
        result = three_against_six(book, "auto=yes").result
        targets = {}
        sent = 0
        while awaited := result["waiting_on"]:
            name = awaited[0]
            standing = [each for each in TROOPERS if book.play(f"sheet {each}").result["fighting"]]
            if targets.get(name) not in standing:
                least_attacked = min(standing, key=list(targets.values()).count)
                targets[name] = least_attacked if spread else standing[0]
            order = f"declare {name} target={targets[name]} deal=stamina until={until}"
            result = book.play(order).result
            sent += 1
        assert "victors" in result
        return sent


def group_fights(style, spread, at_most):
    lasting, until_a_hit = (
        sum(sent_in_a_group_fight(seed, until, spread) for seed in range(GROUP_FIGHTS))
        for until in ("hurt", "hit")
    )
    return Figure(
        f"Declarations and damage choices in {GROUP_FIGHTS} fights of 3 against 6, {style}, "
        "with orders until hurt against orders until a hit",
        lasting / until_a_hit,
        "x",
        detail=f"{lasting / GROUP_FIGHTS:.1f} a fight, {until_a_hit / GROUP_FIGHTS:.1f} a fight",
        at_most=at_most,
    )


def brief_rounds(seed):
    """The lines in each round of three against six."""
    with seeded(seed) as book:
        answer = three_against_six(book)
        while awaited := answer.result["waiting_on"]:
            answer = book.play(f"advance {awaited[0]}")
            yield len(as_text(book.play("show brief=yes")).splitlines())


def measure(folder):
    standing, plain = (
        sum(declarations(seed, options) for seed in range(DUELS)) for options in ("until=hit", "")
    )
    yield Figure(
        f"A player's declarations in {DUELS} duels, with standing orders against without",
        standing / plain,
        "x",
        at_most=0.35,
        detail=f"{standing / DUELS:.1f} a duel, {plain / DUELS:.1f} a duel",
    )
    yield group_fights("each on a target of their own", spread=True, at_most=0.5)
    yield group_fights("all on one target", spread=False, at_most=1)
    longest = max(lines for seed in range(SKIRMISHES) for lines in brief_rounds(seed))
    yield Figure("The longest brief round of 3 against 6", longest, " lines", at_most=15)
