"""Plausible lines, drawn at random. Most are legal when they come; the rest must be refused."""

import random

from rollbook import Refusal
from tests.support.helpers import OWN

NAMES = ["Kira", "Vorn", "Tam", "Ash"]


def one_or_more(rng):
    """Whom a bookkeeping verb is for."""
    return rng.choice([*NAMES, *NAMES, ",".join(rng.sample(NAMES, 2)), "Extra*"])


def upkeep_line(rng, *rolls):
    name, n = rng.choice(NAMES), rng.randint(1, 4)
    names = one_or_more(rng)
    return rng.choice(
        [
            f"note {name} Ship {rng.choice(['Gull', 'Tern', 'none'])}",
            f"supply {name} Shots {rng.choice([n, f'{n} max=5', 'none'])}",
            f"{rng.choice(['spend', 'gain'])} {names} Shots {n}",
            f"condition {names} Dazed {rng.choice([-n, f'+{n} on={rng.choice(rolls)}', 'none'])}",
        ]
    )


def task_line(rng, difficulty):
    (a, b), task = rng.sample(NAMES, 2), rng.choice(["Vault", "Ledge"])
    change = rng.choice(["each=yes", "each=no", "hidden=yes", "state=open", "state=open"])
    return rng.choice(
        [
            f"task {task} using=str+dex {difficulty} {change}",
            f"task {task} using=str+dex {difficulty} {change}",
            f"call {a},{b} task={task}",
            f"call {a} task={task} withdraw=yes",
            *[f"check {a} task={task}"] * 2,
        ]
    )


def force_cast(rng):
    return [
        f"add {name} str={rng.randint(-1, 8)} will={rng.randint(-2, 6)} Ataru={rng.randint(0, 9)} "
        f"Soresu=3 attunement={rng.randint(0, 9)} light={rng.randint(0, 2) * 20} "
        f"dark={rng.randint(0, 2) * 20} health={rng.randint(0, 6)} stamina={rng.randint(0, 6)} "
        + rng.choice(["", "attack=str+ataru defense=str", "attack=str defense=str auto=yes"])
        for name in NAMES
    ]


def force_line(rng):
    a, b, c, _ = rng.sample(NAMES, 4)

    def one(*choices):
        return rng.choice(choices)

    def maybe(*choices):
        return one(*choices) if rng.random() < 0.3 else ""

    declare = (
        f"declare {a} {one('', 'attack=str+ataru+6 defense=str', 'attack=will defense=soresu')} "
        f"{maybe('arms=force cost=2', 'arms=unarmed')} {maybe('deal=health', 'deal=ask')} "
        f"{maybe('give-up=attack', 'give-up=defense', 'give-up=both')} {maybe('less=2')} "
        f"{maybe('bonus=defense')} {maybe(f'target={b}')} {maybe('dice=19,3', 'secret=yes')} "
        f"{maybe('until=hit', 'until=hurt', 'until=hurt')}"
    )
    rule = one(
        "past-25=cap", "attunement-hit=gain", "dire-stamina=3", "given-up-attack=hurts",
        "meditation-over=dc", "taint=permanent", "declarations=open", "declarations=sealed",
        "defense-only=Ataru", "defense-only=Soresu", "stats=Ataru",
        "posts-a-rank=2",
    )  # fmt: skip
    return one(
        *[declare] * 8,
        *[f"deal {a} {one('stamina', 'health', 'attunement', 'weapon')} {maybe('less=1')}"] * 3,
        f"deal {a} health maim={one('left-hand', 'right-leg', 'head')}",
        f"fight {a} vs {b} {maybe('deadly=no')}",
        f"fight {a},{c} vs {b}",
        f"join {a} with={b}",
        f"advance {a} {maybe('until=hit')}",
        one(
            f"declare {a},{c} {maybe('until=hit', 'until=hurt')}",
            f"set {a},{c} attack=str defense=str",
        ),
        one(f"leave {a}", f"stop {a}", f"waive {a}", f"rule {rule}", "roll 2d6"),
        f"check {a} str dc={rng.randint(5, 28)} "
        + maybe("lifting=yes", f"carrying={b}", "extra=yes"),
        f"check {a} str frees={b}",
        *[task_line(rng, f"dc={rng.randint(5, 25)} {maybe('lifting=yes')}")] * 3,
        f"peril {a} {one('limb', 'chest', 'none')} {maybe('dc=12 using=str', 'hurt=1')}",
        f"amputate {a} left-arm",
        upkeep_line(rng, "str", "defense", "attack,will"),
        f"post {one_or_more(rng)}",
        f"heal {a} {one('bacta', 'droid')} {maybe('posts=4')}",
        f"train {a} {one('ata', 'Push')} {maybe('posts=3')}",
        f"offer {a} to={b} side={one('bonded', 'light', 'dark', 'none')}",
        f"power {a} Push {one('', 'cost=0', 'cost=2', 'cost=4')} {maybe('harm=yes')}",
        f"meditate {a} {maybe('where=lull')} {maybe('practice=Push cost=1', 'practice=Push')}",
        f"tempt {a} {maybe(f'bonded={b}', f'dark={b}')} {maybe('choose=light')}",
        f"choose {a} {one('light', 'dark')}",
        f"adjust {one_or_more(rng)} {one('health', 'stamina', 'attunement')}="
        f"{rng.randint(-6, 9):+}",
        f"set {a} {one('auto=yes', 'auto=no', 'disarmed=no', 'attunement=3', 'soresu=none')} "
        + maybe("training=2.5", "lost=none", "lost=left-hand"),
    )


