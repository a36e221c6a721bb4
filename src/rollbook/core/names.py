"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count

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
_BARE_WORD = re.compile(rf"[^\s={QUOTES}]+")


def tidy(text: str) -> str:
    """Compose accents, drop invisible characters, and leave single spaces between words."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal. Stored records are keyed by it."""
    folded = tidy(tidy(name).casefold()).translate(_LOOKALIKES)
    return ",".join(part.strip() for part in folded.split(","))


def exactly(typed: str, names: Iterable[str]) -> str | None:
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def fitting(typed: str, names: Collection[str]) -> list[str]:
    """The name that was typed in full, or else all that start with what was typed."""
    if (name := exactly(typed, names)) is not None:
        return [name]
    wanted = fold(typed)
    return [name for name in names if wanted and fold(name).startswith(wanted)]


def spelt_out(typed: str, names: Collection[str]) -> str:
    """The one name that fits, or else what was typed: for where any label is allowed."""
    found = fitting(typed, names)
    return found[0] if len(found) == 1 else typed


def pick(typed: str, names: Collection[str], missing: str) -> str:
    """The one name that fits. `missing` opens the refusal: "Kira has no trait"."""
    found = fitting(typed, names)
    if len(found) > 1:
        raise Refusal("ambiguous", f'"{typed}" could be {listed(found, "or")}. Type more of it.')
    if not found:
        raise unknown(typed, names, missing)
    return found[0]


def resembling(typed: str, names: Iterable[str], likeness: float = 0.6) -> list[str]:
    from difflib import get_close_matches  # few commands need it

    by_fold = {fold(name): name for name in names}
    return [by_fold[key] for key in get_close_matches(fold(typed), by_fold, cutoff=likeness)]


def unknown(typed: str, names: Collection[str], missing: str) -> Refusal:
    if close := resembling(typed, names):
        advice = f" Did you mean {listed(close, 'or')}?"
    else:
        advice = f" Choose from {listed(names, 'or')}." if names else ""
    return Refusal("unknown", f'{missing} "{typed}".{advice}')


def distinct(names: Iterable[str]) -> list[str]:
    """Each name once, in its first spelling."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return list(first.values())


def unused(name: str, taken: Collection[str]) -> str:
    """The name, cut to the limit, and numbered if it is taken."""
    name = tidy(tidy(name)[: LONGEST_NAME - 6])
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if exactly(each, taken) is None)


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
    return '"' + "".join(c * 2 if c in QUOTES else c for c in text) + '"'
