"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and", most: int = 16) -> str:
    """Join items as a sentence would: "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: float, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def lasting(seconds: float) -> str:
    for unit, length, least in (("day", 86_400, 2), ("hour", 3_600, 2), ("minute", 60, 1)):
        if (count := int(seconds // length)) >= least:
            return counted(count, unit)
    return "under a minute"


def ago(seconds: float) -> str:
    return f"{lasting(seconds)} ago" if seconds >= 60 else "just now"
