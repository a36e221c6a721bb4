"""Prose and results, to paste elsewhere. Quote boxes hold results, and never prose."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from textwrap import indent
from urllib.parse import quote

from rollbook.core.report import Block, Line, Prose, Report
from rollbook.render import bbcode, markdown, mush
from rollbook.render.layout import printable
from rollbook.render.prose import Run, as_markdown, lines
from rollbook.render.prose_colours import ON_A_FORUM

_TAGS = {"em": "i", "strong": "b", "s": "s", "u": "u"}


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
    texts = (
        _joined(line, _tagged, "[spoiler]{}[/spoiler]") for line in _under_byline(byline, prose)
    )
    # A forum draws a box for each spoiler, so lines that follow each other share one.
    return re.sub(r"\[/spoiler\](\n+)\[spoiler\]", r"\1", "\n".join(texts))


def _joined(line: list[Run], write: Callable[[Run], str], spoiler: str) -> str:
    """A line's runs, with each stretch of them that is a spoiler put into that shape."""
    texts = []
    for is_spoiler, runs in groupby(line, lambda run: "spoiler" in run.marks):
        text = "".join(map(write, runs))
        texts.append(spoiler.format(text) if is_spoiler else text)
    return "".join(texts)


def _tagged(run: Run) -> str:
    text = bbcode.escape(run.text)
    address = quote(run.address, safe="%/:?#@&=+,;!$()*")
    if address:
        text = f"[url={address}]{text}[/url]" if text else f"[url]{address}[/url]"
    if run.colour:
        text = f"[color={ON_A_FORUM[run.colour]}]{text}[/color]"
    for tag in filter(None, map(_TAGS.get, run.marks)):
        text = f"[{tag}]{text}[/{tag}]"
    return text


def _in_markdown(byline: str, prose: list[list[Run]]) -> str:
    texts = ("".join(as_markdown(line)).strip() for line in _under_byline(byline, prose))
    return "  \n".join(map(markdown.opened, texts))


def _in_mush(byline: str, prose: list[list[Run]]) -> str:
    texts = (_joined(line, _plain, "(Spoiler: {})") for line in prose)  # a MUSH can hide nothing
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
