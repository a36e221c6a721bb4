"""Keeping what users wrote from being read as an action, when a reply comes back in a paste."""

from unicodedata import normalize

from msgspec.structs import replace

from rollbook.core.report import Block, Fact, Heading, Line, Prose
from rollbook.features.catching_up.statements import Statements
from rollbook.render import markdown, prose


def defused(block: Block, statements: Statements) -> Block:
    """The block, with a dash for each colon in any line that would pass for an action line."""
    match block:
        case Prose(byline, text):
            lines = [_prose_line(line, statements) for line in text.split("\n")]
            return Prose(_line(byline, statements), "\n".join(lines))
        case Fact(label, text) if statements.would_act(f"{label}: {text}"):
            return replace(block, text=_with_dashes(text))
        case Line(text) | Heading(text):
            return replace(block, text=_line(text, statements))
    return block


def _line(text: str, statements: Statements) -> str:
    return _with_dashes(text) if statements.would_act(text) else text


def _prose_line(typed: str, statements: Statements) -> str:
    """A line of Markdown is judged by the words that a forum would show."""
    shown = ["".join(run.text or run.address for run in runs) for runs in prose.lines(typed)]
    if not any(map(statements.would_act, [typed, *shown])):
        return typed
    return markdown.escape(_with_dashes(" ".join(shown)))


def _with_dashes(text: str) -> str:
    return normalize("NFKC", text).replace(":", " –")
