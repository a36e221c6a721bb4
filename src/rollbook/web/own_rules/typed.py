"""What is in a form's boxes, before any of it is understood.

A box in a row is named for the way to it, as in `outcomes.2.effects.0.amount`.
"""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qsl, urlencode

from msgspec import Struct, field

from rollbook.books.own.rules.limits import MOST_ENTRIES
from rollbook.core.refusal import Refusal

WAS = "was"  # Every row has this hidden box: what it was called when its page was opened.

_NAME = re.compile(r"([a-z][a-z_]*\.[0-9]{1,5}\.){0,2}[a-z][a-z_]*")


class Typed(Struct):
    """The boxes of a page or of a row. An empty box is left out."""

    texts: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list["Typed"]] = field(default_factory=dict)

    @classmethod
    def of(cls, **texts: str) -> "Typed":
        return cls({key: text.strip() for key, text in texts.items() if text.strip()})

    def text(self, key: str) -> str:
        return self.texts.get(key, "")

    def rows(self, key: str) -> list["Typed"]:
        return self.lists.get(key, [])

    def __or__(self, other: "Typed") -> "Typed":
        return Typed(self.texts | other.texts, self.lists | other.lists)


def from_form(pairs: Iterable[tuple[str, object]]) -> Typed:
    """Read the boxes. Names that begin with an underscore are the page's own, and are left out."""
    page = Typed()
    rows: dict[tuple[str, ...], Typed] = {}
    boxes = [pair for pair in pairs if _NAME.fullmatch(pair[0])]
    for name, sent in sorted(boxes, key=lambda pair: _row_numbers(pair[0])):
        *way, key = name.split(".")
        holder = page
        for end in range(2, len(way) + 1, 2):
            row = tuple(way[:end])
            if row not in rows:
                rows[row] = Typed()
                holder.lists.setdefault(row[-2], []).append(rows[row])
            holder = rows[row]
        if text := str(sent).replace("\r\n", "\n").strip():
            holder.texts[key] = text
        if len(rows) > MOST_ENTRIES:
            raise Refusal("limit", f"A form has at most {MOST_ENTRIES:,} rows.")
    return page


def _row_numbers(name: str) -> list[int]:
    return [int(number) for number in name.split(".")[1::2]]


def packed(typed: Typed) -> str:
    """All the boxes as one text, which a page can carry."""
    return urlencode(list(_pairs(typed, "")))


def unpacked(text: str) -> Typed:
    return from_form(parse_qsl(text, keep_blank_values=True))


def _pairs(typed: Typed, prefix: str) -> Iterator[tuple[str, str]]:
    for key, text in ({WAS: ""} | typed.texts).items():
        yield prefix + key, text
    for key, rows in typed.lists.items():
        for number, row in enumerate(rows):
            yield from _pairs(row, f"{prefix}{key}.{number}.")
