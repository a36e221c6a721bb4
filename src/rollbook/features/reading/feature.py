"""What the referee is told of this feature."""

from rollbook.features.reading import threads
from rollbook.features.reading.verbs import ListScenes
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={ListScenes: threads.list_scenes})
