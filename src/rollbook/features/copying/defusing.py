"""Keeping what users wrote from being read as an action, when a reply comes back in a paste."""

import re
from unicodedata import normalize

from msgspec.structs import replace

from rollbook.core.report import Block, Fact, Heading, Line, Prose
from rollbook.features.catching_up.markup import NO_ACTION
from rollbook.features.catching_up.statements import Statements
from rollbook.render import markdown, prose
from rollbook.render.prose_tags import TAG

_COLON = re.compile(r"(?<!http)(?<!https):|:(?!//)|&(?:colon|#\w+);")  # or what could spell one


def defused(block: Block, statements: Statements) -> Block:
    """The block, with a mark after any line that would pass for an action line."""
    match block:
        case Prose(byline, text):
            return Prose(_line(byline, statements), _prose(text, statements))
        case Fact(label, text) if statements.would_act(f"{label}: {text}"):
            return replace(block, text=_marked(text))
        case Line(text) | Heading(text):
            return replace(block, text=_line(text, statements))
    return block


def _line(text: str, statements: Statements) -> str:
    return _marked(text) if statements.would_act(text) else text


def _prose(typed: str, statements: Statements) -> str:
    """Tags pair across lines and make new ones, so the prose is also judged whole."""
    text = "\n".join(_prose_line(line, statements) for line in typed.split("\n"))
    if any(map(statements.would_act, _shown(text))):
        return _with_tags_kept(text, statements)
    return text


def _shown(typed: str) -> list[str]:
    return ["".join(run.text or run.address for run in runs) for runs in prose.lines(typed)]


def _prose_line(typed: str, statements: Statements) -> str:
    """A line of Markdown is judged by the words that a forum would show."""
    shown = _shown(typed)
    if not any(map(statements.would_act, [typed, *shown])):
        return typed
    if TAG.search(typed):
        return _with_tags_kept(typed, statements)
    return markdown.escape(_marked(" ".join(shown)))


def _with_tags_kept(typed: str, statements: Statements) -> str:
    """Escaping the text would open its spoilers."""
    text = _COLON.sub(" –", normalize("NFKC", typed))
    if not any(map(statements.would_act, _shown(text))):
        return text
    # A tag can end a line, so the mark goes before each of those too.
    text = TAG.sub(lambda tag: f" {NO_ACTION} {tag[0]}", text)
    return "\n".join(_marked(line) if line.strip() else line for line in text.split("\n"))


def _marked(text: str) -> str:
    return f"{text} {NO_ACTION}"
