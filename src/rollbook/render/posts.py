"""A whole post, to paste elsewhere. Where there are quotes, they hold results and never prose."""

from collections.abc import Callable, Sequence
from textwrap import indent
from urllib.parse import quote

from rollbook.core.report import Line, Report
from rollbook.render import bbcode, markdown, mush
from rollbook.render.layout import printable
from rollbook.render.prose import Run, as_markdown, lines

_TAGS = {"em": "i", "strong": "b", "s": "s"}


def render(format: str, byline: str, prose: str, results: Sequence[Report]) -> str:
    """The byline and the prose, if there is any, and then each result."""
    write_prose, write_result = _WRITERS[format]
    parts = [write_prose(printable(byline), lines(prose))] if prose else []
    parts += [write_result(result) for result in results]
    return joined(format, parts)


def joined(format: str, parts: Sequence[str]) -> str:
    """Join parts with an empty line, except for a MUSH, where each line is a command."""
    separator = "\n" if format == "mush" else "\n\n"
    return separator.join(part for part in parts if part)


def _under_byline(byline: str, prose: list[list[Run]]) -> list[list[Run]]:
    return [[Run(byline, ("strong",))], *prose]


def _in_bbcode(byline: str, prose: list[list[Run]]) -> str:
    return "\n".join("".join(map(_tagged, line)) for line in _under_byline(byline, prose))


def _tagged(run: Run) -> str:
    text = bbcode.escape(run.text)
    address = quote(run.address, safe="%/:?#@&=+,;!$()*")
    if address:
        text = f"[url={address}]{text}[/url]" if text else f"[url]{address}[/url]"
    for tag in map(_TAGS.get, run.marks):
        text = f"[{tag}]{text}[/{tag}]"
    return text


def _in_markdown(byline: str, prose: list[list[Run]]) -> str:
    texts = ("".join(as_markdown(line)).strip() for line in _under_byline(byline, prose))
    return "  \n".join(map(markdown.opened, texts))


def _in_mush(byline: str, prose: list[list[Run]]) -> str:
    texts = ("".join(map(_plain, line)) for line in prose)
    return mush.render(Report(byline, tuple(map(Line, texts))))


def _plain(run: Run) -> str:
    if run.text and run.address:
        return f"{run.text} ({run.address})"
    return run.text or run.address


_WRITERS: dict[str, tuple[Callable[[str, list[list[Run]]], str], Callable[[Report], str]]] = {
    "bbcode": (_in_bbcode, bbcode.render),
    "markdown": (_in_markdown, lambda report: indent(markdown.render(report), "> ")),
    "mush": (_in_mush, mush.render),
}
