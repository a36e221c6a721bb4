"""Rollbook, a referee for text role-play. docs/library.md describes these names."""

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer
from rollbook.hosting.terminal import Rollbook
from rollbook.render import FORMATS

__all__ = ["Answer", "Refusal", "Rollbook", "as_text"]


def as_text(answer: Answer, format: str = "text") -> str:
    """An answer ready to post, as "text", "bbcode", "markdown" or "mush"."""
    return FORMATS[format](answer.report)
