"""The chances of a move that is still being typed. Odds can be slow, so this is a job."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from msgspec import Struct, field

from rollbook.books.own.formulas.tree import Named, walk
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.impossible import impossible_outcomes
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.mistakes import BadRules
from rollbook.books.own.rules.odds import move_odds, outcome_odds
from rollbook.books.own.rules.standing import Play
from rollbook.books.own.rules.writing import to_data
from rollbook.core.chances import exact, percent
from rollbook.core.refusal import Refusal
from rollbook.core.report import Line
from rollbook.features.own_rules.changing import present_rules
from rollbook.referee.session import Session
from rollbook.web.own_rules.amount_odds import AmountOdds, amount_odds
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.explaining import explain
from rollbook.web.own_rules.parts import PARTS
from rollbook.web.own_rules.samples import (
    SampleBox,
    changed_by,
    sample_boxes,
    sample_play,
    with_usual_pools,
)
from rollbook.web.own_rules.trying import tried
from rollbook.web.own_rules.typed import Typed

FACES = "_faces"

_VERB = "the-move-being-typed"  # so that it has chances before it has a name
_LONGEST_FRACTION = 24  # characters
_MOST_SINGLE_AMOUNTS = 30  # a table with more is grouped into ranges
_MOST_RANGES = 20


class Chance(Struct, frozen=True):
    outcome: str
    share: float
    percent: str
    fraction: str  # empty if it is too long to read


class AmountTable(Struct, frozen=True):
    heading: str
    rows: list[tuple[Chance, Chance]]  # of each amount or range, and of that or more


class Chart(Struct):
    chances: list[Chance] = field(default_factory=list)
    obstacle: str = ""  # why there are none
    warnings: list[str] = field(default_factory=list)
    amounts: list[AmountTable] = field(default_factory=list)
    amount_notes: list[str] = field(default_factory=list)
    samples: list[SampleBox] = field(default_factory=list)
    tried: list[Line] = field(default_factory=list)


def chart_of(session: Session, typed: Typed, saved_as: str, sent: Mapping[str, str]) -> Chart:
    """`sent` has the sample sheets and the faces. A follow-up is charted as if it were a move."""
    chart = Chart()
    try:
        rules = _rules_with(session, typed, saved_as)
        chart.samples = sample_boxes(rules, _VERB)
        play = sample_play(rules, _VERB, chart.samples, sent)
        chart.samples = with_usual_pools(rules, chart.samples, play)
        if faces := sent.get(FACES, "").strip():
            chart.tried = tried(rules, play, faces)
        _add_chances(chart, rules, play)
        _add_amounts(chart, rules, play)
    except Refusal as refusal:
        chart.obstacle = refusal.cause
    return chart


def _rules_with(session: Session, typed: Typed, saved_as: str) -> Rules:
    file = to_data(load_rules(present_rules(session).text).file)
    file.get("moves", {}).pop(saved_as, None)
    boxes = Boxes(typed)
    file = PARTS["moves"].put(file, boxes, _VERB)
    for number, outcome in enumerate(file["moves"][_VERB]["outcomes"], 1):
        outcome["name"] = outcome["name"] or f"Outcome {number}"
    causes = []
    if not boxes.faults:
        try:
            return load_rules(file)
        except BadRules as refusal:
            causes = explain(refusal.mistakes, boxes)
    causes += [f"{_where(box)}{cause}" for box, cause in boxes.faults.items()]
    raise Refusal("malformed", causes[0])


def _where(box: str) -> str:
    key, *rest = box.split(".")
    if key == "outcomes" and rest:
        return f"Outcome {int(rest[0]) + 1}: "
    return f"{key.capitalize()}: " if key in ("roll", "against") else ""


def _add_chances(chart: Chart, rules: Rules, play: Play) -> None:
    impossible = impossible_outcomes(rules, _VERB)
    for name in impossible:
        chart.warnings.append(
            f"“{name}” can never happen. The dice cannot reach it, or an outcome above it "
            "always comes first."
        )
    if _ignores_against(rules):
        chart.warnings.append("No outcome looks at what the roll is against.")
    if rarer := rules.moves[_VERB].rolls_under:
        chart.warnings.append(
            f"A bonus is added to the roll, and so makes “{rarer}” rarer. To have it help, type "
            "modifier in the box for “Against”, and add the stat to that."
        )
    for name, chance in outcome_odds(rules, play).items():
        chart.chances.append(_chance(name, chance))
        if not chance and name not in impossible:
            chart.warnings.append(f"“{name}” cannot happen with these sample sheets.")


def _add_amounts(chart: Chart, rules: Rules, play: Play) -> None:
    changed = changed_by(rules, _VERB)
    try:
        endings = move_odds(rules, play) if changed else []
    except Refusal:  # The outcomes' chances still stand.
        chart.amount_notes.append("The chances of each amount would take too long to work out.")
        return
    for each in changed:
        if each.of_target and not play.targets:
            continue
        standing = play.targets[0].standing if each.of_target else play.actor.standing
        odds = amount_odds(rules, standing, each.name, endings)
        chart.amounts += map(_amount_table, odds)
        if not odds:
            chart.amount_notes.append(
                f"{standing.name}'s {each.name} never changes. If it is full or empty, give it "
                "another number on the sample sheet."
            )


def _amount_table(odds: AmountOdds) -> AmountTable:
    """If there are too many amounts to read, neighbours share a row."""
    size = 1
    if len(odds.amounts) > _MOST_SINGLE_AMOUNTS:
        size = ceil(len(odds.amounts) / _MOST_RANGES)
    rows = []
    for start in range(0, len(odds.amounts), size):
        group = odds.amounts[start : start + size]
        points = str(group[0].points)
        if len(group) > 1:
            points += f" to {group[-1].points}"
        within = sum((amount.exactly for amount in group), Fraction(0))
        rows.append((_chance(points, within), _chance(points, group[0].or_more)))
    return AmountTable(odds.heading, rows)


def _ignores_against(rules: Rules) -> bool:
    formulas = [each.formula for place, each in rules.parsed.items() if _VERB in place]
    is_used = any(node in (Named("against"), Named("margin")) for node in walk(*formulas))
    return rules.file.moves[_VERB].against is not None and not is_used


def _chance(outcome: str, chance: Fraction) -> Chance:
    fraction = exact(chance)
    is_readable = "/" in fraction and len(fraction) <= _LONGEST_FRACTION
    return Chance(outcome, float(chance), percent(chance), fraction if is_readable else "")
