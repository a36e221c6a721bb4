"""Gives the referee the verb for backups."""

from rollbook.features.backups import handlers
from rollbook.features.backups.verbs import Backup
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Backup: handlers.backup})
