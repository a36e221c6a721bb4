"""A paste as plain lines, without its BBCode or Markdown."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.features.catching_up.model import LONGEST_PAGE
from rollbook.language.decoding import split_lines

SIGNATURE_RULE = "--"
NO_ACTION = "- not an action"  # ends a line of a reply that would otherwise be read as one

_SETTINGS = r"(?:[= ][^\[\]]{0,300}+)?"
_QUOTE_TAG = re.compile(rf"(\[/?quote{_SETTINGS}\])", re.IGNORECASE)
_STRIKE_TAG = re.compile(r"\[/?(?:s|strike|del)\]", re.IGNORECASE)
_STYLES = r"b|i|u|color|size|font|url|center|left|right|align|indent|i?code|spoiler|list|li|ul|\*"
_STYLE_TAG = re.compile(rf"\[/?(?:{_STYLES}){_SETTINGS}\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"`|\\(?=\W)|(?<![\d)])\*|\*(?![\d(])|(?<!\w)_{1,3}|_{1,3}(?!\w)")
_BULLET = re.compile(r"(?:[-+•·◦▪]|#{1,6}|\d{1,2}[.)]) ")
_SIGNATURE_RULE = re.compile(r"--|_{5,}+")
_NOT_TEXT = re.compile("[\ud800-\udfff\x00\xad\u200c-\u200f]")


class Plain(NamedTuple):
    text: str
    in_quote: bool  # by marks that show where the quotation ends
    is_inert: bool = False  # Rollbook marked it as no action


def plain_lines(text: str) -> Iterator[Plain]:
    """The lines that have any text. A quote tag that names someone becomes "NAME wrote:"."""
    require_within_limit(len(text))
    depth = 0
    for line in split_lines(_NOT_TEXT.sub("", text)):
        line = tidy(unicodedata.normalize("NFKC", line)).removesuffix(" (edited)")
        has_mark = line.startswith(">")
        for place, piece in enumerate(_QUOTE_TAG.split(line.lstrip("> "))):
            is_a_tag = place % 2 == 1
            if not is_a_tag:
                if words := _without_styles(piece):
                    yield Plain(words, has_mark or depth > 0, is_inert=NO_ACTION in line)
            elif piece.startswith("[/"):
                depth = max(0, depth - 1)
            else:
                depth += 1
                yield Plain(f"{piece[len('[quote') : -1][:100]} wrote:", in_quote=True)


def require_within_limit(characters: int) -> None:
    if characters > LONGEST_PAGE:
        raise Refusal(
            "limit", f"A paste has at most {LONGEST_PAGE:,} characters. Paste one page at a time."
        )


def _without_styles(text: str) -> str:
    if _SIGNATURE_RULE.fullmatch(text):
        return SIGNATURE_RULE
    # What is struck out keeps a mark, so that it cannot pass for an action.
    text = _STRIKE_TAG.sub("~~", text)
    text = tidy(_EMPHASIS.sub("", _STYLE_TAG.sub("", text)))
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text
