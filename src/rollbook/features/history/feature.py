"""What the referee is told of this feature."""

from rollbook.features.history import handlers
from rollbook.features.history.verbs import History
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={History: handlers.history})
