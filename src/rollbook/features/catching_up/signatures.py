"""Finding the action lines that may be part of a signature, which few forums mark."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rollbook.core.names import fold
from rollbook.features.catching_up.markup import SIGNATURE_RULE
from rollbook.features.catching_up.model import Marks
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.statements import ROLLED

_LONGEST_SIGNATURE = 5  # lines
_TOO_OFTEN = 3  # posts in a row for the same faces to be chance


class _Ending(NamedTuple):
    """The last action line of a post."""

    place: int
    is_second: bool  # the post has another for the same character
    lead: str  # the line above it, if that is within the post's body and is not prose
    has_dice: bool


def in_signatures(lines: Sequence[Line], marks: Mapping[int, Marks]) -> set[int]:
    """The places of such lines: those under a rule or a title, or that end post after post.

    `marks` has no line that seems to be quoted, since a quotation repeats a post's ending too.
    """
    found = {place for place in marks if _is_under_a_rule(lines, place)}
    endings: dict[str, list[_Ending]] = defaultdict(list)
    for number, places in groupby(range(len(lines)), lambda place: lines[place].post.number):
        ending = _ending(lines, list(places), marks) if number else None
        if ending:
            endings[marks[ending.place].name].append(ending)
    for own in endings.values():
        found.update(each.place for each in own if _is_under_a_title(lines, each))
        if _is_a_refrain(lines, own, marks):
            found.update(each.place for each in own)
    return found


def _is_under_a_rule(lines: Sequence[Line], place: int) -> bool:
    above = lines[max(0, place - _LONGEST_SIGNATURE) : place]
    return any(line.text == SIGNATURE_RULE and line.post is lines[place].post for line in above)


def _ending(lines: Sequence[Line], post: list[int], marks: Mapping[int, Marks]) -> _Ending | None:
    own = [place for place in post if lines[place].quoted != "yes"]
    actions = [place for place in own if place in marks]
    if not actions:
        return None
    last = actions[-1]
    beside = [place for place in actions[:-1] if lines[place].quoted in ("no", lines[last].quoted)]
    is_second = any(
        marks[place].shares(marks[last], "name") and not marks[place].shares(marks[last], "words")
        for place in beside
    )
    is_in_body = any(lines[place].kind in ("prose", "action") for place in own if place < last)
    has_lead = is_in_body and lines[last - 1].kind == "other"
    has_dice = any(lines[place].kind == "dice" for place in own)
    return _Ending(last, is_second, lines[last - 1].text if has_lead else "", has_dice)


def _is_under_a_title(lines: Sequence[Line], ending: _Ending) -> bool:
    statement = lines[ending.place].statement
    assert statement is not None
    names_the_character = fold(ending.lead).startswith(fold(statement.name))
    return bool(ending.lead) and (ending.is_second or names_the_character)


def _is_a_refrain(
    lines: Sequence[Line], endings: Sequence[_Ending], marks: Mapping[int, Marks]
) -> bool:
    """Whether all of a character's posts end on one line, in a way that play would not explain."""
    if len(endings) < 2 or len({marks[each.place].words for each in endings}) > 1:
        return False
    if all(each.has_dice and not each.is_second for each in endings):
        return False
    leads = {each.lead for each in endings}
    has_one_lead = len(leads) == 1 and "" not in leads
    has_same_faces = len(endings) >= _TOO_OFTEN and ROLLED.search(lines[endings[0].place].text)
    return has_one_lead or bool(has_same_faces) or any(each.is_second for each in endings)
