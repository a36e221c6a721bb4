"""What the referee is told of this feature."""

from rollbook.dice.verb import FreeRoll
from rollbook.features.free_rolls import handlers
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={FreeRoll: handlers.roll})
