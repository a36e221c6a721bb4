"""What the referee is told of this feature."""

from rollbook.features.log import handlers
from rollbook.features.log.verbs import Log, Show
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Log: handlers.list_entries, Show: handlers.show})
