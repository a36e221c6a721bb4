"""Writing rules out again. The order of their keys is part of their meaning, and is kept."""

from typing import Any

import msgspec

from rollbook.books.own.rules.file import RulesFile


def to_data(file: RulesFile) -> dict[str, Any]:
    """The rules as plain dictionaries and lists."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(file))
    if not data.get("fight"):
        data.pop("fight", None)
    return data


def to_toml(file: RulesFile) -> str:
    import tomli_w  # Few commands write rules.

    return tomli_w.dumps(to_data(file))
