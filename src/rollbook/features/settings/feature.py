"""What the referee is told of this feature."""

from rollbook.features.settings import handlers
from rollbook.features.settings.verbs import Configure
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Configure: handlers.change})
