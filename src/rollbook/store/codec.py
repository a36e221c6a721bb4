"""Writing and reading the JSON that the file stores."""

import json
from typing import Any, TypeVar

import msgspec

from rollbook.core.refusal import Refusal

T = TypeVar("T")
_LONG = 20_000  # characters; the entry of a large import has millions


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(text: str, kind: type[T] | Any = Any) -> T:
    """Read stored JSON as a value of some kind. What does not fit is refused as damaged."""
    hook = _let_other_threads_run if len(text) > _LONG else None
    try:
        # msgspec's own decoder stops at 4,300 digits, and light and dark points have no cap.
        value: T = msgspec.convert(json.loads(text, object_hook=hook), kind)
    except (ValueError, RecursionError) as error:
        raise Refusal("file", f"The campaign holds damaged data: {error}.") from error
    return value


def _let_other_threads_run(decoded: dict[str, Any]) -> dict[str, Any]:
    """The decoder holds up every other thread, except while it calls a function in Python."""
    return decoded
