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
from rollbook.render.prose_tags import in_words

# Together, and escaped, these two fit in a chat's message.
LONGEST_RUN = 150
LONGEST_ADDRESS = 700
GAP = "\u200b"  # keeps the marks of two runs apart, and an empty line inside its quote

# Underlining is left out of Markdown, where its mark means bold to all but Discord.
_MARKS = {"spoiler": "||", "em": "*", "strong": "**", "s": "~~", "u": ""}
_ADDRESS = re.compile(rf"(https?://[^\s<>\\\[\]]{{1,{LONGEST_ADDRESS}}}(?<![.,;:!?)'\"]))")


class Run(NamedTuple):
    """Words in one style. An address that is shown as itself has no text."""

    text: str
    marks: tuple[str, ...] = ()  # of spoiler, em, strong, s and u
    address: str = ""
    colour: str = ""


def lines(prose: str) -> list[list[Run]]:
    """A post's lines, each as its runs of words, with an empty line between paragraphs.

    The tokens are read flat, since marks can be nested deeper than Python recurses.
    """
    found: list[list[Run]] = []
    bullet = ""
    in_heading = False
    spoilers = 0
    quotations = []  # the line at which each that is open starts
    for token in parse(prose):
        if _starts_block(token) and found and found[-1]:
            found.append([])
        around = Counter(strong=int(in_heading), spoiler=spoilers)
        if title := _title_of(token):
            found += [list(_runs(title, _marks_in(around + Counter(em=1)), ""))]
        if token.type == "list_item_open":
            bullet += f"{token.info}. " if token.info else "• "
        elif token.type == "inline":
            found += _inline(token.children or [], bullet, around)
            bullet = ""
        elif token.type in ("spoiler_open", "spoiler_close"):
            spoilers += token.nesting
        elif token.type == "quote_open":
            quotations.append(len(found))
        elif token.type == "quote_close":
            _put_in_quotation_marks(found[quotations.pop() :])
        elif token.type == "hr":
            found.append([Run("⁂")])
        in_heading = token.type == "heading_open"
    return found


def _title_of(token: Token) -> str:
    if token.type == "quote_open" and token.info:
        return f"{token.info} wrote:"
    if token.type == "spoiler_open" and token.info:
        return f"Spoiler: {token.info}"
    return ""


def _put_in_quotation_marks(quoted: list[list[Run]]) -> None:
    """A forum's or a chat's own quote box is kept for results, so that prose cannot forge one."""
    filled = [line for line in quoted if line]
    if filled:
        filled[0].insert(0, Run("“"))
        filled[-1].append(Run("”"))


def _marks_in(depths: Counter[str]) -> tuple[str, ...]:
    return tuple(tag for tag in _MARKS if depths[tag])


def _starts_block(token: Token) -> bool:
    is_paragraph = token.type == "paragraph_open" and not token.hidden
    is_outermost = token.level == 0 and token.nesting >= 0
    return is_paragraph or is_outermost


def _inline(tokens: list[Token], bullet: str, depths: Counter[str]) -> list[list[Run]]:
    """The lines of one paragraph, heading or item."""
    first_line = [Run(bullet)] if bullet else []
    found = [first_line]
    colour = ""
    address = ""
    for token in tokens:
        depths[token.tag] += token.nesting
        if token.tag == "br":
            found.append([])
        elif token.tag == "a":
            address = _address_of(token)
        elif token.tag == "span":
            colour = token.info
        text = in_words(token.content) if token.type == "picture" else token.content
        found[-1] += _runs(text, _marks_in(depths), address, colour)
    return found


def _address_of(link: Token) -> str:
    """Where a link leads. It is empty at the link's end, and if it is not an address on the web."""
    address = str(link.attrs.get("href", "")).replace("(", "%28").replace(")", "%29")
    return address if _ADDRESS.fullmatch(f"{address}/") else ""


def _runs(text: str, marks: tuple[str, ...], address: str, colour: str = "") -> Iterator[Run]:
    text = printable(re.sub(r"\s", " ", text))
    for place, part in enumerate(_ADDRESS.split(text)):
        is_address = place % 2 == 1
        if is_address:  # no address may stand for another
            hidden = tuple(mark for mark in marks if mark == "spoiler")
            yield Run("", hidden, address or part)
        elif part:
            yield Run(part, marks, address, colour)


def as_markdown(line: list[Run]) -> list[str]:
    """A line in pieces that each open and close their own marks, so it may break between any."""
    pieces: list[str] = []
    for run in line:
        for piece in _marked(run):
            marks_touch = bool(pieces) and pieces[-1][-1] in "*~|" and piece[0] in "*~|"
            pieces.append(GAP + piece if marks_touch else piece)
    return pieces


def _marked(run: Run) -> Iterator[str]:
    """A run as pieces of Markdown. Angle brackets stop Discord from previewing an address."""
    marks = [_MARKS[tag] for tag in run.marks]
    address = run.address.replace("|", "%7C")  # or it could end a spoiler
    if not run.text:
        yield "".join([*marks, f"<{address}>", *marks])
    for part in wrap(run.text, LONGEST_RUN, drop_whitespace=False, break_on_hyphens=False):
        before, words, after = part.partition(part.strip() or part)
        shown = markdown.escape(words)
        if words.strip():
            if run.address:
                shown = f"[{shown}](<{address}>)"
            shown = "".join([*marks, shown, *reversed(marks)])
        yield before + shown + after
