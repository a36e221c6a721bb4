"""What the referee is told of this feature."""

from collections.abc import Sequence

from rollbook.features.search.storage import TABLE, PostWords
from rollbook.referee.feature import Feature
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.model import Post


def _note_words(
    database: Database, campaign: Campaign, post: Post, entries: Sequence[Entry]
) -> None:
    PostWords(database, campaign).note(post, entries)


FEATURE = Feature(tables={3: (TABLE,)}, after_post=_note_words)
