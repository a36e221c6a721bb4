"""What the referee is told of this feature."""

from rollbook.features.house_rules import handlers
from rollbook.features.house_rules.verbs import Rule, Rules
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Rule: handlers.change, Rules: handlers.show})
