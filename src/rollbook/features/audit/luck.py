"""`luck`: the faces that were rolled, beside those that fair dice would give."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import erfc, exp, lgamma, sqrt
from math import log as ln
from typing import NamedTuple

from rollbook.core.records import Data
from rollbook.core.report import Bar, Heading
from rollbook.core.wording import counted
from rollbook.features.audit.verbs import Luck
from rollbook.referee.context import SeatContext

_MOST_CHARTS = 3
_MOST_BARS = 20
_FEWEST = 10  # rolls, for the average to be near enough normal
_FEWEST_A_BAR = 5  # expected rolls, for the chi-squared test to hold
_BARS_OF_A_LARGE_DIE = 10
_LEVEL = 0.02  # a lean that is no further than this from 0 is neither high nor low
_LEAST_CHANCE = 1e-300  # in place of one that is too small for a float


class _Span(NamedTuple):
    """One bar of a chart: how often a face, or a run of faces, came up."""

    label: str
    seen: int
    expected: float


def luck(ctx: SeatContext, command: Luck) -> None:
    rolled, by_hand = _count_faces(ctx, command.name)
    commonest = sorted(rolled, key=lambda sides: -rolled[sides].total())
    dice = {}
    for sides in commonest[:_MOST_CHARTS]:
        dice[f"d{sides}"] = _chart(ctx, sides, rolled[sides])
    if not rolled:
        ctx.say("The referee has rolled no dice yet.")
    if others := sum(rolled[sides].total() for sides in commonest[_MOST_CHARTS:]):
        ctx.say(f"Not charted: {counted(others, 'roll')} of rarer dice.", "aside")
    if by_hand:
        ctx.say(f"Counted apart: {counted(by_hand, 'face')} entered by hand.", "aside")
    total = sum(faces.total() for faces in rolled.values())
    ctx.title = f"{command.name}'s luck" if command.name else "The luck of the table"
    ctx.result = {"rolled": total, "by_hand": by_hand, "dice": dice}


def _count_faces(ctx: SeatContext, name: str | None) -> tuple[dict[int, Counter[int]], int]:
    """The faces that the referee rolled on each size of die, and how many were entered by hand.

    Undone rolls count, since they were rolled. A die that amend kept counts once.
    """
    log = ctx.store.log
    length = log.length()
    rolled: dict[int, Counter[int]] = defaultdict(Counter)
    by_hand = 0
    for entry in log.between(1, length):
        ctx.progress(entry.number / length)
        for die in ctx.secrecy.dice_of(entry):
            if die.kept:
                continue
            if name and name != log.renames.today(entry.number)(die.who):
                continue
            if die.by_hand:
                by_hand += 1
            elif die.sides > 1:
                rolled[die.sides][die.face] += 1
    return rolled, by_hand


def _chart(ctx: SeatContext, sides: int, faces: Counter[int]) -> Data:
    """Add one die's chart and verdict to the report, and return their figures."""
    rolls = faces.total()
    spans = _spans(sides, faces)
    peak = max(span.seen for span in spans)
    ctx.tell(Heading(f"{counted(rolls, 'roll')} of a d{sides}"))
    for span in spans:
        label = f"× face {span.label} ({round(span.expected, 1):,g} expected)"
        ctx.blocks.append(Bar(label, span.seen / peak, f"{span.seen:,}"))
    lean = _lean(sides, faces)
    chance = _chance_if_fair(sides, rolls, lean, spans)
    ctx.say(_verdict(rolls, lean, max(chance, _LEAST_CHANCE)))
    return {
        "rolls": rolls,
        "faces": {span.label: span.seen for span in spans},
        "expected": {span.label: span.expected for span in spans},
        "chance": chance if rolls >= _FEWEST else None,
    }


def _spans(sides: int, faces: Counter[int]) -> list[_Span]:
    rolls = faces.total()
    bars = sides if sides <= _MOST_BARS else _BARS_OF_A_LARGE_DIE
    edges = [sides * bar // bars for bar in range(bars + 1)]
    spans = []
    for low, high in pairwise(edges):
        label = str(high) if high == low + 1 else f"{low + 1} to {high}"
        seen = sum(count for face, count in faces.items() if low < face <= high)
        spans.append(_Span(label, seen, rolls * (high - low) / sides))
    return spans


def _lean(sides: int, faces: Counter[int]) -> float:
    """How far the average is above a fair die's, as a share of the die, so that it stays small."""
    offset = sum((2 * face - sides - 1) * count for face, count in faces.items())
    return offset / (2 * sides * faces.total())


def _chance_if_fair(sides: int, rolls: int, lean: float, spans: list[_Span]) -> float:
    """The chance that fair dice lean this far, or fall this unevenly."""
    of_lean = erfc(abs(lean) * sqrt(6 * rolls / (1 - 1 / sides**2)))
    if any(span.expected < _FEWEST_A_BAR for span in spans):
        return of_lean
    unevenness = sum((span.seen - span.expected) ** 2 / span.expected for span in spans)
    of_unevenness = chi_squared_tail(unevenness, len(spans) - 1)
    # Either of two tests could raise a false alarm, so the smaller chance is doubled.
    return min(1, 2 * min(of_lean, of_unevenness))


def _verdict(rolls: int, lean: float, chance: float) -> str:
    if rolls < _FEWEST:
        return "That is too few rolls to say anything."
    from rollbook.core.chances import likelihood  # fractions are slow to import

    run = f"These ran {_direction(lean)}"
    if chance > 0.5:
        return f"{run}, and are quite ordinary: most runs of fair dice stray further."
    grade = _grade(chance)
    return f"{run}, and are {grade}. The chance that fair dice stray so far: {likelihood(chance)}."


def _direction(lean: float) -> str:
    if lean > _LEVEL:
        return "high"
    if lean < -_LEVEL:
        return "low"
    return "level"


def _grade(chance: float) -> str:
    if chance > 0.05:
        return "nothing unusual"
    if chance > 0.001:
        return "a little unusual"
    return "very unusual"


def chi_squared_tail(value: float, freedom: int) -> float:
    """The chance that a chi-squared statistic is at least this large.

    It is the upper incomplete gamma function, which at whole and half numbers is a finite sum.
    """
    if not value:
        return 1.0
    half = value / 2
    is_odd = freedom % 2 == 1
    first_power = 0.5 if is_odd else 0.0
    powers = [first_power + step for step in range(freedom // 2)]
    tail = sum(exp(power * ln(half) - half - lgamma(power + 1)) for power in powers)
    if is_odd:
        tail += erfc(sqrt(half))
    return tail
