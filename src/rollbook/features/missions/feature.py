"""What the referee is told of this feature."""

from rollbook.features.missions import plans
from rollbook.features.missions.storage import TABLE, SceneTasks
from rollbook.features.missions.verbs import ListTasks
from rollbook.referee.feature import Feature, StoredPost


def _note_tasks(stored: StoredPost) -> None:
    SceneTasks(stored.database, stored.campaign).note(stored.post, stored.entries)


FEATURE = Feature(
    handlers={ListTasks: plans.list_tasks}, tables={3: (TABLE,)}, after_post=_note_tasks
)
