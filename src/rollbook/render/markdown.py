"""For Discord and other Markdown."""

import re

from rollbook.core.report import Report
from rollbook.render.layout import Row, Span, Style, rows

_MARKS: dict[Style, str] = {"strong": "**", "aside": "*"}

# A colon before a word could start a link or an :emoji:.
_INLINE = re.compile(r"[\\`*_~|<>\[\]^]|&(?=[\w#])|(?<!\d):(?=\S)|:(?=[^\s\d])")
_BLOCK_START = re.compile(r"^(?:(?=[-+=#])|\d+(?=[.)]))")


def escape(text: str) -> str:
    # Discord finds mentions before it reads backslashes, so an @ takes a zero-width space.
    return _INLINE.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def lines(report: Report) -> list[str]:
    return [_line(row) for row in rows(report)]


def render(report: Report) -> str:
    return "  \n".join(lines(report))  # two spaces end a line in CommonMark


def _line(row: Row) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", " ".join(map(_marked, row)))


def _marked(span: Span) -> str:
    if span.style == "link":
        return f"<{span.text}>"  # which also stops Discord from showing a preview
    mark = _MARKS.get(span.style, "")
    return mark + escape(span.text) + mark
