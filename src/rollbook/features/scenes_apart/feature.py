"""What the referee is told of this feature."""

from rollbook.features.scenes_apart import handlers
from rollbook.features.scenes_apart.verbs import Carry
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Carry: handlers.carry}, after_entry=handlers.follow_closings)
