"""For Discord and other Markdown."""

import re
from textwrap import wrap

from rollbook.core.report import Report
from rollbook.render.layout import Span, Style, packed, rows

_MARKS: dict[Style, str] = {"strong": "**", "aside": "*"}

# A colon before a word could start a link or an :emoji:.
_INLINE = re.compile(r"[\\`*_~|<>\[\]^]|&(?=[\w#])|(?<!\d):(?=\S)|:(?=[^\s\d])")
# Discord finds mentions and invitations before it reads backslashes: they take a zero-width space.
_EAGER = re.compile(r"@|discord(?:app)?(?=\.\w)", re.IGNORECASE)
_BLOCK_START = re.compile(r"^(?:(?=[-+=#])|\d+(?=[.)]))")


def escape(text: str) -> str:
    return _EAGER.sub("\\g<0>\u200b", _INLINE.sub(r"\\\g<0>", text))


def render(report: Report) -> str:
    lines = (opened(" ".join(map(_marked, row))) for row in rows(report.without_hints()))
    return "  \n".join(lines)  # two spaces end a line in CommonMark


def lines(report: Report, longest: int) -> list[str]:
    """The report in lines of at most this length, never broken inside an escape or a style."""
    most = (longest - 5) // 2  # escaping at most doubles a text; marks and a line's start add 5
    result = []
    for row in rows(report):
        parts = [_marked(Span(part, span.style)) for span in row for part in wrap(span.text, most)]
        result += [opened(line) for line in packed(parts, " ", longest - 1)]
    return result


def opened(line: str) -> str:
    """The line with its start escaped, so that it makes no heading or list."""
    return _BLOCK_START.sub(r"\g<0>\\", line)


def _marked(span: Span) -> str:
    if span.style == "link":
        return f"<{span.text}>"  # which also stops Discord from showing a preview
    mark = _MARKS.get(span.style, "")
    text = mark + escape(span.text) + mark
    return f"[{text}](<{span.address}>)" if span.address else text
