"""Which lines of a written sheet are nested in something, and so may be about that thing."""

from typing import NamedTuple

from rollbook.features.importing.forum_containers import Box
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.lines import Pair
from rollbook.features.importing.markup import SheetLine


class _Parent(NamedTuple):
    indent: int
    is_a_thing: bool  # as a power or a blessing is, and a heading or the name is not


def with_nesting(lines: list[SheetLine], pairs: list[list[Pair]], known: Known) -> list[SheetLine]:
    """Each line is marked if it is in a box that the sheet is not in, or indented under a thing."""
    home = _home(lines, pairs, known)
    marked = []
    parents: list[_Parent] = []
    is_in_a_list = False
    for line, on_line in zip(lines, pairs, strict=True):
        while parents and parents[-1].indent >= line.indent:
            parents.pop()
        is_under_a_thing = bool(parents) and parents[-1].is_a_thing
        boxes = _unknown_boxes(line, known)
        is_elsewhere = boxes != home
        marked.append(line._replace(nested=is_under_a_thing or is_elsewhere))
        label = known(line.text.strip("#=-[]: \t"))
        if label.is_heading or label.is_list:
            is_in_a_list = label.is_list
            is_a_thing = False
        else:
            is_a_thing = is_in_a_list or line.listed or label.is_number or _has_a_value(on_line)
        is_named = any(known(pair.label).is_name for pair in on_line)
        parents.append(_Parent(line.indent, is_under_a_thing or (is_a_thing and not is_named)))
    return marked


def _has_a_value(pairs: list[Pair]) -> bool:
    return any(pair.value for pair in pairs)


def _unknown_boxes(line: SheetLine, known: Known) -> list[Box]:
    """A box with a title such as Stats is only a heading."""
    return [box for box in line.boxes if box.tag == "quote" or not known(box.title).is_heading]


def _home(lines: list[SheetLine], pairs: list[list[Pair]], known: Known) -> list[Box]:
    """The boxes around the sheet itself, which are those of its outermost name or number."""
    places = []
    for line, on_line in zip(lines, pairs, strict=True):
        labels = [known(pair.label) for pair in on_line]
        if any(label.is_name or label.is_number for label in labels):
            places.append(_unknown_boxes(line, known))
    return min(places, key=len, default=[])
