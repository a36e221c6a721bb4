"""A character at a glance, as a page draws them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rollbook.core.report import Tone

Colour = Literal["red", "green", "blue", "yellow", "purple"]
Cell = str | float  # of a table


class Gauge(Struct, frozen=True):
    """A bar that shows how much of something a character has."""

    label: str
    text: str
    share: float  # how much of the bar is filled, from 0 to 1
    colour: Colour
    rest: Colour | None = None  # for the part that is not filled


class Tag(Struct, frozen=True):
    """A word or two on a card, such as "stunned"."""

    text: str
    tone: Tone = "plain"


class Card(Struct, frozen=True):
    """The gauges and tags that sum up a character."""

    gauges: Sequence[Gauge] = ()
    tags: Sequence[Tag] = ()
