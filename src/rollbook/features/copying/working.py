"""A result in few lines: one for each strike or check, with all of its working.

It is made from the shapes of a spectator's report, so it needs nothing of a book.
"""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.core.dice import Die
from rollbook.core.report import Block, Fact, Heading, Line, Report, Roll, Term, total_of

STAR = "*"


class _Step(Struct):
    """Rolls that were made together, and the sentences that follow them."""

    rolls: list[Roll]
    sentences: list[str]


class Working:
    """Writes the results of one reply. A star marks each die that came about in the rarer way."""

    def __init__(self, *, forum_dice: bool) -> None:
        self._forum_dice = forum_dice
        self._has_dice = False
        self._has_stars = False
        self._modifiers: dict[tuple[str, str], tuple[Term, ...]] = {}  # by who rolled, and what
        self._subject = ""  # what follows the colon in the latest title that had one

    def blocks(self, report: Report, dice: Sequence[Die], note: str, url: str) -> list[Block]:
        """An entry's lines. Each starts with its number, so none can pass for an action line."""
        number = f"#{report.entry}"
        steps = _steps(report)
        notes = [note] if note else []
        if self._forum_dice and _has_dice_in_sentences(report, steps, dice):
            notes.append("Rollbook rolled the dice that have no working here")
        title = self._title(report, notes)
        if len(steps) > 1:
            first, *later = map(self._line, steps)
            lines = [Fact(number, first, url=url), *(Fact(number, text) for text in later)]
            return [Heading(title), *lines]
        if not steps:
            return [Fact(number, f"{title}.", url=url)]
        if not (notes or report.reason) and _news_has_the_title(report):
            return [Fact(number, self._line(steps[0]), url=url)]
        return [Fact(number, self._titled_line(title, steps[0]), url=url)]

    def key(self) -> list[Block]:
        """A line that says where the faces came from, unless Rollbook rolled them all."""
        if self._forum_dice and self._has_stars:
            text = f"Faces were entered from the forum, but Rollbook rolled those with a {STAR}."
        elif self._forum_dice and self._has_dice:
            text = "All faces were entered from the forum."
        elif self._has_stars:
            text = f"Faces with a {STAR} were entered by hand."
        else:
            return []
        return [Line(text, "aside")]

    def _title(self, report: Report, notes: list[str]) -> str:
        """After "Part 1: A and B", the title "Part 2: A and B" is just "Part 2"."""
        title = report.title
        start, _, subject = title.partition(": ")
        is_a_name = any(roll.who == start for roll in report.rolls)
        is_numbered = start[-1:].isdigit()
        if is_numbered and subject == self._subject and not is_a_name:
            title = start
        self._subject = subject or self._subject
        if report.reason:
            title += f' "{report.reason}"'
        return title + "".join(f" ({note})" for note in notes)

    def _titled_line(self, title: str, step: _Step) -> str:
        """A title that names the one who rolled takes the place of their name."""
        if len(step.rolls) == 1 and title.startswith(step.rolls[0].who):
            return " ".join([f"{title}: {self._sum(step.rolls[0])}.", *step.sentences])
        return f"{title}. {self._line(step)}"

    def _line(self, step: _Step) -> str:
        rolls = [f"{roll.who} {roll.action} {self._sum(roll)}".lstrip() for roll in step.rolls]
        working = [f"{', '.join(rolls)}."] if rolls else []
        return " ".join([*working, *step.sentences])

    def _sum(self, roll: Roll) -> str:
        """Such as "21 (d20: 13 + Climb 8) against 16". A hidden sheet's roll has only its total."""
        if roll.terms:
            text = f"{roll.total} ({self._terms(self._shortened(roll))})"
        else:
            text = f"{roll.total}{self._star(by_hand=roll.by_hand)}"
        return f"{text} against {roll.against}" if roll.against else text

    def _shortened(self, roll: Roll) -> Sequence[Term]:
        """Its terms. Modifiers that were itemised for the last such roll become one number."""
        dice = [term for term in roll.terms if term.faces]
        modifiers = tuple(term for term in roll.terms if not term.faces)
        key = (roll.who, roll.action)
        is_repeated = self._modifiers.get(key) == modifiers
        self._modifiers[key] = modifiers
        if dice and modifiers and is_repeated:
            return [*dice, Term("", total_of(modifiers))]
        return roll.terms

    def _terms(self, terms: Sequence[Term]) -> str:
        parts = [f"{'-' if term.value < 0 else '+'} {self._term(term)}" for term in terms]
        return " ".join(parts).removeprefix("+ ")

    def _term(self, term: Term) -> str:
        if not term.faces:
            return f"{term.label} {abs(term.value)}".strip()
        faces = ", ".join(map(str, term.faces))
        text = f"{term.label}: {faces}{self._star(by_hand=term.by_hand)}"
        if term.dropped:
            text += f", dropping {', '.join(map(str, term.dropped))}"
        return text

    def _star(self, *, by_hand: bool) -> str:
        self._has_dice = True
        if by_hand == self._forum_dice:
            return ""
        self._has_stars = True
        return STAR


def _news_has_the_title(report: Report) -> bool:
    """Whether a title such as "Ash's fall" is followed at once by good or bad news of Ash."""
    owner, is_possessive, _ = report.title.partition("'s ")
    first = report.blocks[0]
    is_news = isinstance(first, Line) and first.tone in ("good", "bad")
    return bool(is_possessive) and is_news and _sentence(first).startswith(f"{owner} ")


def _steps(report: Report) -> list[_Step]:
    """A report's rolls and sentences. A roll that follows a sentence starts a new step."""
    steps: list[_Step] = []
    for block in report.blocks:
        if isinstance(block, Roll):
            if not steps or steps[-1].sentences:
                steps.append(_Step([], []))
            steps[-1].rolls.append(block)
        elif sentence := _sentence(block):
            if not steps:
                steps.append(_Step([], []))
            steps[-1].sentences.append(sentence)
    return _with_sequels_apart(steps)


def _with_sequels_apart(steps: list[_Step]) -> list[_Step]:
    """Among several steps, a roll keeps only its outcome, since the rest may be about any."""
    if len(steps) < 2:
        return steps
    apart = []
    for step in steps:
        if not step.rolls:
            apart += [_Step([], [sentence]) for sentence in step.sentences]
            continue
        apart.append(_Step(step.rolls, step.sentences[:1]))
        if sequel := step.sentences[1:]:
            apart.append(_Step([], sequel))
    return apart


def _sentence(block: Block) -> str:
    """The block in words. How characters stand, and who is awaited, come at the reply's end."""
    match block:
        case Line(text):
            return text
        case Heading(text):
            return f"{text}."
        case Fact(label, text):
            return f"{label}: {text}."
    return ""


def _has_dice_in_sentences(report: Report, steps: list[_Step], dice: Sequence[Die]) -> bool:
    """Whether Rollbook rolled dice that the report sums up in words, ahead of its working."""
    if not steps or steps[0].rolls:
        return False
    rolled = [die for die in dice if not (die.by_hand or die.kept)]
    terms = [term for roll in report.rolls for term in roll.terms if not term.by_hand]
    return len(rolled) > sum(len(term.faces) + len(term.dropped) for term in terms)
