"""For TinyMUX and PennMUSH: `@emit` lines in ASCII that survive one evaluation."""

import re

from rollbook.core.report import Report
from rollbook.render.layout import EMPTY, FULL, Span, packed, rows

LONGEST_LINE = 3_900  # PennMUSH silently cuts input at 4,095 bytes

_CHARTS = str.maketrans({FULL: "=", EMPTY: ".", "±": "+/-"})
_SPECIAL = re.compile(r"[\\%\[\]{}(),;#]")
_LOOSE_SPACE = re.compile(r"(?<!\S) | (?!\S)")


def plain(report: Report) -> str:
    """The report in printable ASCII, not yet escaped."""
    from anyascii import anyascii  # only this format needs it

    lines = (" ".join(map(_with_address, row)) for row in rows(report))
    lines = (anyascii(line.translate(_CHARTS)) for line in lines)
    return "\n".join(re.sub(r"[^ -~]", "", line) for line in lines)


def _with_address(span: Span) -> str:
    return f"{span.text} ({span.address})" if span.address else span.text


def escape(text: str) -> str:
    return _LOOSE_SPACE.sub("%b", _SPECIAL.sub(r"\\\g<0>", text)).replace("\n", "%r")


def pieces(report: Report) -> list[str]:
    """The report, escaped, in pieces that each fit on one line of input."""
    # Escaping at most doubles a text, so a part this long always fits.
    most = LONGEST_LINE // 2
    parts = [
        escape(line[start : start + most])
        for line in plain(report).split("\n")
        for start in range(0, len(line), most)
    ]
    return packed(parts, "%r", LONGEST_LINE)


def render(report: Report) -> str:
    return "\n".join(f"@emit {piece}" for piece in pieces(report.without_hints()))
