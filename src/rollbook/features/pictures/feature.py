"""Makes pictures follow their posts, and portraits their characters."""

from rollbook.core.records import Character, is_of, key_of
from rollbook.features.pictures.clearing import clear_if_unused, drop_portrait
from rollbook.features.pictures.storage import TABLES, Pictures
from rollbook.features.pictures.tags import ids_in
from rollbook.referee.feature import Feature, StoredPost
from rollbook.referee.judging import JudgingContext
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry


def _follow_post(stored: StoredPost) -> None:
    """Only its sender's posts hold a picture, so that copying its tag shows it to nobody new."""
    post = stored.post
    pictures = Pictures(stored.database, stored.campaign)
    was_changed = post.edited or post.whispers_edited
    before = pictures.in_post(post.number) if was_changed else set()
    now = {id for id in ids_in(post) if pictures.sender_of(id) == post.seat}
    if now != before:
        pictures.note_post(post.number, now)
        clear_if_unused(CampaignStore(stored.database, stored.campaign), before - now)


def _follow_characters(ctx: JudgingContext, entry: Entry) -> None:
    """An undone character's portrait goes too, or the next to have that name would wear it."""
    store = ctx.store
    if entry.renaming:
        store.log.renames.move("portraits", entry.renaming.names)
    if any(is_of(change.key, Character) and change.after is None for change in entry.changes):
        for portrait in store.rows(Pictures).portraits():
            if store.log.get(key_of(Character, portrait.who)) is None:
                drop_portrait(store, portrait.who)


FEATURE = Feature(tables={3: TABLES}, after_post=_follow_post, after_entry=_follow_characters)
