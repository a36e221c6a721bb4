"""What the referee is told of this feature."""

from rollbook.features.reading import threads
from rollbook.features.reading.storage import TABLES, StoryPosts
from rollbook.features.reading.story_entries import is_story
from rollbook.features.reading.verbs import ListScenes
from rollbook.referee.feature import Feature, StoredPost
from rollbook.store.log import LogStore


def _note_if_story(stored: StoredPost) -> None:
    log = LogStore(stored.database, stored.campaign)
    was_written = bool(stored.post.prose) or stored.post.edited
    if was_written or any(is_story(entry, log, stored.catalogue) for entry in stored.entries):
        StoryPosts(stored.database, stored.campaign).note(stored.post)


FEATURE = Feature(
    handlers={ListScenes: threads.list_scenes},
    tables={3: TABLES},
    after_post=_note_if_story,
)
