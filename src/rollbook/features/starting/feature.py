"""What the referee is told of this feature."""

from rollbook.features.starting import handlers
from rollbook.features.starting.verbs import FirstRules, New
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={New: handlers.new, FirstRules: handlers.first_rules})
