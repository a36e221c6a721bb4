"""What the referee is told of this feature."""

from rollbook.features.reading import threads
from rollbook.features.reading.storage import TABLES, StoryPosts
from rollbook.features.reading.story_entries import is_story
from rollbook.features.reading.verbs import ListScenes
from rollbook.referee.feature import Feature, StoredPost
from rollbook.store.log import LogStore


def _note_if_story(stored: StoredPost) -> None:
    log = LogStore(stored.database, stored.campaign)
    post = stored.post
    was_written = bool(post.prose) or post.edited
    is_open = was_written or any(is_story(each, log, stored.catalogue) for each in stored.entries)
    if is_open or post.is_only_whispered:
        StoryPosts(stored.database, stored.campaign).note(post, whispered=not is_open)


FEATURE = Feature(
    handlers={ListScenes: threads.list_scenes},
    tables={3: TABLES},
    after_post=_note_if_story,
)
