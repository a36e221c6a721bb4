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
    """Write a number with its noun: "1 round" or "2 rounds"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def lasting(seconds: float) -> str:
    """Write a length of time, rounded down, such as "3 days" or "90 minutes"."""
    minutes = int(seconds // 60)
    hours = minutes // 60
    days = hours // 24
    if days >= 2:
        return counted(days, "day")
    if hours >= 2:
        return counted(hours, "hour")
    if minutes >= 1:
        return counted(minutes, "minute")
    return "under a minute"


def ago(seconds: float) -> str:
    return f"{lasting(seconds)} ago" if seconds >= 60 else "just now"
