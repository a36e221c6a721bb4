"""A post's Markdown, parsed as the table parses it, to be written anew in another markup.

Only marks that are made from these runs reach a reader, so the rest of a user's text stays text.
"""

import re
from collections import Counter
from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from markdown_it.token import Token

from rollbook.render import markdown
from rollbook.render.layout import printable
from rollbook.render.prose_syntax import parse

LONGEST_RUN, LONGEST_ADDRESS = 150, 700  # together, escaped, they fit a chat's message
GAP = "\u200b"  # keeps the marks of two runs apart, and an empty line inside its quote

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_ADDRESS = re.compile(rf"(https?://[^\s<>\\\[\]]{{1,{LONGEST_ADDRESS}}}(?<![.,;:!?)'\"]))")


class Run(NamedTuple):
    """Words in one style. An address that is shown as itself has no text."""

    text: str
    marks: tuple[str, ...] = ()  # of em, strong and s
    address: str = ""


def lines(prose: str) -> list[list[Run]]:
    """The tokens are read flat, since marks can be nested deeper than Python recurses."""
    found: list[list[Run]] = []
    bullet, heading = "", False
    for token in parse(prose):
        paragraph = token.type == "paragraph_open" and not token.hidden
        if found and found[-1] and (paragraph or (token.level == 0 and token.nesting >= 0)):
            found.append([])
        if token.type == "list_item_open":
            bullet += f"{token.info}. " if token.info else "• "
        elif token.type == "inline":
            found += _inline(token.children or [], [Run(bullet)] if bullet else [], heading)
            bullet = ""
        elif token.type == "hr":
            found.append([Run("⁂")])
        heading = token.type == "heading_open"
    return found


def _inline(tokens: list[Token], start: list[Run], bold: bool) -> list[list[Run]]:
    found, depths, address = [start], Counter(strong=int(bold)), ""
    for token in tokens:
        depths[token.tag] += token.nesting
        if token.tag == "br":
            found.append([])
        elif token.tag == "a":
            address = str(token.attrs.get("href", "")).replace("(", "%28").replace(")", "%29")
            address = address if _ADDRESS.fullmatch(f"{address}/") else ""
        found[-1] += _runs(token.content, tuple(tag for tag in _MARKS if depths[tag]), address)
    return found


def _runs(text: str, marks: tuple[str, ...], address: str) -> Iterator[Run]:
    for place, part in enumerate(_ADDRESS.split(printable(re.sub(r"\s", " ", text)))):
        if place % 2:  # no address may stand for another
            yield Run("", address=address or part)
        elif part:
            yield Run(part, marks, address)


def as_markdown(line: list[Run]) -> list[str]:
    """In pieces that each open and close their own marks, so that it may break between any."""
    pieces: list[str] = []
    for piece in (piece for run in line for piece in _marked(run)):
        touching = pieces and {pieces[-1][-1], piece[0]} <= set("*~")
        pieces.append(GAP + piece if touching else piece)
    return pieces


def _marked(run: Run) -> Iterator[str]:
    """Angle brackets stop Discord from showing a preview."""
    if not run.text:
        yield f"<{run.address}>"
    marks = [_MARKS[tag] for tag in run.marks]
    for part in wrap(run.text, LONGEST_RUN, drop_whitespace=False, break_on_hyphens=False):
        before, words, after = part.partition(part.strip() or part)
        shown = markdown.escape(words)
        if words.strip():
            shown = f"[{shown}](<{run.address}>)" if run.address else shown
            shown = "".join([*marks, shown, *reversed(marks)])
        yield before + shown + after
