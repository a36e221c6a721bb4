"""What the referee is told of this feature."""

from rollbook.features.renaming import handlers
from rollbook.features.renaming.verbs import Rename
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Rename: handlers.rename})
