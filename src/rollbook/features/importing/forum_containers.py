"""The quotes, spoilers, tabs and lists that the lines of a forum post stand in."""

import re
from typing import NamedTuple

_BOX_TAGS = {"quote", "blockquote", "spoiler", "details", "hide"}
_LIST_TAGS = {"list", "ul", "ol", "indent"}
_TAG = re.compile(r"[\[<](?P<ends>/)?(?P<name>\w+)(?:[= ](?P<title>[^\]>\r\n]{0,200}))?[\]>]")
_QUOTED_OR_VEILED = re.compile(r"\s*+>|.*?(?<![^\s:])\|\|[^\s|][^|]*+(?<!\s)\|\|")
_BULLETS = re.compile(r"\s*+([-*+•◦▪↳└├]{1,4})\s")
_DEEPEST = 20


class Box(NamedTuple):
    tag: str
    title: str = ""
    opened_at: int = 0  # the line, which tells two boxes with one title apart


class Position(NamedTuple):
    boxes: tuple[Box, ...]  # from the outside in
    indent: int  # where each bullet and each open list counts as a space


class Boxes:
    """Is given each line in turn. `own_tags` are the forum's own, which may draw boxes too."""

    def __init__(self, own_tags: set[str]) -> None:
        self._own_tags = own_tags
        self._open: list[Box] = []
        self._lists = 0

    def position_of(self, line: str, number: int) -> Position:
        """A line is in every box that is open anywhere on it."""
        boxes = list(self._open)
        lists = self._lists
        folded = line.lower()
        for tag in _TAG.finditer(line):
            name = tag["name"].lower()
            if name in _LIST_TAGS:
                self._lists = max(0, self._lists + (-1 if tag["ends"] else 1))
                lists = max(lists, self._lists)
            elif tag["ends"]:
                self._close(name)
            elif len(boxes) < _DEEPEST and self._opens_a_box(name, folded):
                box = Box(name, (tag["title"] or "").strip("\"' "), number)
                self._open.append(box)
                boxes.append(box)
        if _QUOTED_OR_VEILED.match(line):
            boxes.append(Box("quote"))
        bullets = _BULLETS.match(line)
        spaces = len(line) - len(line.lstrip())
        return Position(tuple(boxes), spaces + lists + (len(bullets[1]) if bullets else 0))

    def _opens_a_box(self, name: str, line: str) -> bool:
        """A forum's own tag that ends on the line where it starts only styles some words."""
        return name in _BOX_TAGS or (name in self._own_tags and f"/{name}" not in line)

    def _close(self, name: str) -> None:
        for at in reversed(range(len(self._open))):
            if self._open[at].tag == name:
                del self._open[at]
                return
