"""For Discord and other Markdown."""

import re

from rollbook.core.report import Report
from rollbook.render.layout import Row, Style, rows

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
    marked = ((_MARKS.get(span.style, ""), escape(span.text)) for span in row)
    return _BLOCK_START.sub(r"\g<0>\\", " ".join(mark + text + mark for mark, text in marked))
