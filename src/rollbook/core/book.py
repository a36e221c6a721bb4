"""What the referee needs from a rulebook."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from rollbook.core.command import Command
from rollbook.core.records import Character, HouseRules
from rollbook.core.report import Ask
from rollbook.core.table import Table

Handler = Callable[[Table, Any], None]


class Book(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    sheet: type[Character]
    house_rules: type[HouseRules]
    handlers: Mapping[type[Command], Handler]
    follow_up: Callable[[Table], None] = lambda table: None
    """Applies whatever a command has set off, such as the end of a round."""
    condition: Callable[[Any], str]
    """How a character stands, in a few words."""
    awaited: Callable[[Table, list[Any]], list[Ask]]
    """What is awaited from these characters, and in their fights or contests."""
    under_way: Callable[[Table], list[str]]
    """Every fight or contest, in a line each."""
