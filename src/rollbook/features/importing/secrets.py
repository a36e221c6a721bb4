"""Refusing a sheet that has a part marked as private, since what is imported is open to all.

A spoiler is no such mark. Anyone can open one on a forum, where sheets use them to fold long text.
"""

from rollbook.core.refusal import Refusal
from rollbook.language.decoding import split_lines
from rollbook.language.whisper_tags import has_tag


def require_no_secret(text: str, place: str = "") -> None:
    """Without a `place`, the refusal names the line. It never repeats the secret."""
    if "[" not in text:
        return
    for number, line in enumerate(split_lines(text), 1):
        if has_tag(line):
            raise Refusal(
                "malformed",
                f"{place or f'Line {number}'} marks something as private, but everyone at the "
                "table can read a sheet. Take that part out, and add it later as a private note. "
                "If it is no secret, take out just its tags.",
            )
