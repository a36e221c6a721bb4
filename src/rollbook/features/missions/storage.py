"""The scene in which each task was set, so that a scene's page reads only its own tasks."""

from collections.abc import Sequence

from rollbook.core.apart_keys import usual_key
from rollbook.core.records import key_of
from rollbook.core.tasks import Task
from rollbook.store.campaigns import CampaignRows
from rollbook.store.entry import Entry
from rollbook.store.model import Post

TABLE = """CREATE TABLE scene_tasks (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    scene INTEGER NOT NULL,
    made INTEGER NOT NULL,  -- the entry that set the task, which is also its id
    PRIMARY KEY (campaign, scene, made)
) WITHOUT ROWID"""


class SceneTasks(CampaignRows):
    def note(self, post: Post, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if key_of(Task, str(entry.number)) in map(usual_key, entry.writes):
                self._run("REPLACE INTO scene_tasks VALUES (?, ?, ?)", post.scene, entry.number)

    def ids(self, scene: int) -> list[str]:
        """The ids of the tasks that were set in a scene, oldest first. Some may be undone."""
        sql = "SELECT made FROM scene_tasks WHERE campaign = ? AND scene = ? ORDER BY made"
        return [str(made) for (made,) in self._run(sql, scene)]
