"""Numbers on sheets, and values that could be either of two."""

import re
from contextlib import suppress

from rollbook.core.names import MINUS_SIGNS, fold
from rollbook.core.refusal import Refusal
from rollbook.core.values import NUMBER

SIGN = f"[+{re.escape(MINUS_SIGNS)}]"
FIGURE = rf"{SIGN}?\d++(?:[.,]\d++)*+"
# What makes a second reading: 14 (+2), 8/10, 8 of 10, 3-5, 3 + 1, 14 | +2.
SECOND = (
    rf"\s*[(\[][^()\[\]]*\d[^()\[\]]*[)\]]|[\s|]*+(?:(?:/|of|out of|or|->|→|{SIGN})\s*)?{FIGURE}"
)
RANK = r"(?i:(?:rank|level|lvl|lv)\.? ?)"
REMARK = r"\s*\([^()\d]*\)|\s+(?:points?|pts\.?|ranks?)\b|\s+[-–—]\s+[^\W\d_]\D*$"
_WRAPPED = rf"'?[(\[]?{RANK}?({SIGN}? ?{FIGURE})[)\]]?"

_BLANKS = ("", "-", "--", "—", "n/a", "na", "none", "?", "tbd")


def is_blank(text: str) -> bool:
    return fold(text) in _BLANKS


def looks_numeric(text: str) -> bool:
    return bool(re.fullmatch(rf"{_WRAPPED}(?:{SECOND})*+(?:{REMARK})?\.?", text))


def number_in(text: str) -> int:
    """A leading apostrophe is a spreadsheet's way of keeping "+3" from being a formula."""
    accounting = re.match(r"\(\d", text)  # a spreadsheet may show -1 as (1)
    if not accounting and (
        match := re.fullmatch(rf"{_WRAPPED}(?:\s*/\s*\1)?(?:{REMARK})?\.?", text)
    ):
        with suppress(Refusal):
            return NUMBER.read(match[1])
    elif looks_numeric(text):
        raise Refusal("ambiguous", f'"{text}" can be read in two ways. Leave just one number.')
    raise Refusal("malformed", f'"{text[:80]}" is not a whole number.')
