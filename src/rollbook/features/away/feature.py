"""What the referee is told of this feature."""

from rollbook.features.away import handlers
from rollbook.features.away.verbs import SetAway
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={SetAway: handlers.set_away})
