"""What the referee is told of this feature."""

from rollbook.features.transfer import handlers
from rollbook.features.transfer.verbs import Export, Restore
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Export: handlers.export, Restore: handlers.restore})
