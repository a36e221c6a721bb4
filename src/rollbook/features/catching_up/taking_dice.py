"""Which of a page's dice lines belong to which action line."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import Struct

from rollbook.core.names import fold
from rollbook.features.catching_up.dice_lines import Rolled, rolls_in
from rollbook.features.catching_up.model import Shape
from rollbook.features.catching_up.page import Line

_RESULT = re.compile(r"#\d+:? ")  # how a line of Rollbook's own reply starts


class Taken(NamedTuple):
    text: str
    rolls: Sequence[Rolled] = ()
    doubt: str = ""

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for roll in self.rolls for face in roll.faces)


class _Claim(Struct):
    """An action line that rolls, with the dice lines that stand nearest to it."""

    action: Line
    rival: Line | None  # the line before it that rolls, if that found no dice
    dice: list[int] = []


def take_dice(
    lines: Sequence[Line], rolling: Collection[int], quoted: Collection[int], shape: Shape
) -> dict[int, Taken]:
    """The dice of each action line that has any. Both collections hold places of lines.

    A line takes the nearest dice on the forum's side of it, and never looks past another line
    that rolls. Those that were entered before count too, so that no dice are used twice.
    """
    places = range(len(lines))
    claims: dict[int, _Claim] = {}
    latest: _Claim | None = None
    unquoted: _Claim | None = None  # the latest claim that is not in a quotation
    for place in places if shape.side == "below" else reversed(places):
        line = lines[place]
        if place in rolling:
            rival = latest.action if latest and not latest.dice else None
            latest = _Claim(line, rival)
            claims[place] = latest
            if place not in quoted or line.quoted == "no":
                unquoted = latest
        elif line.kind == "dice":
            # Dice at the edge of a post are its author's, though a quotation stands between.
            is_the_authors = unquoted and line.quoted == "no" and line.post is unquoted.action.post
            claim = unquoted if is_the_authors else latest
            if claim and _may_take(claim.action, line, shape) and _is_nearest(lines, claim, place):
                claim.dice.append(place)
    page = _Page(lines, shape)
    return {place: page.taken(claim) for place, claim in claims.items() if claim.dice}


def _is_nearest(lines: Sequence[Line], claim: _Claim, place: int) -> bool:
    """Whether dice are the first, or follow those but for a line that repeats the formula."""
    if not claim.dice:
        return True
    first, last = sorted((claim.dice[-1], place))
    return last - first == 1 or (last - first == 2 and lines[first + 1].kind == "dice")


def _may_take(action: Line, dice: Line, shape: Shape) -> bool:
    is_anothers = dice.post.author not in ("", action.post.author)
    is_quoted = dice.quoted == "yes" or dice.headings not in ("", action.headings)
    is_a_result = _RESULT.match(dice.text) is not None
    return not (is_anothers or is_quoted or is_a_result) and rolls_in(shape, dice.text) != []


class _Page:
    def __init__(self, lines: Sequence[Line], shape: Shape) -> None:
        self._lines = lines
        self._shape = shape
        self._first_with_text = {line.text: line for line in reversed(lines) if line.kind == "dice"}
        self._with_story = {
            line.post.number for line in lines if line.kind == "prose" and line.text[-1] in ".!?”"
        }

    def taken(self, claim: _Claim) -> Taken:
        nearest = [self._lines[place] for place in sorted(claim.dice)]
        text = " / ".join(line.text for line in nearest)
        rolls: list[Rolled] = []
        for line in nearest:
            found = rolls_in(self._shape, line.text)
            if found is None:
                return Taken(text, doubt="The faces cannot be told from its dice line.")
            rolls += found
        if not _is_in_order(rolls, claim.action.text):
            return Taken(text, rolls, "Its dice are labelled in another order than the line's.")
        return Taken(text, rolls, self._doubt(claim, nearest[0]))

    def _doubt(self, claim: _Claim, dice: Line) -> str:
        action = claim.action
        rival = claim.rival
        posts_apart = abs(dice.post.number - action.post.number)
        if posts_apart > 1 or (posts_apart and dice.post.number in self._with_story):
            return "Its dice line is in another post, and may have nothing to do with it."
        if rival and not _is_quoted_beside(rival, action):
            shares_the_post = rival.post is action.post and rival.headings == action.headings
            if shares_the_post or posts_apart:
                return "Its dice line may be meant for another action line, which has none."
        is_a_repeat = self._first_with_text[dice.text] is not dice
        if is_a_repeat and dice.quoted == "perhaps" and self._shape.side == "above":
            return "Its dice line may be part of a quotation."
        return ""


def _is_quoted_beside(rival: Line, action: Line) -> bool:
    """Whether a line is a quoted one, which needs no dice of its own."""
    is_anothers = rival.text.partition(":")[0] != action.text.partition(":")[0]
    return rival.quoted == "yes" or (rival.quoted == "perhaps" and is_anothers)


def _is_in_order(rolls: Sequence[Rolled], action: str) -> bool:
    """Whether the labels of several rolls come in the order in which the action line has them."""
    stems = [word[:3] for word in re.findall(r"[^\W\d]{3,}", fold(action.partition(":")[2]))]
    places = []
    for roll in rolls:
        label = [word[:3] for word in re.findall(r"[^\W\d]{3,}", roll.label)]
        named = [stems.index(stem) for stem in label if stem in stems and stem != "rol"]
        if named:
            places.append(min(named))
    return places == sorted(places)
