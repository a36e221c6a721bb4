"""Which of a page's dice lines belong to which action line."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rollbook.core.names import fold
from rollbook.features.catching_up.dice_lines import Rolled, rolls_in
from rollbook.features.catching_up.model import Shape
from rollbook.features.catching_up.page import Line


class Taken(NamedTuple):
    text: str
    rolls: Sequence[Rolled] = ()
    doubt: str = ""

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for roll in self.rolls for face in roll.faces)


def take_dice(lines: Sequence[Line], rolling: Collection[int], shape: Shape) -> dict[int, Taken]:
    """The dice of each action line that has any. `rolling` has the places of those that roll.

    A line takes the nearest dice on the forum's side of it, and never looks past another line
    that rolls. Those that were entered before count too, so that no dice are used twice.
    """
    places = range(len(lines))
    runs: dict[int, list[list[int]]] = {}  # by action line, its runs of adjoining dice lines
    crowded = set()  # those whose dice may be meant for the line before them
    current = None
    was_dice = False
    for place in places if shape.side == "below" else reversed(places):
        line = lines[place]
        if place in rolling:
            if current is not None and not runs[current] and _are_rivals(lines[current], line):
                crowded.add(place)
            current = place
            runs[place] = []
        elif line.kind == "dice":
            if current is not None and _may_take(lines[current], line, shape):
                if not (was_dice and runs[current]):
                    runs[current].append([])
                runs[current][-1].append(place)
                was_dice = True
            continue
        was_dice = False
    return {
        place: _taken(lines, place, found, shape, is_crowded=place in crowded)
        for place, found in runs.items()
        if found
    }


def _are_rivals(without_dice: Line, line: Line) -> bool:
    """Whether two lines of one post both wait for dice."""
    is_quoted = without_dice.quoted == "yes" or without_dice.headings != line.headings
    return without_dice.post is line.post and not is_quoted


def _may_take(action: Line, dice: Line, shape: Shape) -> bool:
    is_anothers = dice.post.author not in ("", action.post.author)
    is_quoted = dice.quoted == "yes" or (dice.quoted == "perhaps" and dice.post is not action.post)
    return not (is_anothers or is_quoted) and rolls_in(shape, dice.text) != []


def _taken(
    lines: Sequence[Line], action: int, runs: list[list[int]], shape: Shape, *, is_crowded: bool
) -> Taken:
    nearest = [lines[place] for place in sorted(runs[0])]
    text = " / ".join(line.text for line in nearest)
    rolls: list[Rolled] = []
    for line in nearest:
        found = rolls_in(shape, line.text)
        if found is None:
            return Taken(text, doubt="The faces cannot be told from its dice line.")
        rolls += found
    if is_crowded:
        return Taken(text, rolls, "Its dice line may be meant for another line of the post.")
    may_be_quoted = nearest[0].quoted == "perhaps" and shape.side == "above"
    if may_be_quoted and len(runs) == 1 and runs[0][0] < action - 1:
        return Taken(text, rolls, "Its dice line may be part of a quotation.")
    if not _is_in_order(rolls, lines[action].text):
        return Taken(text, rolls, "Its dice seem to be labelled in another order than the line's.")
    return Taken(text, rolls)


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
