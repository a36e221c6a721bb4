"""What a line of a post's header tells: who wrote the post, when, and its number."""

import re

from rollbook.core.names import fold

CLOCK = re.compile(r"(?<![\d:])\d{1,2}:\d\d(?!\d)")
EDIT_NOTE = re.compile(r"\W*(?:last edit|edited\b|this post (?:has been|was) edited)", re.I)
JOINED = re.compile(r"(?:joined|join date|registered|member since|last \w+):?", re.I)

_MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\b(?P<month>{_MONTH})[a-z]*+\.? (?P<day>\d\d?)(?:st|nd|rd|th)?\b(?!:)(?:,? \d{{4}})?"
    rf"|\b(?P<day_first>\d\d?)(?:st|nd|rd|th)?[ -](?P<month_last>{_MONTH})[a-z]*+(?:,? \d{{4}})?"
    r"|\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b",
    re.IGNORECASE,
)
_MOST_BESIDE_A_DATE = 2  # words, such as "Posted" and a weekday
_AGO = re.compile(r"\b(?:ago|yesterday|today|just now)\b", re.IGNORECASE)
_AGE = re.compile(r"\b(?:\d{1,4}|an?) [a-z]{1,9} ago\b", re.IGNORECASE)
_NOT_OF_THE_POST = re.compile(r"\b(?:join|regist|since|edit|modif|seen|active|current)", re.I)
_SERIAL = re.compile(r"(?:^|\b(?:post|reply) )#(\d{1,9})(?: |$)|\d:\d\d.{0,4} #(\d{1,9})$", re.I)
_POST_COUNT = re.compile(r"(?:posts|messages) ?: ?\d[\d,.]*", re.IGNORECASE)
_BEFORE_NAME = re.compile(r"(?:#\d+ )?(?:(?:post(?:ed)? ?)?(?:by|from|author):? )?")
_AFTER_NAME = re.compile(r"$| ?[»·•|(—–] ?| - |,? (?:on |posted )?.{0,12}\d")
_SIGNED = re.compile(
    r"(?:^|\bpost(?:ed)? ?)by:? (.{1,40}?)(?: »| on |, | - )"
    r"|^(.{1,40}?) — (?=today|yesterday|\d)"
)


def is_header(text: str) -> bool:
    is_a_number = bool(serial_in(text)) and text.count(" ") <= 1
    return tells_when(text) or is_a_number or _POST_COUNT.fullmatch(text) is not None


def tells_when(text: str) -> bool:
    if _NOT_OF_THE_POST.search(text):
        return False
    if CLOCK.search(text) or _AGO.search(text):
        return True
    rest, dates = _DATE.subn("", text)
    return dates > 0 and (len(rest.split()) <= _MOST_BESIDE_A_DATE or bool(signer(text)))


def day_in(text: str) -> str:
    """The date that a line gives. "Today" is none, since it will not stay so."""
    found = _DATE.search(text)
    if found is None:
        return ""
    if month := found["month"] or found["month_last"]:
        return f"{month.casefold()} {int(found['day'] or found['day_first'])}"
    return found[0]


def age_in(text: str) -> str:
    found = _AGE.search(text)
    return found[0].casefold() if found else ""


def serial_in(text: str) -> str:
    """The post's number in its thread."""
    found = _SERIAL.search(text)
    if found is None:
        return ""
    return found[1] or found[2]


def signer(text: str) -> str:
    """The name, folded, in a line such as "Post by Ana » 4:10 pm". It may be anyone's."""
    found = _SIGNED.search(text.casefold())
    if found is None:
        return ""
    return fold(found[1] or found[2])


def member_in(text: str, members: dict[str, str]) -> str:
    """The member whose name a line gives as a header would, if any. The keys are folded names."""
    folded = fold(text)
    if folded in members:
        return members[folded]
    if folded.endswith((".", "!", "?")):
        return ""
    if tells_when(text) and signer(text) in members:
        return members[signer(text)]
    lead = _BEFORE_NAME.match(folded)
    assert lead is not None
    folded = folded[lead.end() :]
    starting = [name for name in members if folded.startswith(name)]
    fitting = [name for name in starting if _AFTER_NAME.match(folded, len(name))]
    return members[max(fitting, key=len)] if fitting else ""


def pattern_of(text: str) -> str:
    """What a line has in common with the same line in another post's header."""
    return "a time" if tells_when(text) else re.sub(r"\d[\d,.]*", "0", fold(text))
