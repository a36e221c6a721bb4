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

# Together, and escaped, these two fit in a chat's message.
LONGEST_RUN = 150
LONGEST_ADDRESS = 700
GAP = "\u200b"  # keeps the marks of two runs apart, and an empty line inside its quote

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_ADDRESS = re.compile(rf"(https?://[^\s<>\\\[\]]{{1,{LONGEST_ADDRESS}}}(?<![.,;:!?)'\"]))")


class Run(NamedTuple):
    """Words in one style. An address that is shown as itself has no text."""

    text: str
    marks: tuple[str, ...] = ()  # of em, strong and s
    address: str = ""


def lines(prose: str) -> list[list[Run]]:
    """A post's lines, each as its runs of words, with an empty line between paragraphs.

    The tokens are read flat, since marks can be nested deeper than Python recurses.
    """
    found: list[list[Run]] = []
    bullet = ""
    in_heading = False
    for token in parse(prose):
        if _starts_block(token) and found and found[-1]:
            found.append([])
        if token.type == "list_item_open":
            bullet += f"{token.info}. " if token.info else "• "
        elif token.type == "inline":
            found += _inline(token.children or [], bullet, bold=in_heading)
            bullet = ""
        elif token.type == "hr":
            found.append([Run("⁂")])
        in_heading = token.type == "heading_open"
    return found


def _starts_block(token: Token) -> bool:
    is_paragraph = token.type == "paragraph_open" and not token.hidden
    is_outermost = token.level == 0 and token.nesting >= 0
    return is_paragraph or is_outermost


def _inline(tokens: list[Token], bullet: str, *, bold: bool) -> list[list[Run]]:
    """The lines of one paragraph, heading or item."""
    first_line = [Run(bullet)] if bullet else []
    found = [first_line]
    depths = Counter(strong=int(bold))
    address = ""
    for token in tokens:
        depths[token.tag] += token.nesting
        if token.tag == "br":
            found.append([])
        elif token.tag == "a":
            address = _address_of(token)
        marks = tuple(tag for tag in _MARKS if depths[tag])
        found[-1] += _runs(token.content, marks, address)
    return found


def _address_of(link: Token) -> str:
    """Where a link leads. It is empty at the link's end, and if it is not an address on the web."""
    address = str(link.attrs.get("href", "")).replace("(", "%28").replace(")", "%29")
    return address if _ADDRESS.fullmatch(f"{address}/") else ""


def _runs(text: str, marks: tuple[str, ...], address: str) -> Iterator[Run]:
    text = printable(re.sub(r"\s", " ", text))
    for place, part in enumerate(_ADDRESS.split(text)):
        is_address = place % 2 == 1
        if is_address:  # no address may stand for another
            yield Run("", address=address or part)
        elif part:
            yield Run(part, marks, address)


def as_markdown(line: list[Run]) -> list[str]:
    """A line in pieces that each open and close their own marks, so it may break between any."""
    pieces: list[str] = []
    for run in line:
        for piece in _marked(run):
            marks_touch = bool(pieces) and pieces[-1][-1] in "*~" and piece[0] in "*~"
            pieces.append(GAP + piece if marks_touch else piece)
    return pieces


def _marked(run: Run) -> Iterator[str]:
    """A run as pieces of Markdown. Angle brackets stop Discord from previewing an address."""
    if not run.text:
        yield f"<{run.address}>"
    marks = [_MARKS[tag] for tag in run.marks]
    for part in wrap(run.text, LONGEST_RUN, drop_whitespace=False, break_on_hyphens=False):
        before, words, after = part.partition(part.strip() or part)
        shown = markdown.escape(words)
        if words.strip():
            if run.address:
                shown = f"[{shown}](<{run.address}>)"
            shown = "".join([*marks, shown, *reversed(marks)])
        yield before + shown + after
