"""`luck`: the faces that were rolled, beside those that fair dice would give."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import erfc, exp, lgamma, sqrt
from math import log as ln

from rollbook.core.records import Data
from rollbook.core.report import Bar, Heading
from rollbook.core.wording import counted
from rollbook.features.audit.verbs import Luck
from rollbook.referee.context import SeatContext

_MOST_CHARTS = 3
_MOST_BARS = 20
_FEWEST = 10  # rolls, for the average to be near enough normal
_FEWEST_A_BAR = 5  # expected rolls, for the chi-squared test to hold
_GRADES = ((0.05, "nothing unusual"), (0.001, "a little unusual"), (0, "very unusual"))


def luck(ctx: SeatContext, command: Luck) -> None:
    """Undone rolls count, since they were rolled. A die that amend kept counts once."""
    log, name = ctx.store.log, command.name
    rolled, by_hand = defaultdict[int, Counter[int]](Counter), 0
    for entry in log.between(1, length := log.length()):
        ctx.progress(entry.number / length)
        for die in ctx.secrecy.dice_of(entry):
            if not die.kept and (not name or name == log.renames.today(entry.number)(die.who)):
                by_hand += die.by_hand
                if not die.by_hand and die.sides > 1:
                    rolled[die.sides][die.face] += 1
    commonest = sorted(rolled, key=lambda sides: -rolled[sides].total())
    dice = {f"d{sides}": _chart(ctx, sides, rolled[sides]) for sides in commonest[:_MOST_CHARTS]}
    if not rolled:
        ctx.say("The referee has rolled no dice yet.")
    if others := sum(rolled[sides].total() for sides in commonest[_MOST_CHARTS:]):
        ctx.say(f"Not charted: {counted(others, 'roll')} of rarer dice.", "aside")
    if by_hand:
        ctx.say(f"Counted apart: {counted(by_hand, 'face')} entered by hand.", "aside")
    total = sum(faces.total() for faces in rolled.values())
    ctx.title = f"{name}'s luck" if name else "The luck of the table"
    ctx.result = {"rolled": total, "by_hand": by_hand, "dice": dice}


def _chart(ctx: SeatContext, sides: int, faces: Counter[int]) -> Data:
    rolls, bars = faces.total(), sides if sides <= _MOST_BARS else 10
    edges = [sides * bar // bars for bar in range(bars + 1)]
    rows = {
        str(high) if high == low + 1 else f"{low + 1} to {high}": (
            sum(count for face, count in faces.items() if low < face <= high),
            rolls * (high - low) / sides,
        )
        for low, high in pairwise(edges)
    }
    peak = max(seen for seen, _ in rows.values())
    ctx.tell(Heading(f"{counted(rolls, 'roll')} of a d{sides}"))
    ctx.blocks += [
        Bar(f"× face {label} ({round(expected, 1):,g} expected)", seen / peak, f"{seen:,}")
        for label, (seen, expected) in rows.items()
    ]
    # In shares of the die, which keeps the numbers small however many sides it has.
    offset = sum((2 * face - sides - 1) * count for face, count in faces.items())
    lean = offset / (2 * sides * rolls)
    chance = erfc(abs(lean) * sqrt(6 * rolls / (1 - 1 / sides**2)))
    if all(expected >= _FEWEST_A_BAR for _, expected in rows.values()):
        unevenness = sum((seen - expected) ** 2 / expected for seen, expected in rows.values())
        chance = min(1, 2 * min(chance, chi_squared_tail(unevenness, bars - 1)))  # for two tests
    ctx.say(_verdict(rolls, lean, max(chance, 1e-300)))
    return {
        "rolls": rolls,
        "faces": {label: seen for label, (seen, _) in rows.items()},
        "expected": {label: expected for label, (_, expected) in rows.items()},
        "chance": chance if rolls >= _FEWEST else None,
    }


def _verdict(rolls: int, lean: float, chance: float) -> str:
    if rolls < _FEWEST:
        return "That is too few rolls to say anything."
    from rollbook.core.chances import likelihood  # fractions are slow to import

    run = "These ran " + ("high" if lean > 0.02 else "low" if lean < -0.02 else "level")
    if chance > 0.5:
        return f"{run}, and are quite ordinary: most runs of fair dice stray further."
    grade = next(grade for least, grade in _GRADES if chance > least)
    return f"{run}, and are {grade}. The chance that fair dice stray so far: {likelihood(chance)}."


def chi_squared_tail(value: float, freedom: int) -> float:
    """The upper incomplete gamma function, which at whole and half numbers is a finite sum."""
    if not value:
        return 1.0
    half, start = value / 2, freedom % 2 / 2
    powers = (start + step for step in range(freedom // 2))
    tail = sum(exp(power * ln(half) - half - lgamma(power + 1)) for power in powers)
    return tail + (erfc(sqrt(half)) if start else 0)
