"""What the referee is told of this feature."""

from collections.abc import Sequence

from rollbook.features.missions import plans
from rollbook.features.missions.storage import TABLE, SceneTasks
from rollbook.features.missions.verbs import ListTasks
from rollbook.referee.feature import Feature
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.model import Post


def _note_tasks(
    database: Database, campaign: Campaign, post: Post, entries: Sequence[Entry]
) -> None:
    SceneTasks(database, campaign).note(post, entries)


FEATURE = Feature(
    handlers={ListTasks: plans.list_tasks}, tables={3: (TABLE,)}, after_post=_note_tasks
)
