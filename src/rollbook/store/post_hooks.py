"""How features keep their own tables in line with the posts."""

from collections.abc import Callable, Sequence
from typing import cast

from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database, Schema
from rollbook.store.entry import Entry
from rollbook.store.model import Post

PostHook = Callable[[Database, Campaign, Post, Sequence[Entry]], None]


class SchemaWithHooks(Schema):
    after_post: Sequence[PostHook] = ()


def hooks_of(database: Database) -> Sequence[PostHook]:
    return cast(SchemaWithHooks, database.schema).after_post
