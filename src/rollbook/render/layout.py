"""A report as rows of styled words, which is the same in every format."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from rollbook.core.hints import with_hints
from rollbook.core.report import (
    Ask,
    Bar,
    Block,
    Fact,
    Heading,
    Line,
    Link,
    Prose,
    Report,
    Roll,
    State,
    Term,
    Tone,
)

Style = Tone | Literal["strong", "command", "link"]

BAR_WIDTH = 20
FULL = "█"
EMPTY = "░"

# Controls, line separators, lone surrogates, the overrides that reorder what follows, and the two
# other characters that XML forbids.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Span(NamedTuple):
    text: str
    style: Style = "plain"
    address: str = ""  # where the words lead, in formats that have links


Row = list[Span]
"""Spans, with a space between each and the next."""


def printable(text: str) -> str:
    """Show a control character as its picture, so that it does nothing."""
    return _UNSAFE.sub(_picture, text)


def _picture(unsafe: re.Match[str]) -> str:
    """Unicode has pictures only for the controls below the space."""
    character = unsafe[0]
    return chr(0x2400 + ord(character)) if character < " " else "\ufffd"


def lay_out(report: Report) -> Iterator[tuple[type, list[Row]]]:
    """The title, if there is one, and then each run of blocks of one shape."""
    if title := _clean(_title(report)):
        yield Report, [title]
    for shape, blocks in groupby(report.blocks, type):
        yield shape, [_clean(row) for block in blocks for row in _rows(block)]


def rows(report: Report) -> list[Row]:
    """Every row, for formats without columns, where a colon ends a label."""
    result = []
    for shape, run in lay_out(report):
        for row in run:
            if shape in (Fact, State):
                row[0] = row[0]._replace(text=f"{row[0].text}:")
            result.append(row)
    return result


def packed(parts: Iterable[str], joint: str, longest: int) -> list[str]:
    """Parts joined into as few texts as fit. Length is in UTF-16 units, the strictest count."""
    texts: list[str] = []
    for part in parts:
        if texts and _utf16_length(texts[-1] + joint + part) <= longest:
            texts[-1] += joint + part
        else:
            texts.append(part)
    return texts


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _clean(row: Row) -> Row:
    """The row without empty spans or control characters."""
    return [
        span if span.text.isprintable() else span._replace(text=printable(span.text))
        for span in row
        if span.text
    ]


def _title(report: Report) -> Row:
    number = f"#{report.entry} " if report.entry else ""
    return [
        Span(number + report.title, "strong"),
        Span(f'"{report.reason}"' if report.reason else ""),
        *(Span(f"({mark})", "bad") for mark in report.marks),
    ]


def _rows(block: Block) -> list[Row]:
    if isinstance(block, Prose):
        lines = [[Span(line)] for line in block.text.split("\n")]
        return [[Span(block.byline, "strong")], *lines]
    return [_row(block)]


def _row(block: Roll | Line | Heading | Fact | State | Bar | Link | Ask) -> Row:
    match block:
        case Roll():
            return [
                Span(f"{block.who} {block.action}".strip()),
                Span(f"{block.total:+}" if block.signed else str(block.total), "strong"),
                Span(f"= {itemised(block.terms)}" if block.terms else ""),
                Span(f"against {block.against}" if block.against else ""),
                Span(f"({block.note})" if block.note else ""),
            ]
        case Line(text, tone):
            return [Span(with_hints(text, block.hints), tone)]
        case Heading(text):
            return [Span(text, "strong")]
        case Fact(label, text):
            return [Span(label, "strong", block.url), Span(text)]
        case State(label, text):
            return [Span(label, "strong"), Span(text)]
        case Bar(label, share, figure):
            full = _filled_cells(share)
            return [
                Span(FULL * full + EMPTY * (BAR_WIDTH - full)),
                Span(figure, "strong"),
                Span(label),
            ]
        case Link(label, url):
            return [Span(f"{label}:"), Span(url, "link")]
        case Ask(what=what, hint=hint):
            typing = [Span("Type:"), Span(hint, "command")] if hint else []
            return [Span("Next:", "strong"), Span(f"{what}."), *typing]


def _filled_cells(share: float) -> int:
    """How much of a bar is filled. It is empty only at nothing, and full only at the whole."""
    fewest = 1 if share > 0 else 0
    most = BAR_WIDTH - 1 if share < 1 else BAR_WIDTH
    return min(max(round(share * BAR_WIDTH), fewest), most)


def itemised(terms: tuple[Term, ...]) -> str:
    """The terms of a roll, written as a sum."""
    parts = []
    for term in terms:
        sign = "-" if term.value < 0 else "+"
        amount = term.dice or f"{term.label} {abs(term.value)}".strip()
        parts.append(f"{sign} {amount}")
    return " ".join(parts).removeprefix("+ ")
