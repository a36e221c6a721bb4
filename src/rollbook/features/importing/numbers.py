"""Numbers on sheets, and values that could be either of two."""

import re

from rollbook.core.names import MINUS_SIGNS, fold

SIGN = f"[+{re.escape(MINUS_SIGNS)}]"
FIGURE = rf"{SIGN}?\d++(?:[.,]\d++)*+(?:[Ee][-+]\d\d\b)?%?"
# What makes a second reading: 14 (+2), 8/10, 8 of 10, 3-5, 3 + 1, 14 | +2.
_BRACKETED = r"\s*+[(\[][^()\[\]\d]*+\d[^()\[\]]*+[)\]]"
SECOND = rf"{_BRACKETED}|[\s|]*+(?:(?:/|of|out of|or|to|=|->|→|{SIGN})\s*)?{FIGURE}"
RANK = r"(?i:(?:rank|level|lvl|lv)\.? ?)"
REMARK = r"\s*\([^()\d]*\)|\s*\[[^\]\d]*\]|\s+(?:points?|pts\.?|ranks?)\b|\s+[-–—]\s+[^\W\d_]\D*$"
_WRAPPED = rf"'?[(\[]?{RANK}?({SIGN}? ?{FIGURE})[)\]]?"
_UNIT = r" (?:points?|pts|ranks?)"
TWO_WAYS = "it can be read in two ways"
COST = re.compile(r"(?i)\s*\(costs?:? (\d{1,4})(?: [a-z]+){0,2}\)")


def is_blank(text: str) -> bool:
    return fold(text) in ("", "-", "--", "—", "n/a", "na", "none", "?", "tbd")


def looks_numeric(text: str) -> bool:
    return bool(re.fullmatch(rf"{_WRAPPED}(?:{SECOND})*+(?:{REMARK})?\.?", text))


def figures_in(text: str) -> list[str]:
    """The first few whole numbers in it."""
    return re.findall(r"(?:(?<!\w)-)?\d{1,9}", fold(text))[:4]


def without_remark(text: str) -> str:
    """A value such as "3 (racial)" or "2 - quick on her feet", without its words."""
    return re.sub(rf"(?<=[\d)\]%])(?:{REMARK})\.?$", "", text)


def number_in(text: str, *, grouped: bool = False) -> int | None:
    """Its one reading. A leading apostrophe keeps a spreadsheet from taking "+3" for a formula."""
    text = fold(text)
    if grouped and re.fullmatch(r"[1-9]\d{0,2}([, '])\d{3}(?:\1\d{3})*", text):
        return int(re.sub(r"\D", "", text))
    match = re.fullmatch(rf"{_WRAPPED}(?: ?/ ?\1| ?\(\+?\1\))?(?:{_UNIT})?\.?", text)
    if not match or re.match(r"\(\d", text):  # a spreadsheet may show -1 as (1)
        return None
    figure = re.sub(r"[ %]|[.,]00?$", "", match[1])
    if re.fullmatch(r"[-+]?\d+(?:[.,]\d{6,}|(?:[.,]\d+)?e.0\d)", figure) and len(figure) < 30:
        near = float(figure.replace(",", "."))
        return round(near) if abs(near - round(near)) < 1e-9 else None
    return int(figure) if re.fullmatch(r"[-+]?\d+", figure) else None
