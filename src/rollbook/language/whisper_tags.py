"""Finding `[private=Tam,Ana]…[/private]` in prose.

The tags are read before any Markdown, so no quotation or other mark can make a whisper public.
"""

import re
from typing import NamedTuple

from rollbook.core.refusal import Refusal

MOST_WHISPERS = 50  # in one post

_TAG = re.compile(
    r"""\[\s*+(?:
        (?P<closing>/\s*+private\s*+\])
        | private\s*+(?:=(?P<names>(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+))?\]
        | (?P<broken>private\s*+=)
    )""",
    re.IGNORECASE | re.VERBOSE,
)

# Other sites' tags for a secret. The second sort are also labels, as in "[GM] Welcome".
_SURELY_SECRET = "private|whisper|secret|pm"
_PERHAPS_SECRET = "gm|dm|gm[-_ ]?only|staff|hide|hidden|note|priv|tell"
_LOOKALIKE = re.compile(
    rf"""(?<!\\)\[\s*+(?:
        (?:{_SURELY_SECRET})(?:\s*+[=:]|\s++to\b|\s*+\])
        | (?:{_PERHAPS_SECRET})\s*+=
        | /\s*+(?:{_SURELY_SECRET}|{_PERHAPS_SECRET})\s*+\]
    )""",
    re.IGNORECASE | re.VERBOSE,
)


class Stretch(NamedTuple):
    """Some prose. It is a whisper if it has tags."""

    text: str
    tags: tuple[str, str] = ("", "")
    names: str = ""  # as the opening tag lists them

    @property
    def is_whisper(self) -> bool:
        return any(self.tags)


def has_tag(text: str) -> bool:
    """Whether it has a whisper's tag, or one that its writer may take for that."""
    return bool(_TAG.search(text) or _LOOKALIKE.search(text))


def stretches_of(prose: str) -> list[Stretch]:
    """The prose in order, cut at its tags. A doubtful tag is refused, since it may be a slip."""
    stretches = []
    opening = None
    place = 0
    for tag in _TAG.finditer(prose):
        _require_in_turn(tag, opening)
        text = prose[place : tag.start()]
        if opening:
            stretches.append(Stretch(text, (opening[0], tag[0]), opening["names"] or ""))
            opening = None
        else:
            stretches.append(Stretch(text))
            opening = tag
        place = tag.end()
    if opening:
        raise Refusal("malformed", f"{opening[0]} is never closed. End it with [/private].")
    if sum(each.is_whisper for each in stretches) > MOST_WHISPERS:
        raise Refusal("limit", f"A post has at most {MOST_WHISPERS} whispers.")
    stretches.append(Stretch(prose[place:]))
    for each in stretches:
        _require_no_lookalike(each.text)
    return [each for each in stretches if each.text or each.is_whisper]


def _require_in_turn(tag: re.Match[str], opening: re.Match[str] | None) -> None:
    if tag["broken"]:
        raise Refusal("malformed", "A [private= tag has no ] after its names.")
    if tag["closing"] and not opening:
        raise Refusal(
            "malformed",
            "A [/private] closes nothing. Start the whisper with [private] or [private=NAME].",
        )
    if opening and not tag["closing"]:
        raise Refusal("malformed", f"Close {opening[0]} with [/private] before the next whisper.")


def _require_no_lookalike(text: str) -> None:
    if found := _LOOKALIKE.search(text):
        raise Refusal(
            "malformed",
            f'"{found[0]}" hides nothing here. Write a whisper as [private=NAME]…[/private], '
            "or put a backslash before the [ to keep it as text.",
        )
