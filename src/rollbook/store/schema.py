"""The file's formats, put together from the store's own steps and those of the features."""

from collections.abc import Mapping, Sequence

from rollbook.store import campaigns
from rollbook.store.database import Database, Schema
from rollbook.store.migrations import MIGRATIONS
from rollbook.store.posts import PostHook, PostStore

Statements = tuple[str, ...]


def schema_with(additions: Sequence[Mapping[int, Statements]], after_post: PostHook) -> Schema:
    """The store's schema with the features' additions, each of which has statements by format."""
    parts = [dict(enumerate(MIGRATIONS, 1)), *additions]
    latest = max(format for part in parts for format in part)
    steps = []
    for format in range(1, latest + 1):
        statements: list[str] = []
        for part in parts:
            statements += part.get(format, ())
        steps.append(tuple(statements))
    return Schema(steps, _reindex, after_post)


def _reindex(database: Database) -> None:
    for campaign in campaigns.every(database):
        PostStore(database, campaign).reindex()
