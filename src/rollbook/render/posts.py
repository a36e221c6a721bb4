"""Prose and results, to paste elsewhere. Quote boxes hold results, and never prose."""

from collections.abc import Callable, Sequence
from itertools import groupby
from textwrap import indent
from urllib.parse import quote

from rollbook.core.report import Block, Line, Prose, Report
from rollbook.render import bbcode, markdown, mush
from rollbook.render.layout import printable
from rollbook.render.prose import Run, as_markdown, lines

_TAGS = {"em": "i", "strong": "b", "s": "s"}


def render(format: str, blocks: Sequence[Block]) -> str:
    """Each piece of prose under its byline, and one box for whatever comes between them."""
    write_prose, write_box = _WRITERS[format]
    parts = []
    for is_prose, run in groupby(blocks, lambda block: isinstance(block, Prose)):
        if is_prose:
            pieces = [block for block in run if isinstance(block, Prose)]
            parts += [write_prose(printable(each.byline), lines(each.text)) for each in pieces]
        else:
            parts.append(write_box(Report("", tuple(run))))
    separator = "\n" if format == "mush" else "\n\n"  # on a MUSH, each line is a command
    return separator.join(parts)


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
