"""What the referee is told of this feature."""

from rollbook.features.missions import plans
from rollbook.features.missions.verbs import ListTasks
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={ListTasks: plans.list_tasks})
