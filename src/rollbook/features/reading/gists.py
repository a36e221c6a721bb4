"""A result in one line. It is made from a seat's own view of the report, so it tells no more."""

from msgspec import Struct, convert
from msgspec.structs import replace

from rollbook.core.book import Book
from rollbook.core.names import fold
from rollbook.core.records import Character, is_of, key_of
from rollbook.core.report import BY_HAND, Fact, Line, Report, Roll, State
from rollbook.store.entry import Entry

MOST_LINES = 4
MOST_BRIEF_LINES = 6  # A round has one for each character in it.
MOST_TOTALS = 4
MOST_STATES = 3

_BY_HAND_NOTE = f" ({BY_HAND})"


class Gist(Struct, frozen=True):
    """What follows a result's title, when the working is folded away."""

    totals: str
    verdict: list[Line]
    changed: list[State]
    marks: list[str]
    has_more: bool  # whether some of those were left out, to keep it short


def gist_of(report: Report, entry: Entry, book: Book) -> Gist:
    rolls = report.rolls
    states = [block for block in report.blocks if isinstance(block, State)]
    changed = [state for state in states if _has_changed(state.who, entry, book)]
    marks = list(report.marks)
    by_hand = any(roll.by_hand for roll in rolls)
    most_lines = MOST_LINES
    if report.brief:  # its lines have the totals in them
        lines = [_unmarked(line) for line in _telling(list(report.brief))]
        by_hand = by_hand or any(_BY_HAND_NOTE in line.text for line in report.brief)
        most_lines = MOST_BRIEF_LINES
        rolls = []
    else:
        lines = _telling([block for block in report.blocks if isinstance(block, Line)])
        if not rolls and _edits_a_sheet(entry):
            lines = _changed_rows(report) + lines
    if by_hand:
        marks.append(BY_HAND)
    verdict = _weightiest(lines, most_lines)
    changed = [state for state in changed if not _is_told(state, verdict)]
    has_more = len(lines) > most_lines or len(rolls) > MOST_TOTALS or len(changed) > MOST_STATES
    totals = _totals(rolls[:MOST_TOTALS])
    return Gist(totals, verdict, changed[:MOST_STATES], marks, has_more)


def _is_told(state: State, lines: list[Line]) -> bool:
    """Whether one of the lines already says all of how the character stands."""
    return any(line.text.startswith(f"{state.who} is {state.text}") for line in lines)


def _unmarked(line: Line) -> Line:
    """The line without its note on entered dice, which the gist gives once for all."""
    return replace(line, text=line.text.replace(_BY_HAND_NOTE, ""))


def _edits_a_sheet(entry: Entry) -> bool:
    return any(
        is_of(each.key, Character) and each.before and each.after for each in entry.played_changes
    )


def _changed_rows(report: Report) -> list[Line]:
    """A line for each row of a sheet that an edit reports."""
    lines = []
    for block in report.blocks:
        if isinstance(block, Fact):
            whose = f"{block.about}'s " if block.about else ""
            lines.append(Line(f"{whose}{block.label}: {block.text}."))
    return lines


def _telling(lines: list[Line]) -> list[Line]:
    """The lines that say what happened, without asides, or lines that only introduce others."""
    return [
        line for line in lines if line.text and line.tone != "aside" and not line.text.endswith(":")
    ]


def _weightiest(lines: list[Line], most: int) -> list[Line]:
    """A few lines, in their order. Good and bad news is kept first, and then what led up to it."""
    news = [place for place, line in enumerate(lines) if line.tone != "plain"]
    last_news = max(news, default=len(lines))
    places = sorted(range(len(lines)), key=lambda place: (place in news, place < last_news, place))
    return [lines[place] for place in sorted(places[-most:])]


def _totals(rolls: list[Roll]) -> str:
    if len(rolls) == 1 and rolls[0].against:
        return f"{rolls[0].total} against {rolls[0].against}"
    if len(rolls) == 1:
        return str(rolls[0].total)
    return ", ".join(f"{roll.who} {roll.total}".strip() for roll in rolls)


def _has_changed(name: str, entry: Entry, book: Book) -> bool:
    """Whether the character stands otherwise than before the entry."""
    key = key_of(Character, fold(name))
    for change in entry.played_changes:
        if change.key == key and change.before and change.after:
            before = book.condition(convert(change.before, book.sheet))
            after = book.condition(convert(change.after, book.sheet))
            return before != after
    return False
