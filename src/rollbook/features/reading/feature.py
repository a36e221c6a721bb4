"""What the referee is told of this feature."""

from collections.abc import Sequence

from rollbook.features.reading import threads
from rollbook.features.reading.storage import TABLES, StoryPosts
from rollbook.features.reading.story_entries import is_story
from rollbook.features.reading.verbs import ListScenes
from rollbook.language.catalogue import Catalogue
from rollbook.referee.feature import Feature
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore
from rollbook.store.model import Post


def _note_if_story(
    catalogue: Catalogue,
    database: Database,
    campaign: Campaign,
    post: Post,
    entries: Sequence[Entry],
) -> None:
    log = LogStore(database, campaign)
    was_written = bool(post.prose) or post.edited
    if was_written or any(is_story(entry, log, catalogue) for entry in entries):
        StoryPosts(database, campaign).note(post)


FEATURE = Feature(
    handlers={ListScenes: threads.list_scenes},
    tables={3: TABLES},
    after_post_with_verbs=_note_if_story,
)
