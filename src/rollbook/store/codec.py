"""Writing and reading the JSON that the file stores."""

import json
from typing import Any, TypeVar

import msgspec

from rollbook.core.refusal import Refusal

T = TypeVar("T")


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(text: str, kind: type[T] | Any = Any) -> T:
    """Read stored JSON as a value of some kind. What does not fit is refused as damaged."""
    try:
        # msgspec's own decoder stops at 4,300 digits, and light and dark points have no cap.
        value: T = msgspec.convert(json.loads(text), kind)
    except (ValueError, RecursionError) as error:
        raise Refusal("file", f"The campaign holds damaged data: {error}.") from error
    return value
