"""Refusing a plus or minus sign that would be ignored or misread, with the lines to choose from.

Only what is newly typed is asked about its signs. What is stored reads as it always did.
"""

import re
from collections.abc import Callable, Sequence

from rollbook.core.hints import Hint
from rollbook.core.names import MINUS_SIGNS
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Slot, slot_for

Typed = Sequence[tuple[str, str]]
"""A text for each key."""

_SIGNS = f"+{re.escape(MINUS_SIGNS)}"
_SIGNED_TERM = re.compile(rf"(?P<sign>[{_SIGNS}]) ?(?P<term>[^+]+)")


def require_clear_signs(
    offered: Sequence[Slot], typed: Typed, hint: Callable[[Typed, str], Hint]
) -> None:
    """`hint` makes a line of mended texts. It mends every doubt, so that the line is accepted."""
    doubts = {}
    for key, text in typed:
        slot = slot_for(offered, key, text)
        if slot and (doubt := slot.spec.value.sign_doubt(text)):
            doubts[key] = doubt
    if not doubts:
        return
    first = next(iter(doubts.values()))
    hints = []
    for why in first.readings:
        meant = {key: doubt.text_for(why) for key, doubt in doubts.items()}
        hints.append(hint([(key, meant.get(key, text)) for key, text in typed], why))
    raise Refusal("malformed", first.cause, *hints)


def require_whole_sum(
    typed: str | None, standing: str | None, hint: Callable[[str, str], Hint]
) -> None:
    """A sum such as `+2` could be meant to add to the traits whose place it would take."""
    match = _SIGNED_TERM.fullmatch(typed or "")
    names_a_trait = re.search(r"[^\W\d]", standing or "")
    if match is None or not names_a_trait or typed == standing:
        return
    whole = match["term"] if match["sign"] == "+" else f"0{typed}"
    raise Refusal(
        "ambiguous",
        f"{typed} could change {standing}, or take its place.",
        hint(f"{standing} {match['sign']} {match['term']}", "To change it"),
        hint(whole, "To take its place"),
    )
