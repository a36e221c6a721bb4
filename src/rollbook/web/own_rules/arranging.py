"""Adding, removing and moving a form's rows. Nothing is saved, and all else stays as typed."""

import re

from rollbook.web.own_rules.typed import Typed

_PRESS = re.compile(r"(add|drop|up|down):(?:(\w+)\.([0-9]{1,5})\.)?(\w+)(?:\.([0-9]{1,5}))?")
_ADDED_AT_ONCE = {"stats": 3, "words": 3, "rows": 5}


def arrange(typed: Typed, press: str) -> str:
    """Do what a button such as `up:outcomes.2` says, and return the name of the row to go to."""
    asked = _PRESS.fullmatch(press)
    if asked is None:
        return ""
    action, outer, outer_number, key, number = asked.groups()
    prefix = ""
    if outer:
        if int(outer_number) >= len(typed.rows(outer)):
            return ""
        typed = typed.rows(outer)[int(outer_number)]
        prefix = f"{outer}.{outer_number}."
    rows = typed.lists.setdefault(key, [])
    place = _add(rows, key) if action == "add" else _shift(rows, action, int(number or 0))
    return f"{prefix}{key}.{place}."


def _add(rows: list[Typed], key: str) -> int:
    # The last outcome is the one for when no other holds, so it stays last.
    place = max(len(rows) - 1, 0) if key == "outcomes" else len(rows)
    rows[place:place] = [Typed() for _ in range(_ADDED_AT_ONCE.get(key, 1))]
    return place


def _shift(rows: list[Typed], action: str, place: int) -> int:
    if place >= len(rows):
        return 0
    row = rows.pop(place)
    if action == "drop":
        return max(place - 1, 0)
    place = max(place - 1, 0) if action == "up" else min(place + 1, len(rows))
    rows.insert(place, row)
    return place
