"""Characters, as plain values that a page can draw."""

from collections.abc import Mapping

from msgspec import Struct

from rollbook.core.character_cards import Card, Cell
from rollbook.core.command import Command
from rollbook.core.hints import Hint
from rollbook.core.records import Condition, Supply
from rollbook.store.model import LastPost


class CastMember(Struct, frozen=True):
    name: str
    traits: dict[str, int]
    hidden: bool
    card: Card
    condition: str = ""
    is_open: bool = True  # whether this seat may see their sheet
    supplies: Mapping[str, Supply] = {}
    conditions: Mapping[str, Condition] = {}


class OverviewRow(Struct, frozen=True):
    name: str
    cells: Mapping[str, Cell]  # by heading
    last_post: LastPost | None


class Overview(Struct, frozen=True):
    columns: list[str]
    rows: list[OverviewRow]


class Choices(Struct, frozen=True):
    can_act: bool
    allowed: list[type[Command]]
    suggested: list[type[Command]]
    openings: list[Hint]
