"""The BBCode in a post. Tags are paired before Markdown is read, since a pair may span paragraphs.

A tag that is unknown, unpaired or escaped with a backslash stays as text.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from rollbook.render.prose_colours import nearest_colour

BOXES = ("quote", "spoiler")  # they hold paragraphs, and the other tags style words
LAYOUT = ("center", "centre", "size", "font")  # they are dropped, and their words kept
DEEPEST = 6  # boxes within boxes
PICTURE_ID = "[0-9a-f]{12}"
LONGEST_DESCRIPTION = 300  # characters

PICTURE = re.compile(
    rf"\[picture=(?P<id>{PICTURE_ID})\]"
    rf"(?P<description>[^\[\]\n]{{0,{LONGEST_DESCRIPTION}}})\[/picture\]"
)
TAG = re.compile(
    rf"""(?<!\\)(?:
        (?-i:{PICTURE.pattern})
        | \[/(?P<closes>[bius]|colou?r|quote|spoiler|center|centre|size|font)\]
        | \[(?P<style>[bius])\]
        | \[(?P<opens>colou?r|quote|spoiler|center|centre|size|font)
          (?:(?:=|\ (?=\w+=))(?P<value>[^\[\]\n]{{0,200}}))?\]
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Forums follow a quoted name with the post's number and date, each in its own way.
_QUOTED_NAME = re.compile(r"""(?:author=|name=)?["']?(.*?)["']?(?:, post: .*| \w+=.*|;\d+)?""")


class Tag(NamedTuple):
    name: str
    nesting: int  # 1 if it opens, -1 if it closes, and 0 for a picture
    value: str = ""  # a colour, a spoiler's title, who is quoted, or a picture's description
    picture: str = ""  # its id


def pieces_of(prose: str) -> list[str | Tag]:
    """The prose in order, as text and the tags that count. Boxes never overlap."""
    found = list(TAG.finditer(prose))
    tags = [_read(each) for each in found]
    pieces: list[str | Tag] = []
    end = 0
    for place in sorted(_paired(tags)):
        pieces += [prose[end : found[place].start()], tags[place]]
        end = found[place].end()
    return [*pieces, prose[end:]]


def _read(found: re.Match[str]) -> Tag:
    if found["id"]:
        return Tag("picture", 0, found["description"].strip(), found["id"])
    name = (found["closes"] or found["style"] or found["opens"]).lower().replace("colour", "color")
    if found["closes"]:
        return Tag(name, -1)
    value = (found["value"] or "").strip()
    if name == "quote" and (quoted := _QUOTED_NAME.fullmatch(value)):
        return Tag(name, 1, quoted[1])
    value = value.strip("\"'")
    if name == "color":
        return Tag(name, 1, nearest_colour(value) or "")
    return Tag(name, 1, value)


def _paired(tags: list[Tag]) -> list[int]:
    """The places of the pictures, and of the tags that have a partner."""
    paired = []
    unclosed = defaultdict[str, list[int]](list)
    for place, tag in enumerate(tags):
        if tag.nesting == 0:
            paired.append(place)
        elif tag.nesting == 1:
            unclosed[tag.name].append(place)
        elif unclosed[tag.name]:
            start = unclosed[tag.name].pop()
            if tag.name in BOXES:
                _give_up_boxes_after(start, unclosed)
            is_too_deep = tag.name in BOXES and len(unclosed[tag.name]) >= DEEPEST
            is_no_colour = tag.name == "color" and not tags[start].value
            if not (is_too_deep or is_no_colour):
                paired += [start, place]
    return paired


def _give_up_boxes_after(start: int, unclosed: dict[str, list[int]]) -> None:
    for name in BOXES:
        while unclosed[name] and unclosed[name][-1] > start:
            unclosed[name].pop()


def without_spoilers(prose: str) -> str:
    """For an excerpt, which can hide nothing: the words with no tags, and no spoiler's words."""
    kept = []
    depth = 0
    for piece in pieces_of(prose):
        if isinstance(piece, str):
            shown = piece
        elif piece.name == "spoiler":
            depth += piece.nesting
            shown = "(spoiler)"
        elif piece.picture:
            shown = in_words(piece.value)
        else:
            shown = " " if piece.name == "quote" else ""
        if not depth:
            kept.append(shown)
    return "".join(kept)


def in_words(description: str) -> str:
    """What stands for a picture where none can be shown."""
    return f"(Picture: {description})" if description else "(Picture)"
