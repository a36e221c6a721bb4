"""The lines in which a forum prints its own dice: learning their shape, and reading them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.features.catching_up.markup import plain_lines
from rollbook.features.catching_up.model import Shape, Side
from rollbook.features.catching_up.statements import NAMES_DICE, TAUGHT
from rollbook.features.catching_up.storage import Shapes
from rollbook.referee.session import Session

LONGEST_DICE_LINE = 160
_LONGEST_LEAD = 24
_MOST_CANDIDATES = 20
_INSTEAD = 'Have players end their action lines with "rolled" and the faces.'

_MODIFIERS = r"(?: ?[-+] ?\d{1,4}+(?!d\d))*+"
_DICE = re.compile(
    r"(?:(?<![a-z\d])(?P<count>\d{0,2})d(?P<sides>\d{1,3}+)"
    r"|(?<!\d)(?P<number>\d{1,2}) (?P<sided>\d{1,3})-sided(?: dic?e)?)"
    rf"(?P<modifiers>{_MODIFIERS})"
)
_FACE = re.compile(r"\d{1,4}+")
_BETWEEN_FACES = re.compile(r"[\])]?(?: ?[,+] ?| |(?=[\[(]))[\[(]?")
_TOTAL = re.compile(rf"[\])]?(?P<modifiers>{_MODIFIERS}),? ?(?:=|total:?|result:?) ?(?=-?\d)")


class Rolled(NamedTuple):
    """One roll in a dice line."""

    label: str  # the words before its dice
    sides: int
    faces: tuple[int, ...]


def candidates(text: str) -> list[str]:
    """The lines of a paste that name dice, any of which may serve as the example."""
    lines = (line.text for line in plain_lines(text) if len(line.text) <= LONGEST_DICE_LINE)
    found = dict.fromkeys(line for line in lines if NAMES_DICE.search(line))
    return [line for line in found if not TAUGHT.fullmatch(line)][:_MOST_CANDIDATES]


def learnt(session: Session) -> Shape | None:
    return session.store.rows(Shapes).get()


def learn(session: Session, line: str, faces: Sequence[int], side: Side) -> Shape:
    """Keep the shape of this line, in which the dice showed these faces, in place of any other."""
    shape = shape_of(line, faces, side)
    _save(session, shape)
    return shape


def forget(session: Session) -> None:
    _save(session, None)


def _save(session: Session, shape: Shape | None) -> None:
    if not session.seat.is_gm:
        raise Refusal("forbidden", "Only the GM says how the forum prints its dice.")
    with session.database.transaction(write=True):
        session.store.rows(Shapes).save(shape)


def shape_of(line: str, faces: Sequence[int], side: Side) -> Shape:
    """The shape by which the example reads as these faces. It is refused if there is none."""
    if len(line) > LONGEST_DICE_LINE:
        raise Refusal("limit", f"A dice line has at most {LONGEST_DICE_LINE} characters.")
    if not faces:
        raise Refusal("malformed", "Give the faces that the dice showed in the example.")
    text = fold(" ".join(each.text for each in plain_lines(line)))
    if len(faces) > 1 and re.search(rf"(?<!\d){''.join(map(str, faces))}(?![\dd])", text):
        raise Refusal(
            "ambiguous",
            "This forum's faces run together when they are copied, so 4 and 16 would look like "
            f"4, 1 and 6. Its dice lines cannot be read. {_INSTEAD}",
        )
    dice = _DICE.search(text)
    if dice is None:
        raise Refusal(
            "malformed",
            "That line does not say which dice were rolled, as 1d20 does, so it cannot be told "
            f"from other numbers. {_INSTEAD}",
        )
    number = _FACE.search(text, dice.end())
    lead = text[dice.end() : number.start()].strip() if number else ""
    if not lead or len(lead) > _LONGEST_LEAD:
        raise Refusal("malformed", "In that line, no faces follow closely after the dice.")
    for shape in _possible_shapes(dice, lead, side):
        rolls = _rolls(shape, text)
        shown = [face for roll in rolls or () for face in roll.faces]
        if rolls and list(faces) in (shown, list(rolls[0].faces)):
            return shape
    raise _why_unreadable(dice, text, lead, faces)


def _possible_shapes(dice: re.Match[str], lead: str, side: Side) -> list[Shape]:
    shapes = [Shape(lead, side, "faces and total")]
    if _count(dice) > 1:
        shapes.append(Shape(lead, side, "faces"))
    elif _sum(dice["modifiers"]):
        shapes.append(Shape(lead, side, "total"))
    else:
        shapes.append(Shape(lead, side, "one number"))  # It may be the face or the total.
    return shapes


def _why_unreadable(dice: re.Match[str], text: str, lead: str, faces: Sequence[int]) -> Refusal:
    numbers = _FACE.findall(text, dice.end())
    modifier = _sum(dice["modifiers"])
    if len(numbers) == 1 and _count(dice) > 1:
        cause = "That line gives only a total, which does not tell the faces of several dice."
        return Refusal("ambiguous", f"{cause} Show a roll of one die.")
    if len(numbers) == 1 and modifier:
        total = int(numbers[0])
        cause = f"If {total} is the total, the die showed {total - modifier}: give that face."
        return Refusal("ambiguous", f"{cause} If not, show a roll that has nothing added.")
    given = ", ".join(map(str, faces))
    return Refusal("malformed", f'In that line, what follows "{lead}" is not the faces {given}.')


def rolls_in(shape: Shape, line: str) -> list[Rolled] | None:
    """The rolls in a line: none if it has another shape, and None if they cannot be trusted."""
    return _rolls(shape, fold(line))


def _rolls(shape: Shape, text: str) -> list[Rolled] | None:
    lead = re.compile(" ?" + " ?".join(map(re.escape, shape.lead.replace(" ", ""))) + r" ?(?=\d)")
    rolls: list[Rolled] = []

    while dice := _DICE.search(text):
        opening = lead.match(text, dice.end())
        if opening is None:
            is_part_of_a_roll = bool(rolls) or lead.search(text, dice.end())
            return None if is_part_of_a_roll else []
        read = _faces(shape, dice, text[opening.end() :])
        if read is None:
            return None
        faces, rest = read
        sides = int(dice["sides"] or dice["sided"])
        if not all(1 <= face <= sides for face in faces):
            return None
        rolls.append(Rolled(text[: dice.start()], sides, faces))
        text = rest
    return rolls


def _faces(shape: Shape, dice: re.Match[str], text: str) -> tuple[tuple[int, ...], str] | None:
    """The faces at the start of the text, and what is left after their roll."""
    modifier = _sum(dice["modifiers"])
    faces: list[int] = []
    at = 0
    for _ in range(_count(dice)):
        if faces:
            between = _BETWEEN_FACES.match(text, at)
            if between is None:
                return None
            at = between.end()
        face = _FACE.match(text, at)
        if face is None:
            return None
        faces.append(int(face[0]))
        at = face.end()
    total = _TOTAL.match(text, at)
    if shape.shows == "faces and total":
        # The next roll may follow with no space, so the total is known by its value.
        expected = str(sum(faces) + modifier)
        if total is None or not text.startswith(expected, total.end()):
            return None
        rest = text[total.end() + len(expected) :]
        runs_on = rest[:1].isdecimal() and not _DICE.match(rest)
        return None if runs_on else (tuple(faces), rest)
    if shape.shows == "faces":
        return tuple(faces), text[at:]
    if total or len(faces) != 1 or (modifier and shape.shows == "one number"):
        return None
    return (faces[0] - modifier,), text[at:]


def _count(dice: re.Match[str]) -> int:
    return int(dice["count"] or dice["number"] or 1)


def _sum(modifiers: str) -> int:
    return sum(int(term) for term in re.findall(r"[-+]\d+", modifiers.replace(" ", "")))
