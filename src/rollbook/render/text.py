"""For a terminal: in columns, and in colour if asked."""

from rollbook.core.report import Bar, Fact, Heading, Report, Roll, State
from rollbook.render.layout import Row, Span, Style, lay_out

_ANSI: dict[Style, int] = {"strong": 1, "aside": 2, "bad": 31, "good": 32, "command": 36}


def render(report: Report, colour: bool = False) -> str:
    lines = []
    for shape, run in lay_out(report):
        if shape is Heading:
            lines.append("")
        rows = _in_columns(run, shape) if shape in (Roll, Fact, State, Bar) else run
        for row in rows:
            texts = (_painted(span) if colour else span.text for span in row)
            lines.append(" ".join(texts).rstrip())
    return "\n".join(lines)


def _painted(span: Span) -> str:
    return f"\x1b[{_ANSI[span.style]}m{span.text}\x1b[0m" if span.style in _ANSI else span.text


def _in_columns(run: list[Row], shape: type) -> list[Row]:
    """Pad the rows' labels to one width, and line up their figures."""
    widest = max(_width(row[0].text) for row in run)
    for row in run:
        label = row[0]
        padding = " " * (widest + 1 - _width(label.text))
        row[0] = Span(label.text + padding, label.style)
        if shape in (Roll, Bar):
            figure = row[1]
            row[1] = Span(figure.text.rjust(2 if shape is Roll else 6), figure.style)
    return run


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import width  # its tables are slow to import

    return width(text)
