"""Refusing a sheet that has a part marked as secret, since what is imported is open to all."""

import re

from rollbook.core.refusal import Refusal
from rollbook.language.decoding import split_lines
from rollbook.language.whisper_tags import has_tag

_SPOILER = re.compile(r"\[spoiler\b|(?<![^\s:])\|\|[^\s|][^|]*+(?<!\s)\|\|", re.IGNORECASE)
_OPENING = r"\[spoiler\b[^\[\]]*+\]"
_SPOILER_OPENS = re.compile(rf"{_OPENING}\s*$", re.IGNORECASE)
_SPOILER_AMONG_WORDS = re.compile(rf"{_OPENING}(?:(?!\[spoiler).)*\[/spoiler\]", re.IGNORECASE)
_SECRET_WORD = re.compile(
    r"\b(?:secrets?|private|hidden|confidential|classified|gms?|dms?|(?:staff|eyes) only)\b",
    re.IGNORECASE,
)
_ANY_TAG = re.compile(r"\[[^\[\]]*+\]")
_LONGEST_HEADING = 60  # characters


def require_no_secret(text: str, place: str = "") -> None:
    """Without a `place`, the refusal names the line. It never repeats the secret."""
    if "[" not in text and "||" not in text:
        return
    above = ""
    for number, line in enumerate(split_lines(text), 1):
        if has_tag(line) or _hides_a_secret(line, above):
            raise Refusal(
                "malformed",
                f"{place or f'Line {number}'} marks something as private or as a spoiler, but "
                "everyone at the table can read a sheet. Take that part out, and add it later as "
                "a private note. If it is no secret, take out just its tags.",
            )
        if line.strip():
            above = line


def _hides_a_secret(line: str, above: str) -> bool:
    """Forum sheets also use spoilers just to fold a long section, which is no secret."""
    heading = above if len(above) <= _LONGEST_HEADING else ""
    if spoiler := _SPOILER.search(line):
        start = line[: spoiler.end() + _LONGEST_HEADING]
        return _veils_a_value(line) or _is_called_secret(start) or _is_secret_heading(heading)
    opens_a_spoiler = _SPOILER_OPENS.search(heading) is not None
    return opens_a_spoiler and _is_called_secret(line[:_LONGEST_HEADING])


def _veils_a_value(line: str) -> bool:
    """As in "Father: [spoiler]Vorn[/spoiler]"."""
    spoiler = _SPOILER_AMONG_WORDS.search(line)
    return bool(spoiler and _ANY_TAG.sub("", line[: spoiler.start()]).strip())


def _is_called_secret(text: str) -> bool:
    return _SECRET_WORD.search(text) is not None


def _is_secret_heading(line: str) -> bool:
    """A line with a value of its own, such as "Hidden: no", heads nothing."""
    label, _, value = _ANY_TAG.sub("", line).partition(":")
    return _is_called_secret(label) and not any(map(str.isalnum, value))
