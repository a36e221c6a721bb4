"""Turning a page's action lines into rows, before any is played."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.features.catching_up.digests import wording
from rollbook.features.catching_up.meanings import faces_of, meaning_of, with_faces
from rollbook.features.catching_up.model import Corrections, Fault, Marks, Row, Shape, State
from rollbook.features.catching_up.occurrences import Occurrence
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.recognising import Recogniser
from rollbook.features.catching_up.repeats import Repeats
from rollbook.features.catching_up.storage import Sighting
from rollbook.features.catching_up.taking_dice import Taken, take_dice
from rollbook.referee.session import Session


class Step(Struct, kw_only=True):
    """A row, with what is needed to play and remember it."""

    row: Row
    marks: Marks
    place: int  # among the page's lines
    sighting: Sighting | None = None  # if it was entered or dropped before
    holds_back: bool = False
    in_signature: bool = False
    sides: tuple[int, ...] = ()  # of the dice in its dice line
    is_vouched_for: bool = False  # the GM has said that it is a new action
    is_the_gms: bool = False
    is_the_players: bool = True  # it is a member's, and neither quoted nor in another's post
    fault: Fault | None = None  # what its player can mend
    is_newly_dropped: bool = False

    def settle(self, state: State, why: str, *, holds_back: bool = False) -> None:
        self.row.state = state
        self.row.why = why
        self.holds_back = holds_back

    def doubt(self, why: str) -> None:
        """Leave it to the GM, unless something else has already kept it from being played."""
        if self.row.state == "ready":
            self.settle("unsure", why, holds_back=True)
        elif self.row.state == "unsure" and self.row.is_a_guess:
            self.row.why += f" {why}"


def steps_of(
    lines: Sequence[Line],
    recogniser: Recogniser,
    shape: Shape | None,
    session_for: Callable[[str], Session],
) -> list[Step]:
    """A step for each action line. `session_for` seats a character's player."""
    steps = []
    rolling = set()
    for key, occurrence in enumerate(recogniser.occurrences, 1):
        who = occurrence.who or occurrence.statement.name
        row = Row(key=key, who=who, line=occurrence.line.text)
        step = Step(
            row=row,
            marks=occurrence.marks,
            place=occurrence.place,
            sighting=occurrence.sighting,
            in_signature=occurrence.in_signature,
            is_the_players=bool(occurrence.player) and occurrence.line.quoted != "yes",
        )
        player = session_for(occurrence.who)
        if occurrence.sighting:
            recall(step, player)
        else:
            verdict = recogniser.verdict(occurrence)
            step.settle(verdict.state, verdict.why, holds_back=verdict.holds_back)
        _read(step, occurrence, player)
        if row.command is None or player.book.action_lines.faces(row.command):
            rolling.add(step.place)
        steps.append(step)
    quoted = {step.place for step in steps if step.row.state == "quoted"}
    taken = take_dice(lines, rolling, quoted, shape) if shape else {}
    for step, occurrence in zip(steps, recogniser.occurrences, strict=True):
        if step.place in taken:
            _give_dice(step, taken[step.place])
            occurrence.marks = replace(occurrence.marks, roll=wording(step.row.dice_line))
            step.marks = occurrence.marks
        step.row.faces = faces_of(step.row.command)
    repeats = Repeats(
        lines, recogniser.occurrences, recogniser.sightings, recogniser.same_words, quoted
    )
    for step, occurrence in zip(steps, recogniser.occurrences, strict=True):
        _check_repeat(step, occurrence, repeats)
    return steps


def _check_repeat(step: Step, occurrence: Occurrence, repeats: Repeats) -> None:
    if step.row.state == "quoted" and repeats.has_new_dice(occurrence):
        step.settle("unsure", "It seems to be quoted, but has dice of its own.", holds_back=True)
    elif step.row.state in ("ready", "unsure") and (doubt := repeats.doubt(occurrence)):
        step.doubt(doubt)


def recall(step: Step, session: Session) -> None:
    """Say what became of a line that was dealt with before."""
    assert step.sighting is not None
    number = step.sighting.entry
    if not number:
        step.settle("dropped", "It was dropped before.")
        return
    step.row.entry = number
    reversal = session.store.log.reversed_by(number)
    while reversal and reversal.amends:
        reversal = session.store.log.reversed_by(reversal.number)
    if reversal:
        step.settle("undone", f"It was entry {number}, which was undone.")
    else:
        step.settle("known", f"It is entry {number}.")


def _read(step: Step, occurrence: Occurrence, player: Session) -> None:
    statement = occurrence.statement
    if not statement.who:
        _cannot_read(step, statement.doubt)
        return
    try:
        meaning = meaning_of(player, statement.who, statement.words)
    except Refusal as refusal:
        _cannot_read(step, refusal.cause)
        return
    step.row.command = meaning.command
    step.row.differs = meaning.differs
    if not occurrence.player:
        step.doubt(f"No member plays {statement.who}, so only you can say that it is theirs.")
    if meaning.guessed_sums:
        sums = '" and "'.join(meaning.guessed_sums)
        _ask(step, f'Did you mean "{sums}"? As it is written, a trait would count twice.')
    if statement.is_a_guess:
        _ask(step, f'Did you mean "{statement.who}: {statement.words}"?')
    if meaning.may_be_speech:
        step.doubt("It may be speech.")


def _ask(step: Step, question: str) -> None:
    if step.row.state in ("ready", "unsure"):
        step.row.is_a_guess = True
        step.fault = "unreadable"
    step.doubt(question)


def _cannot_read(step: Step, cause: str) -> None:
    """The cause comes first, since any other doubt matters only once the line can be read."""
    if step.row.state == "unsure":
        step.row.why = f"{cause} {step.row.why}"
    step.fault = "unreadable"
    step.doubt(cause)


def _give_dice(step: Step, taken: Taken) -> None:
    row = step.row
    row.dice_line = taken.text
    stated = faces_of(row.command)
    if taken.doubt:
        step.doubt(taken.doubt)
    if stated and stated != taken.faces:
        step.fault = "other faces"
        step.doubt("The faces in the line are not those of the forum's dice.")
    elif row.command and taken.faces:
        row.command = with_faces(row.command, taken.faces)
        step.sides = tuple(roll.sides for roll in taken.rolls for _ in roll.faces)


def correct(step: Step, corrections: Corrections) -> None:
    """Apply the GM's decision. One on a line that still stands comes from a page left open."""
    row = step.row
    if row.state == "known":
        return
    if row.key in corrections.dropped:
        step.is_newly_dropped = step.sighting is None
        step.settle("dropped", "You dropped it.")
        return
    replacement = corrections.replaced.get(row.key)
    if replacement:
        row.command = replacement
        row.faces = faces_of(replacement)
        step.sides = ()
    is_confirmed = row.key in corrections.confirmed and row.command is not None
    if replacement or is_confirmed:
        step.is_vouched_for = True
        row.entry = None
        step.settle("ready", "")
