"""Checking the dice and the outcomes of a move or a follow-up."""

from msgspec.structs import replace

from rollbook.books.own.formulas.plans import MARGIN, Line, uses_of
from rollbook.books.own.formulas.readings import Natural, NthDie, Reading
from rollbook.books.own.formulas.tree import Node, has_dice, walk
from rollbook.books.own.formulas.vocabulary import Meaning, Vocabulary
from rollbook.books.own.rules.checked import CheckedOutcome, CheckedRoll
from rollbook.books.own.rules.checks.names import check_count, check_distinct
from rollbook.books.own.rules.checks.outcomes import (
    check_lines,
    check_outcome,
    ordered,
    with_values,
)
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.file import FollowUp, Formula
from rollbook.books.own.rules.limits import MOST_READINGS, MOST_ROWS
from rollbook.books.own.rules.mistakes import Place


def check_roll(reader: Reader, part: FollowUp, place: Place, vocabulary: Vocabulary) -> CheckedRoll:
    if part.roll is None and part.against is not None:
        reader.mistakes.add((*place, "roll"), "There is an against, so there must be a roll.")
    vocabulary = with_values(reader, part.values, place, _with_roll_words(part, vocabulary))
    lines = _lines(reader, part, place, vocabulary)
    outcomes = _outcomes(reader, part, place, vocabulary)
    names = [line.name for line in lines]
    after_roll = names.index("roll") + 1 if "roll" in names else 0
    after_against = names.index("against") + 1 if "against" in names else 0
    if 0 < after_against < after_roll:
        reader.mistakes.add((*place, "roll"), "The roll comes first, so it cannot use against.")
    answer = [replace(line, by_target=True) for line in lines[after_roll:after_against]]
    rest = answer + lines[max(after_roll, after_against) :]
    roll = CheckedRoll(tuple(lines[:after_roll]), tuple(rest), outcomes)
    _check_readings(reader, roll, place)
    return roll


def _with_roll_words(part: FollowUp, vocabulary: Vocabulary) -> Vocabulary:
    words = []
    elsewhere = dict(vocabulary.elsewhere)
    if part.roll is not None:
        words += ["roll", "face"]
    if part.against is not None:
        words += ["against", "margin"]
    else:
        elsewhere["against"] = "The roll is against nothing. Give it an against first."
        elsewhere["margin"] = "There is a margin only where the roll has an against."
    own = vocabulary.own | {word: Meaning(word, "roll") for word in words}
    return replace(vocabulary, own=own, elsewhere=elsewhere)


def _lines(reader: Reader, part: FollowUp, place: Place, vocabulary: Vocabulary) -> list[Line]:
    sides: dict[str, tuple[Place, Formula]] = {}
    if part.roll is not None:
        sides["roll"] = (*place, "roll"), part.roll
    if part.against is not None:
        sides["against"] = (*place, "against"), part.against
    lines = {
        name: replace(line, rounded=True, halves=reader.file.halves)
        for name, line in check_lines(reader, sides, vocabulary).items()
    }
    if len(sides) == 2:
        lines["margin"] = MARGIN
    values = {name: ((*place, "values", name), each) for name, each in part.values.items()}
    lines |= check_lines(reader, values, vocabulary)
    places = {name: where for name, (where, _) in (sides | values).items()}
    return ordered(reader, lines, {"margin": (*place, "against")} | places)


def _outcomes(
    reader: Reader, part: FollowUp, place: Place, vocabulary: Vocabulary
) -> tuple[CheckedOutcome, ...]:
    mistakes = reader.mistakes
    place = (*place, "outcomes")
    check_count(part.outcomes, MOST_ROWS, place, mistakes)
    if not part.outcomes:
        mistakes.add(place, "There must be at least one outcome.")
    names = [((*place, n, "name"), outcome.name) for n, outcome in enumerate(part.outcomes)]
    check_distinct(names, mistakes)
    checked = []
    for n, outcome in enumerate(part.outcomes):
        is_last = n == len(part.outcomes) - 1
        if is_last and outcome.when is not None:
            cause = "The last outcome is played when no other is, so it has no when."
            mistakes.add((*place, n, "when"), cause)
        if not is_last and outcome.when is None:
            mistakes.add(
                (*place, n, "when"), "Every outcome but the last must say when it happens."
            )
        checked.append(check_outcome(reader, outcome, (*place, n), vocabulary))
    return tuple(checked)


def _check_readings(reader: Reader, roll: CheckedRoll, place: Place) -> None:
    """Check that whatever has its dice read has some."""
    if any(where[:2] == place for where in reader.unread):
        return
    with_dice = {name for name, line in roll.lines.items() if has_dice(line)}
    with_dice |= {line.name for each in roll.outcomes for line in each.values if has_dice(line)}
    slow_readings: list[Node] = []
    for where, parsed in reader.parsed.items():
        if where[:2] != place:
            continue
        for name, _ in uses_of([parsed.formula]).readings:
            if name not in with_dice:
                reader.mistakes.add(where, f'"{name}" has no dice of its own to read.')
        slow_readings += filter(_reads_every_die, walk(parsed.formula))
    if len(slow_readings) > MOST_READINGS:
        cause = (
            f"One move uses count, each, highest, lowest and matches at most {MOST_READINGS} times."
        )
        reader.mistakes.add(place, cause, "limit")


def _reads_every_die(node: Node) -> bool:
    return isinstance(node, Reading) and not isinstance(node, NthDie | Natural)
