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
    """Refuse the first doubtful sign, with a hint for each way of reading it.

    `hint` makes a line from texts. Each line mends every doubt, so that it will be accepted.
    """
    doubts = {}
    for key, text in typed:
        slot = slot_for(offered, key, text)
        doubt = slot.spec.value.sign_doubt(text) if slot else None
        if doubt:
            doubts[key] = doubt
    if not doubts:
        return
    first, *_ = doubts.values()
    hints = []
    for why in first.readings:
        mended = {key: doubt.text_for(why) for key, doubt in doubts.items()}
        texts = [(key, mended.get(key, text)) for key, text in typed]
        hints.append(hint(texts, why))
    raise Refusal("malformed", first.cause, *hints)


def require_whole_sum(
    typed: str | None, standing: str | None, hint: Callable[[str, str], Hint]
) -> None:
    """Refuse a sum such as `+2` that would replace traits, since it may be meant to add to them.

    `standing` is the sum that it would replace. `hint` makes a hint from a sum and a reason.
    """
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