def crusade_cast(rng):
    return [f"add {name} dex={rng.randint(1, 8)} shoot={rng.randint(0, 8)}" for name in NAMES]


def crusade_line(rng):
    a, b, c = rng.sample(NAMES, 3)
    effort = "dex+shoot " + rng.choice(["", "vs=easy", "plus=Dark,Rain", "minus=Short", "dice=1"])
    sources = rng.choice(["", "plus=shoot minus=none", "plus=none minus=shoot,Short"])
    return rng.choice(
        [
            f"check {a} {effort} {rng.choice(['', '', 'recover=yes', 'secret=yes'])}",
            f"contest {a} {effort} against={b} tie={rng.choice(['both', 'active'])}",
            f"resist {a} {effort}",
            f"resist {b} {effort}",
            upkeep_line(rng, "dex", "shoot"),
            f"adjust {one_or_more(rng)} dex={rng.choice(['+1', '-1'])}",
            rng.choice([f"contest {a} dex against={b},{c}", f"resist {a} {effort} against={b}"]),
            *[task_line(rng, f"vs=easy needs={rng.randint(0, 6)} {sources}")] * 2,
            f"mishap {a} {rng.choice(['hamper', f'bonus to={b}', f'double to={b}'])}",
            rng.choice([f"recover {a}", f"stop {a}", f"set {a} shoot={rng.choice(['4', 'none'])}"]),
            rng.choice(["rule mishap-fails=yes", "rule contest-synergy=difference", "roll d6"]),
        ]
    )


def own_cast(rng):
    return [
        f"add {name} str={rng.randint(-1, 4)} dex={rng.randint(0, 4)} "
        + rng.choice(["", "HP=3", "HP=12 fighting-style=Wild"])
        for name in NAMES
    ]


def own_line(rng):
    """A line for the rules in skirmish.toml."""
    a, b, c, d = rng.sample(NAMES, 4)

    def one(*choices):
        return rng.choice(choices)

    def maybe(*choices):
        return one(*choices) if rng.random() < 0.3 else ""

    return one(
        *[f"attack {a} {one('', f'target={b}', f'target={b}')} {maybe('bonus=+5', 'secret=yes')}"]
        * 4,
        f"attack {a},{c} target={b}",
        *[f"grapple {a} target={b} {maybe('secret=yes', 'dice=6', 'target-brace=1')}"] * 2,
        *[f"respond {a} {maybe('brace=1', f'to={b}')}"] * 3,
        f"fire-bolt {a} target={b},{c} {maybe('power=2')}",
        f"heal {a} target={one(a, b)}",
        f"check {a} {maybe('dice=1,1', 'secret=yes')}",
        *[f"pass {one(a, a, f'{a},{c}')}"] * 2,
        one(f"fight {a} vs {b}", f"fight {a},{c} vs {b}", f"fight {a},{c} vs {b},{d}"),
        one(f"fight {a} vs {b}", f"join {a} with={b}"),
        one(f"leave {a}", f"stop {a}", f"rule overdue={one('pass', 'play')}", "roll 2d6"),
        task_line(rng, f"success=Success against={rng.randint(5, 20)}"),
        upkeep_line(rng, "str", "attack"),
        f"adjust {one_or_more(rng)} {one('HP=-4', 'HP=+5', 'XP=+7', 'Stunned=+1', 'str=-1')}",
        f"refill {one_or_more(rng)} {maybe('only=XP')}",
        f"set {a} {one('HP=2', 'HP=none', 'str=none', 'XP=12', 'fighting-style=Plain')}",
    )


def staff_line(rng):
    """A longer name still answers to the short one, so that play goes on after a rename."""
    name = rng.choice(NAMES)
    return rng.choice(
        [
            *[f'rename {name} "{name} {rng.choice(["Voss", "Kade"])}"'] * 2,
            f"rename {name} {name}",
            f"add Extra like={name} count=2",
            f"retire Extra* back={rng.choice(['yes', 'no'])}",
        ]
    )


def correction(rng):
    return rng.choice(
        [
            "undo",
            f"undo {rng.randint(5, 40)}",
            f"amend {rng.choice(['', rng.randint(5, 40)])} using=3",
            f"amend who={rng.choice(NAMES)} {rng.choice(['attack=str+9', 'vs=easy'])}",
        ]
    )


MAKERS = {
    "force": (force_cast, force_line),
    "crusade": (crusade_cast, crusade_line),
    OWN: (own_cast, own_line),
}


def scene_lines(rng):
    """Going to and from two scenes apart, or ending what is under way in one and closing it."""
    scene = rng.choice(["Garden", "Dream"])
    going = [f"scene {scene} apart=yes closed=no"]
    carry = rng.choice(["progress", "all", "all", "none"])
    stops = [f"stop {name}" for name in NAMES]
    closing = [*going, *stops, f"scene {scene} closed=yes carry={carry}"]
    return rng.choice([going, going, ["scene Hall"], closing])


def script_with_scenes_apart(book, seed, length, corrections=0.0):
    rng = random.Random(seed)
    lines = script(book, seed, length, corrections)
    mixed = lines[: len(NAMES)]
    for line in lines[len(NAMES) :]:
        if rng.random() < 0.15:
            mixed += scene_lines(rng)
        mixed.append(line)
    return mixed


def script(book, seed, length, corrections=0.0):
    rng = random.Random(seed)
    cast, line = MAKERS[book]
    makers, weights = (correction, staff_line, line), (corrections, 0.05, 0.95 - corrections)
    return cast(rng) + [rng.choices(makers, weights)[0](rng) for _ in range(length)]


def attempt(game, line):
    """The answer, or None if the line was refused."""
    try:
        return game.play(line)
    except Refusal:
        return None
