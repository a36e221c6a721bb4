"""The file's formats, put together from the store's own steps and those of the features."""

from collections.abc import Mapping, Sequence

from rollbook.store import campaigns
from rollbook.store.database import Database, Schema
from rollbook.store.migrations import MIGRATIONS
from rollbook.store.posts import PostStore

Statements = tuple[str, ...]


def schema_with(additions: Sequence[Mapping[int, Statements]]) -> Schema:
    """Each addition has statements by the number of a format."""
    parts = [dict(enumerate(MIGRATIONS, 1)), *additions]
    latest = max(format for part in parts for format in part)
    steps = [
        tuple(statement for part in parts for statement in part.get(format, ()))
        for format in range(1, latest + 1)
    ]
    return Schema(steps, _reindex)


def _reindex(database: Database) -> None:
    for campaign in campaigns.every(database):
        PostStore(database, campaign).reindex()
