"""What the referee is told of this feature."""

from rollbook.features.backups import handlers
from rollbook.features.backups.verbs import Backup
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Backup: handlers.backup})
