"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache

from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed

LONGEST_NAME = 80
QUOTES = '"“”„«»'
MINUS_SIGNS = "-−–‑‐"

# Rollbook's own BBCode and Markdown hold these, and they come back with pasted text.
_INVISIBLE = dict.fromkeys(map(ord, "\u2060\u200b\ufeff"))
_LOOKALIKES = str.maketrans(
    dict.fromkeys("’‘ʼ", "'") | dict.fromkeys(QUOTES, '"') | dict.fromkeys(MINUS_SIGNS, "-")
)
# Control characters, and those that Unicode calls default ignorable: none of them is drawn.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Cyrillic and Greek letters that are drawn as a Latin one, in one case or both.
_LIKE_LATIN = str.maketrans("авекмнорстухіјѕԁԛԝαβεζηικμνορτυχ", "abekmhopctyxijsdqwabezhikmnoptyx")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*|(?<=[ -])[ivx]+\b")
_DOUBLED_QUOTES = str.maketrans({mark: mark + mark for mark in QUOTES})
_BARE_WORD = re.compile(rf"[^\s={QUOTES}]+")


def tidy(text: str) -> str:
    """Compose accents, drop invisible characters, and leave single spaces between words."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """Return the form in which two spellings of one name are equal. Records are keyed by it."""
    folded = tidy(tidy(name).casefold()).translate(_LOOKALIKES)
    return ",".join(part.strip() for part in folded.split(","))


@lru_cache(maxsize=1024)
def look_of(name: str) -> str:
    """Return the form in which two names that look the same are equal. Records are found by it."""
    if name.isascii() and name.isprintable():
        return fold(name)
    seen = _UNSEEN.sub("", unicodedata.normalize("NFKC", fold(name)))
    letters = unicodedata.normalize("NFD", seen.replace("\u2800", " ").casefold())
    return fold(letters.translate(_LIKE_LATIN).replace("i\u0307", "i"))


def exactly(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that was typed in full, or None.

    Of two names that look the same, it is the one that was typed letter for letter.
    """
    wanted = look_of(typed)
    alike = [name for name in names if look_of(name) == wanted]
    for name in alike:
        if fold(name) == fold(typed):
            return name
    return alike[0] if alike else None


def fitting(typed: str, names: Collection[str]) -> list[str]:
    """Return the name that was typed in full, or else all that start with what was typed."""
    whole = exactly(typed, names)
    if whole is not None:
        return [whole]
    start = look_of(typed)
    if not start:
        return []
    return [name for name in names if _shortens(start, look_of(name))]


def _shortens(start: str, whole: str) -> bool:
    """Whether `start` is short for `whole`.

    A number is never cut short: "Guard 1" is not "Guard 10", nor "Form I" "Form III".
    """
    if not whole.startswith(start):
        return False
    cut = len(start)
    cuts_a_number = any(number.start() < cut < number.end() for number in _NUMBER.finditer(whole))
    return not cuts_a_number


def spelt_out(typed: str, names: Collection[str]) -> str:
    """Return the one name that fits, or else what was typed. It suits a free label."""
    found = fitting(typed, names)
    return found[0] if len(found) == 1 else typed


def by_whole_words(typed: str, names: Collection[str]) -> str:
    """Return the one name that starts with these whole words, or else what was typed.

    It suits labels that may be any word: "Art" is not short for "Artifacts".
    """
    cut = len(look_of(typed))
    not_cut_in_a_word = [name for name in names if not look_of(name)[cut : cut + 1].isalnum()]
    return spelt_out(typed, not_cut_in_a_word)


def pick(typed: str, names: Collection[str], missing: str) -> str:
    """Return the one name that fits, or refuse, opening with `missing`: "Kira has no trait"."""
    found = fitting(typed, names)
    if len(found) > 1:
        raise Refusal("ambiguous", f'"{typed}" could be {listed(found, "or")}. Type more of it.')
    if not found:
        raise unknown(typed, names, missing)
    return found[0]


def resembling(typed: str, names: Iterable[str], likeness: float = 0.6) -> list[str]:
    """Return up to three names that may have been misspelt as this, the closest first."""
    from difflib import get_close_matches  # few commands need it

    by_fold = {fold(name): name for name in names}
    return [by_fold[key] for key in get_close_matches(fold(typed), by_fold, cutoff=likeness)]


def unknown(typed: str, names: Collection[str], missing: str) -> Refusal:
    """Return the refusal of a name that fits none of these, with what may have been meant."""
    cause = f'{missing} "{typed}".'
    if close := resembling(typed, names):
        cause += f" Did you mean {listed(close, 'or')}?"
    elif names:
        cause += f" Choose from {listed(names, 'or')}."
    return Refusal("unknown", cause)


def distinct(names: Iterable[str]) -> list[str]:
    """Return each name once, in its first spelling."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(look_of(name), name)
    return list(first.values())


def unused(name: str, taken: Collection[str]) -> str:
    """Return the name, cut to the limit, and numbered if it is taken."""
    stem = tidy(tidy(name)[: LONGEST_NAME - 6])  # This leaves room for a number.
    candidate = stem
    number = 1
    while exactly(candidate, taken) is not None:
        number += 1
        candidate = f"{stem} {number}"
    return candidate


def rejoined(items: Sequence[str], is_name: Callable[[str], bool]) -> list[str]:
    """Mend a list that was split at a comma inside a name, such as "Rook, the Bold"."""
    names = []
    start = 0
    while start < len(items):
        stop = start + 1
        for end in range(start + 2, len(items) + 1):
            run = ",".join(items[start:end])
            if len(run) > LONGEST_NAME:
                break
            if is_name(run):
                stop = end
        names.append(",".join(items[start:stop]))
        start = stop
    return names


def quote(text: str) -> str:
    """Write text so that a line reads it back as one word."""
    if text.casefold() != "vs" and _BARE_WORD.fullmatch(text):
        return text
    return f'"{text.translate(_DOUBLED_QUOTES)}"'
