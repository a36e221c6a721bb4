"""What the referee is told of this feature."""

from rollbook.features.search.storage import TABLE, PostWords
from rollbook.referee.feature import Feature, StoredPost


def _note_words(stored: StoredPost) -> None:
    PostWords(stored.database, stored.campaign).note(stored.post, stored.entries)


FEATURE = Feature(tables={3: (TABLE,)}, after_post=_note_words)
