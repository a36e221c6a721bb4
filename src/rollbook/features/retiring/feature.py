"""What the referee is told of this feature."""

from rollbook.features.retiring import handlers
from rollbook.features.retiring.verbs import Retire
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Retire: handlers.retire})
