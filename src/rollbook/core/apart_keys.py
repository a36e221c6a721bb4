"""The keys under which a scene apart keeps its records.

Such a scene's commands use the usual keys, and each is stored behind the scene's prefix. Beside
each copy of a sheet lies its origin, which is that copy as it began.
"""

APART = "apart "  # No kind of record has a space in its name.
_ORIGIN = " origin"


def key_in(scene: int, key: str) -> str:
    return f"{APART}{scene}/{key}"


def origin_in(scene: int, key: str) -> str:
    return f"{APART}{scene}{_ORIGIN}/{key}"


def split_key(stored: str) -> tuple[str, str]:
    """Return a stored key's prefix, which is empty outside a scene apart, and the usual key."""
    if not stored.startswith(APART):
        return "", stored
    place, slash, key = stored.partition("/")
    return place + slash, key


def usual_key(stored: str) -> str:
    return split_key(stored)[1]


def is_origin(stored: str) -> bool:
    prefix, _ = split_key(stored)
    return prefix.endswith(f"{_ORIGIN}/")


def scene_of_key(stored: str) -> int:
    """Return the number of the scene apart that keeps a record, or 0 if none does."""
    prefix, _ = split_key(stored)
    number = prefix.removeprefix(APART).removesuffix("/").removesuffix(_ORIGIN)
    return int(number) if number.isdecimal() else 0
