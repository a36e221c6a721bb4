"""An encounter at a glance, as a page draws it."""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.core.character_cards import Gauge
from rollbook.core.command import Command
from rollbook.core.moves import Button


class Place(Struct, frozen=True):
    """One character on a board."""

    name: str
    note: str  # such as whom they face
    ready: bool  # whether nothing is awaited from them
    gauges: Sequence[Gauge] = ()  # shown to those who may see their sheet
    order: str = ""  # what they have declared; shown only to those who act for them
    cancel: Button | None = None  # ends that order, if it would be repeated


class Board(Struct, frozen=True):
    """An encounter's sides and latest rounds, and the commands that move it on."""

    began: int  # the entry that began the encounter
    title: str
    sides: Sequence[Sequence[Place]]
    rounds: Sequence[tuple[str, int]]  # the latest few, each with the entry that opened it
    odds: Command  # the first bar of its odds is the first side's chance
    closing: Command | None = None  # plays the round whole, with a command for each in its `parts`
    verbs: Sequence[type[Command]] = ()  # what those parts may be, the usual one first
    faces: str = ""  # a sentence on the order in which a part's faces are entered
    out: str = ""  # a sentence on what puts someone out of it
    has_odds: bool = True  # whether the viewer could be told its odds

    @property
    def names(self) -> list[str]:
        return [place.name for side in self.sides for place in side]
